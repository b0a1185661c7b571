// Serving a wait: the recorded entities are ready, if today's code waits for them and its timers agree.
#include "replayer.hpp"

namespace reprise {
namespace {

std::vector<Id> shared_with(const std::vector<Id>& ids, const std::vector<Id>& others) {
  std::vector<Id> shared;
  std::copy_if(ids.begin(), ids.end(), std::back_inserter(shared), [&](Id id) { return has(others, id); });
  return shared;
}

// The time that a timer saw, or for kNone the wait's timeout.
std::optional<int64_t> recorded_value(const Event& wait, Id timer) {
  for (size_t i = 2; i + 1 < wait.values.size(); i += 2) {
    if (wait.values[i] == timer) return wait.values[i + 1];
  }
  return std::nullopt;
}

}  // namespace

// Feeding alone would pass a new subscription that stays silent.
Wake Replayer::wait_turn(WaitSet& set) {
  for (Id entity : set.attached) {
    if (entity >= order_.entity_count() && entities_.at(entity).role == Role::Subscription && !is_past_end())
      fail(Ending::NewInput, me(), entity);
  }
  Pending pending{Kind::Wait, kNone, &set};
  await(pending);
  return pending.wake;
}

Isolated::Pending* Replayer::waiter_for(const Event& recorded) {
  auto shares_entities = [&](Pending& pending) {
    return pending.kind == Kind::Wait && std::any_of(recorded.attached.begin(), recorded.attached.end(),
                                                     [&](Id id) { return has(pending.set->attached, id); });
  };
  Pending* own = find_pending(
      [&](Pending& pending) { return pending.thread->id == recorded.thread && shares_entities(pending); });
  return own != nullptr ? own : find_pending(shares_entities);
}

bool Replayer::serve_wait(size_t index, const Event& recorded) {
  Pending* waiter = waiter_for(recorded);
  if (waiter == nullptr) return false;
  WaitSet& set = *waiter->set;
  std::vector<Id> ready;
  std::copy_if(recorded.ready.begin(), recorded.ready.end(), std::back_inserter(ready),
               [&](Id id) { return start_.is_exact || !order_.is_pooled() || order_.was_taken(index, id); });
  if (shared_with(ready, set.attached) != ready) return false;

  claim(*waiter->thread, recorded.thread);
  check_timeout(*waiter, recorded);
  begin_turn(*waiter->thread, index, recorded);
  SinceTurn& since = since_turn_[waiter->thread];
  for (const WaitSet::Timer& timer : set.timers) {
    // A timer that was due at the wait must not be early when it is asked again.
    if (std::optional<int64_t> now_ns = recorded_value(recorded, timer.id);
        now_ns && timer.clock != Question::SimTime)
      since.times_ns[timer.clock] = std::max(since.times_ns[timer.clock], *now_ns);
  }
  check_inputs(set, recorded, index);
  write(recorded);

  // Some executors keep their entities in the order of their addresses. Where that has changed, only
  // one ready entity at a time gets them to take in the recorded order.
  since.is_split =
      shared_with(set.attached, recorded.attached) != shared_with(recorded.attached, set.attached);
  if (size_t first = order_.next_turn(recorded.thread); since.is_split && first != Order::kNowhere) {
    if (Id entity = order_.cue(first).event().entity; has(ready, entity)) ready = {entity};
  }
  waiter->wake = {ready, recorded_triggers(set, recorded.guards), recorded.detail};
  release(*waiter);
  return true;
}

// Another timeout matters if either wait would have run out.
void Replayer::check_timeout(const Pending& waiter, const Event& recorded) {
  std::optional<int64_t> then_ns = recorded_value(recorded, kNone);
  int64_t now_ns = waiter.set->timeout_ns;
  if (!then_ns ||
      (*then_ns < 0 || now_ns < 0 ? (*then_ns < 0) == (now_ns < 0) : is_same_duration(*then_ns, now_ns)))
    return;
  bool ran_out = (recorded.detail & (kTimedOut | kTimeoutTimerDue)) != 0;
  if (ran_out || (now_ns >= 0 && recorded.values[0] - waiter.since_ns > now_ns))
    fail(Ending::OtherSleep, recorded.thread, kNone, {now_ns, *then_ns});
}

// Feeding alone would pass a timer that was never reset.
void Replayer::check_inputs(WaitSet& set, const Event& recorded, size_t index) {
  for (Id entity : set.attached) {
    if (entities_.at(entity).role == Role::Subscription && !has(recorded.attached, entity) &&
        is_unexpected(entity, index))
      fail(Ending::NewInput, recorded.thread, entity);
  }
  for (const WaitSet::Timer& timer : set.timers) {
    std::optional<int64_t> now_ns = recorded_value(recorded, timer.id);
    bool is_due = set.is_due(timer, now_ns.value_or(virtual_ns(timer.clock, set.live_now_ns(timer))));
    if (is_due != has(recorded.ready, timer.id) && (now_ns || (is_due && is_unexpected(timer.id, index))))
      fail(is_due ? Ending::TimerDue : Ending::TimerNotDue, recorded.thread, timer.id);
  }
}

// With several live threads, the moment when an entity joins or leaves a wait set is not part of the order.
bool Replayer::is_unexpected(Id entity, size_t index) {
  constexpr int kWaitsOfGrace = 2;
  const Order::Known* known = order_.entity(entity);
  return known == nullptr || order_.has_one_thread() ||
         (known->declared_at < index && known->last_waited_on_at < index &&
          ++strikes_[entity] > kWaitsOfGrace);
}

// A guard condition is ready only if today's code triggered it. One that a live wait just missed is
// ready at the next, as it was then.
std::vector<uint32_t> Replayer::recorded_triggers(const WaitSet& set, const std::vector<uint32_t>& recorded) {
  if (start_.is_exact || order_.is_pooled()) return take_triggers(set);
  std::vector<uint32_t> places;
  for (uint32_t place = 0; place < set.guards.size(); place++) {
    Guard& guard = guards_[set.guards[place]];
    if (guard.is_triggered && (guard.was_passed_over || has(recorded, place))) {
      places.push_back(place);
      guard = {};
    }
    guard.was_passed_over = guard.is_triggered;
  }
  return places;
}

}  // namespace reprise
