#include "feeder.hpp"

namespace reprise {
namespace {

// Enough for one callback to block on another, and the same on every machine.
constexpr int kProcessors = 4;
// A timer with no period would stop the clock for good, so after this many turns it moves anyway.
constexpr int kMostTurnsAtOneTime = 5000;
constexpr int64_t kNudgeNs = 100 * kMillisecond;
// A loop that polls and never sleeps pays for each further poll.
constexpr int kFreePolls = 3;

}  // namespace

Feeder::Feeder(std::vector<Cue> cues, int64_t timeout_ns)
    : Isolated({cues.at(0).event().values.at(0), cues[0].event().values.at(1), true, kProcessors},
               timeout_ns),
      cues_(std::move(cues)) {
  while (next_cue_ < cues_.size() && cues_[next_cue_].time_ns == start_.system_ns &&
         cues_[next_cue_].event().kind != Kind::Take) {
    deliver(cues_[next_cue_++]);
  }
}

Feeder::Feeder(int64_t start_ns, int64_t timeout_ns)
    : Isolated({start_ns, start_ns, true, kProcessors}, timeout_ns) {}

Id Feeder::declare(const Entity& declared) {
  auto id = static_cast<Id>(first_id_ + entities_.size());
  Entity entity = declared;
  if (entity.role == Role::Publisher) entity.gid = Router::gid_for(id);
  std::string name = next_name(entity);
  write_entity(id, name, entity);
  router_.open(id, name, entity);
  return id;
}

void Feeder::retire(Id entity) {
  Isolated::retire(entity);
  router_.close(entity);
}

std::optional<Delivery> Feeder::take(Id entity, const LiveTake& /*live*/) {
  Pending pending{Kind::Take, entity};
  if (!await(pending)) return std::nullopt;
  taken_ = router_.take(entity);
  Event event(Kind::Take, me(), entity, taken_.has_value());
  if (!taken_) {
    write(event);
    return std::nullopt;
  }
  Tally& tally = tallies_[entity];
  tally.taken += taken_->copy == nullptr ? 1 : 0;
  tally.last_taker = me();
  Delivery delivery{taken_->payload, taken_->values, taken_->info};
  write(event, delivery);
  return delivery;
}

int64_t Feeder::fire(Id timer, Question clock, const std::function<int64_t()>& live_now_ns) {
  Pending pending{Kind::Fire, timer};
  await(pending);
  Event event(Kind::Fire, me(), timer, clock);
  event.values = {virtual_ns(clock, live_now_ns())};
  write(event);
  return event.values[0];
}

int64_t Feeder::output(Id entity, const Delivery& message, const LiveSend& /*live*/) {
  int64_t sequence = router_.send(entity, message, scheduler->system_ns());
  write({Kind::Output, me(), entity},
        entities_.at(entity).role == Role::Client ? Delivery{message.payload, {sequence}, ""} : message);
  return sequence;
}

// Unless the script knows better, every topic has one more end outside, or nodes that publish only
// when they are heard would stay silent.
int64_t Feeder::answer(Question question, Id entity, const std::string& name, int64_t live) {
  Event event(Kind::Answer, me(), entity, question);
  if (!name.empty()) event.texts = {without_addresses(name)};
  if (question == Question::SimTime) scheduler->note_poll();
  if (is_clock(question) || question == Question::NewThread) {
    event.values = {is_clock(question) ? virtual_ns(question, live) : live};
  } else {
    const std::string& topic = entity == kNone ? name : entities_.at(entity).topic;
    auto scripted = answers_.find({question, topic});
    if (question == Question::ServerAvailable) {
      event.values = {count(Role::Service, topic) > 0 ||
                      (scripted != answers_.end() && scripted->second != 0)};
    } else {
      int64_t own = count(question == Question::Publishers ? Role::Publisher : Role::Subscription, topic);
      event.values = {scripted == answers_.end() ? own + 1 : std::max(own, scripted->second)};
    }
  }
  write(event);
  return event.values[0];
}

void Feeder::shut_down() {
  Pending pending{Kind::End};
  await(pending);
  finish({Kind::End, kNone, kNone, Ending::Shutdown});
}

Wake Feeder::wait_turn(WaitSet& set) {
  int64_t now_ns = scheduler->steady_ns();
  Pending pending{Kind::Wait, kNone, &set, set.timeout_ns < 0 ? kNever : sum_ns(now_ns, set.timeout_ns)};
  Polling& polling = polling_[me()];
  if (polling.at_ns != now_ns) polling.empty_polls = 0;
  if (set.timeout_ns == 0 && polling.empty_polls >= kFreePolls) pending.deadline_ns += kMillisecond;
  for (Id entity : set.attached) {
    Tally& tally = tallies_[entity];
    if (tally.first_waited_ns >= 0) continue;
    tally.first_waited_ns = log_time_ns();
    tally.early = delivered_by_topic_[entities_.at(entity).topic];
  }
  if (!await(pending)) return {};

  Wake wake{{}, take_triggers(set), 0};
  for (Id entity : set.attached) {
    tallies_[entity].last_waited_ns = scheduler->steady_ns();
    if (Role role = entities_.at(entity).role; role == Role::Service || role == Role::Client)
      tallies_[entity].last_taker = me();
    if (router_.has_message(entity)) wake.ready.push_back(entity);
  }
  if (scheduler->steady_ns() >= pending.deadline_ns)
    wake.detail = kTimeoutTimerDue | (wake.guards.empty() ? kTimedOut : 0);
  write(wait_event(set, wake, virtual_ns));
  // An executor would take what is ready in an order of its own.
  if (shuffle_state_ != 0 && wake.ready.size() > 1)
    wake.ready = {wake.ready[next_random(shuffle_state_) % wake.ready.size()]};
  polling.at_ns = scheduler->steady_ns();
  polling.empty_polls += set.timeout_ns == 0 && wake.ready.empty() ? 1 : 0;
  return wake;
}

std::string Feeder::recorded_draw(const Event& asked) {
  std::deque<std::string>& draws = draws_[{asked.texts[0], asked.values[0]}];
  if (draws.empty()) return "";
  std::string bytes = std::move(draws.front());
  draws.pop_front();
  return bytes;
}

void Feeder::finish(Event end) {
  for (const auto& [id, entity] : entities_) {
    if (entity.role != Role::Subscription) continue;
    if (auto offered = answers_.find({Question::OfferedQos, entity.topic}); offered != answers_.end()) {
      Event event(Kind::Answer, kNone, id, Question::OfferedQos);
      event.values = {offered->second};
      write(event);
    }
    Event event(Kind::Answer, kNone, id, Question::Fed);
    const Tally& tally = tallies_[id];
    event.values = {tally.taken, tally.early, tally.first_waited_ns};
    write(event);
  }
  Session::finish(std::move(end));
}

void Feeder::next_turn() {
  int64_t now_ns = scheduler->steady_ns();
  if (std::exchange(turns_counted_at_ns_, now_ns) != now_ns) turns_at_this_time_ = 0;
  if (!release_due()) move_on();
}

void Feeder::move_on() {
  int64_t now_ns = scheduler->steady_ns();
  if (next_cue_ == cues_.size()) {
    require_progress();
    stop({Kind::End, kNone, kNone, Ending::InputEnded});
  }
  scheduler->advance_to(next_time_ns(steady_time_of(cues_[next_cue_])));
  if (scheduler->steady_ns() == now_ns && steady_time_of(cues_[next_cue_]) <= now_ns) {
    turns_at_this_time_ = 0;
    deliver(cues_[next_cue_++]);
  }
}

// At one instant: waits that are no turn, then calls that are under way, then sleeps, then waits.
bool Feeder::release_due() {
  int64_t now_ns = scheduler->steady_ns();
  auto first_due = [&](bool is_turn) {
    return scheduler->first_timeout([&](Thread& thread) {
      return thread.blocker->deadline_ns <= now_ns && (thread.blocker->sleep_ns > 0) == is_turn;
    });
  };
  if (Thread* thread = first_due(false)) {
    time_out(*thread);
  } else if (Pending* call = find_pending([](Pending& pending) { return pending.kind != Kind::Wait; })) {
    release(*call);
  } else if (Thread* sleeper = first_due(true)) {
    Event event(Kind::Sleep, sleeper->id);
    event.values = {now_ns, scheduler->system_ns(), sleeper->blocker->sleep_ns};
    write(event);
    time_out(*sleeper);
  } else if (Pending* waiter = turns_at_this_time_ >= kMostTurnsAtOneTime ? nullptr : next_waiter()) {
    turns_at_this_time_++;
    release(*waiter);
  } else {
    return false;
  }
  return true;
}

Feeder::Pending* Feeder::next_waiter() {
  if (shuffle_state_ == 0) return find_pending([&](Pending& pending) { return is_ready(pending); });
  std::vector<Pending*> ready;
  std::copy_if(pending_.begin(), pending_.end(), std::back_inserter(ready),
               [&](Pending* pending) { return is_ready(*pending); });
  return ready.empty() ? nullptr : ready[next_random(shuffle_state_) % ready.size()];
}

bool Feeder::is_ready(const Pending& waiter) {
  WaitSet& set = *waiter.set;
  return scheduler->steady_ns() >= waiter.deadline_ns || has_trigger(set) ||
         std::any_of(set.attached.begin(), set.attached.end(),
                     [&](Id entity) { return router_.has_message(entity); }) ||
         std::any_of(set.timers.begin(), set.timers.end(), [&](const WaitSet::Timer& timer) {
           return set.is_due(timer, virtual_ns(timer.clock, set.live_now_ns(timer)));
         });
}

int64_t Feeder::next_time_ns(int64_t limit_ns) {
  int64_t now_ns = scheduler->steady_ns();
  int64_t next_ns = limit_ns;
  if (Thread* thread = scheduler->first_timeout([](Thread&) { return true; }))
    next_ns = std::min(next_ns, thread->blocker->deadline_ns);
  if (turns_at_this_time_ >= kMostTurnsAtOneTime) return std::min(next_ns, now_ns + kNudgeNs);
  for (Pending* waiter : pending_) {
    next_ns = std::min(next_ns, waiter->deadline_ns);
    for (const WaitSet::Timer& timer : waiter->set->timers) {
      if (timer.clock == Question::SimTime) continue;
      if (std::optional<int64_t> until_ns = waiter->set->until_due_ns(timer, virtual_ns(timer.clock, 0)))
        next_ns = std::min(next_ns, sum_ns(now_ns, *until_ns));
    }
  }
  return next_ns;
}

void Feeder::deliver(const Cue& cue) {
  Event event = cue.event();
  if (event.kind == Kind::Answer && event.detail == static_cast<uint8_t>(Question::Random)) {
    draws_[{event.texts.at(0), event.values.at(0)}].push_back(event.info);
  } else if (event.kind == Kind::Answer) {
    answers_[{static_cast<Question>(event.detail), event.texts.at(0)}] = event.values.at(0);
  }
  if (event.kind != Kind::Take) return;

  const std::string& topic = event.texts.at(0);
  Router::Message message{cue.payload, nullptr, event.values, event.info};
  if (message.values.empty()) message.values = {cue.time_ns, cue.time_ns};
  if (event.detail == static_cast<uint8_t>(Role::Service))
    return router_.request(topic, event.texts.at(1), message);
  if (event.detail == static_cast<uint8_t>(Role::Client))
    return router_.respond(topic, event.values.at(2), message);
  delivered_by_topic_[topic]++;
  if (Id unfit = router_.publish(topic, event.texts.at(1), message); unfit != kNone) {
    Event end(Kind::End, kNone, unfit, Ending::OtherType);
    end.texts = {entities_.at(unfit).input.type, event.texts[1]};
    stop(end);
  }
}

// Time passes for a thread that is blocked for good, so the script ends as if nothing were wrong.
void Feeder::require_progress() {
  int64_t now_ns = scheduler->steady_ns();
  for (const auto& [id, tally] : tallies_) {
    Id taker = tally.last_taker;
    const Thread* thread = Threads::find([&](Thread& candidate) { return candidate.id == taker; });
    if (thread == nullptr || !router_.has_message(id)) continue;
    // A thread that waits on other things may have left a subscription behind, but not a request.
    if (entities_.at(id).role != Role::Service &&
        find_pending([&](Pending& pending) { return pending.thread == thread; }) != nullptr) {
      continue;
    }
    int64_t limit_ns = std::min(timeout_ns_, (now_ns - start_.steady_ns) / 2);
    if (now_ns - tally.last_waited_ns > limit_ns && thread->blocker->deadline_ns - now_ns > limit_ns)
      fail_stuck(thread, id);
  }
}

}  // namespace reprise
