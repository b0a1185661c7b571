// Serving a wait: the recorded entities are ready, if today's code waits for them and its timers agree.
#include "replayer.hpp"

namespace reprise {
namespace {

std::vector<Id> shared_with(const std::vector<Id>& ids, const std::vector<Id>& others) {
  std::vector<Id> shared;
  std::copy_if(ids.begin(), ids.end(), std::back_inserter(shared), [&](Id id) { return has(others, id); });
  return shared;
}

std::optional<int64_t> recorded_now_ns(const Event& wait, Id timer) {
  for (size_t i = 2; i + 1 < wait.values.size(); i += 2) {
    if (wait.values[i] == timer) return wait.values[i + 1];
  }
  return std::nullopt;
}

}  // namespace

Wake Replayer::wait(WaitSet& set) {
  Lock lock(mutex_);
  Id me = arrive(set.attached);
  if (me == kNone) me = thread_for_log();
  for (const void* guard : set.guards) guards_[guard].waiter = me;
  Order::Track& track = order_.track(me);
  size_t index = order_.next_turn(track);
  if (index == Order::kNowhere) return wait_past_end(lock, me, set);

  Told& told = told_[me];
  if (Event owed = order_.cue(index).event();
      told.is_split && owed.kind != Kind::Wait && has(set.attached, owed.entity)) {
    return {{owed.entity}, {}, 0};
  }
  std::optional<Event> recorded = await_turn(lock, me, Kind::Wait, kNone, index);
  if (!recorded) return {};
  for (Id entity : recorded->ready) {
    if (!has(set.attached, entity)) return retry(lock, me, entity, set);
  }
  latest_ns_[Question::SteadyTime] = recorded->values.at(0);
  latest_ns_[Question::SystemTime] = recorded->values.at(1);
  for (const WaitSet::Timer& timer : set.timers) {
    // A timer that was due at the wait must not be early when it is asked again.
    int64_t& latest_ns = latest_ns_[timer.clock];
    latest_ns = std::max(latest_ns, recorded_now_ns(*recorded, timer.id).value_or(latest_ns));
  }
  check_inputs(set, *recorded, index);
  if (over_) return {};

  Wake wake = take_guards(set, recorded->guards);
  wake.ready = recorded->ready;
  wake.detail = recorded->detail;
  write(*recorded);
  begin_turn(me, index);

  // Executors keep nodes and callback groups in the order of their addresses. Where that has
  // changed, only one ready entity at a time gets them to take in the recorded order.
  told.is_split =
      shared_with(set.attached, recorded->attached) != shared_with(recorded->attached, set.attached);
  if (size_t first = order_.next_turn(track); told.is_split && first != Order::kNowhere) {
    Id entity = order_.cue(first).event().entity;
    if (has(wake.ready, entity)) wake.ready = {entity};
  }
  return wake;
}

// Another thread may still cancel this one's executor and join it.
Wake Replayer::wait_past_end(Lock& lock, Id me, WaitSet& set) {
  if (!order_.track(me).has_turns) {
    for (Id entity : set.attached) {
      Role role = entities_.at(entity).role;
      if (order_.entity(entity) == nullptr && (role == Role::Subscription || role == Role::Timer)) {
        fail(Ending::NewInput, me, entity);
      }
    }
  }
  auto is_foreign = [&](const void* guard) { return guards_[guard].by_another_thread; };
  host_.before_blocking();
  changed_.wait(lock, [&] { return over_ || std::any_of(set.guards.begin(), set.guards.end(), is_foreign); });
  for (const void* guard : set.guards) guards_[guard].passed_over = true;
  return take_guards(set, {});
}

// The caller may have built its wait set just before another thread added the entity to it.
Wake Replayer::retry(Lock& lock, Id me, Id missing, const WaitSet& set) {
  std::optional<Clock::time_point>& since = told_[me].retrying_since;
  if (order_.has_one_thread() || entities_.count(missing) == 0 ||
      (since && Clock::now() - *since > timeout_ / 5)) {
    fail(Ending::NotWaitedOn, me, missing);
  } else if (since) {
    host_.before_blocking();
    changed_.wait_for(lock, timeout_ / 100);
  } else {
    since = Clock::now();
  }
  return take_guards(set, {});
}

// Feeding alone would pass a new subscription that stays silent, or a timer that was never reset.
void Replayer::check_inputs(WaitSet& set, const Event& recorded, size_t index) {
  for (Id entity : set.attached) {
    if (entities_.at(entity).role == Role::Subscription && !has(recorded.attached, entity) &&
        is_unexpected(entity, index)) {
      fail(Ending::NewInput, recorded.thread, entity);
    }
  }
  for (const WaitSet::Timer& timer : set.timers) {
    std::optional<int64_t> now_ns = recorded_now_ns(recorded, timer.id);
    int64_t present_ns = timer.clock == Question::SimTime ? set.live_now_ns(timer) : latest_ns_[timer.clock];
    bool is_due = set.is_due(timer, now_ns.value_or(present_ns));
    if (is_due != has(recorded.ready, timer.id) && (now_ns || is_unexpected(timer.id, index))) {
      fail(is_due ? Ending::TimerDue : Ending::TimerNotDue, recorded.thread, timer.id);
    }
  }
}

// With several threads, the moment when an entity joins or leaves a wait set is not part of the order.
bool Replayer::is_unexpected(Id entity, size_t index) {
  constexpr int kWaitsOfGrace = 2;
  const Order::Known* known = order_.entity(entity);
  return known == nullptr || order_.has_one_thread() ||
         (known->declared_at < index && known->last_waited_on_at < index &&
          ++strikes_[entity] > kWaitsOfGrace);
}

// A guard condition is ready only if today's code triggered it. One that the recorded wait just
// missed is ready at the next, as it was then.
Wake Replayer::take_guards(const WaitSet& set, const std::vector<uint32_t>& recorded) {
  Wake wake;
  for (uint32_t place = 0; place < set.guards.size(); place++) {
    Guard& guard = guards_[set.guards[place]];
    if (guard.pending && (guard.passed_over || has(recorded, place))) {
      wake.guards.push_back(place);
      guard = {guard.waiter};
    }
    guard.passed_over = guard.pending;
  }
  return wake;
}

}  // namespace reprise
