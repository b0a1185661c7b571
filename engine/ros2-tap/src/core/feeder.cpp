#include "feeder.hpp"

namespace reprise {
namespace {

// A timer with no period would stop the clock for good, so after this many wakes it moves anyway.
constexpr int kMostWakesAtOneTime = 100;
constexpr int64_t kNudgeNs = 10'000'000;

}  // namespace

Feeder::Feeder(std::unique_ptr<LogFile> log, Host host, std::vector<Cue> cues,
               std::chrono::nanoseconds patience)
    : Recorder(std::move(log), std::move(host), patience),
      cues_(std::move(cues)),
      patience_(patience),
      now_ns_(cues_.at(0).time_ns) {}

void Feeder::leave() {
  {
    Lock lock = enter();
    busy_.erase(known_thread());
    changed_.notify_all();
  }
  Recorder::leave();
}

Wake Feeder::block(WaitSet& set) {
  Lock lock = enter();
  Id me = known_thread();
  Waiter& waiter = waiters_[me] = {&set, set.timeout_ns < 0 ? INT64_MAX : now_ns_ + set.timeout_ns};
  if (set.timeout_ns == 0 && woke_at_.count(me) > 0) {
    // A loop that polls has slept on its own, and that time has to pass here too.
    waiter.deadline_ns += std::chrono::nanoseconds(Clock::now() - woke_at_[me]).count();
  }
  busy_.erase(me);
  changed_.notify_all();

  while (!over_ && !is_ready(waiter)) {
    if (!is_clock_held()) {
      advance();
    } else if (host_.before_blocking(); changed_.wait_for(lock, patience_) == std::cv_status::timeout) {
      busy_.clear();
      for (const auto& [entity, queue] : queues_) {
        if (!queue.empty()) neglected_.insert(entity);
      }
    }
  }

  Wake wake;
  std::copy_if(set.attached.begin(), set.attached.end(), std::back_inserter(wake.ready),
               [&](Id entity) { return !queues_[entity].empty(); });
  for (uint32_t place = 0; place < set.guards.size(); place++) {
    if (std::exchange(guards_[set.guards[place]].pending, false)) wake.guards.push_back(place);
  }
  if (now_ns_ >= waiter.deadline_ns) wake.detail = kTimeoutTimerDue | (wake.guards.empty() ? kTimedOut : 0);
  waiters_.erase(me);
  busy_.insert(me);
  woke_at_[me] = Clock::now();
  wakes_at_this_time_++;
  return wake;
}

std::optional<Delivery> Feeder::fetch(Id entity, const LiveTake& /*live*/) {
  Lock lock = enter();
  std::deque<const Cue*>& queue = queues_[entity];
  if (queue.empty()) return std::nullopt;
  const Cue* cue = queue.front();
  queue.pop_front();
  neglected_.erase(entity);
  return Delivery{cue->payload, {cue->time_ns, cue->time_ns, 0, 0}, ""};
}

int64_t Feeder::send(const LiveSend& /*live*/) { return ++requests_; }

// Every topic has a listener, or nodes that publish only when heard would stay silent.
int64_t Feeder::reply(Question question, int64_t live) {
  if (is_clock(question)) return question == Question::SimTime ? live : now_ns_;
  return question == Question::ServerAvailable ? 0 : 1;
}

bool Feeder::is_ready(const Waiter& waiter) {
  WaitSet& set = *waiter.set;
  if (now_ns_ >= waiter.deadline_ns || set.timeout_ns == 0) return now_ns_ >= waiter.deadline_ns;
  auto any = [](const auto& items, auto test) { return std::any_of(items.begin(), items.end(), test); };
  return any(set.attached, [&](Id entity) { return !queues_[entity].empty(); }) ||
         (wakes_at_this_time_ < kMostWakesAtOneTime &&
          (any(set.guards, [&](const void* guard) { return guards_[guard].pending; }) ||
           any(set.timers, [&](const auto& timer) {
             return set.is_due(timer, reply(timer.clock, set.live_now_ns(timer)));
           })));
}

bool Feeder::is_clock_held() {
  if (!busy_.empty()) return true;
  std::set<Id> awaited = neglected_;
  for (const auto& [thread, waiter] : waiters_) {
    if (is_ready(waiter)) return true;
    awaited.insert(waiter.set->attached.begin(), waiter.set->attached.end());
  }
  // Its executor's thread may not have started yet.
  return std::any_of(queues_.begin(), queues_.end(), [&](const auto& queue) {
    return !queue.second.empty() && awaited.count(queue.first) == 0;
  });
}

void Feeder::advance() {
  if (next_cue_ == cues_.size()) {
    end(Ending::InputEnded);
    host_.stop();
    return;
  }
  int64_t next_ns = cues_[next_cue_].time_ns;
  for (const auto& [thread, waiter] : waiters_) {
    next_ns = std::min(next_ns, waiter.deadline_ns);
    for (const WaitSet::Timer& timer : waiter.set->timers) {
      std::optional<int64_t> until_ns = waiter.set->until_due_ns(timer, now_ns_);
      if (until_ns && timer.clock != Question::SimTime && waiter.set->timeout_ns != 0) {
        next_ns = std::min(next_ns, now_ns_ + (*until_ns > 0 ? *until_ns : kNudgeNs));
      }
    }
  }
  now_ns_ = next_ns;
  wakes_at_this_time_ = 0;
  if (cues_[next_cue_].time_ns == now_ns_) deliver(cues_[next_cue_++]);
  changed_.notify_all();
}

void Feeder::deliver(const Cue& cue) {
  std::vector<std::string> topic_and_type = cue.event().texts;
  for (const auto& [id, entity] : entities_) {
    if (entity.role != Role::Subscription || entity.topic != topic_and_type.at(0)) continue;
    if (entity.input.type != topic_and_type.at(1)) {
      Event end(Kind::End, kNone, id, Ending::OtherType);
      end.texts = {entity.input.type, topic_and_type[1]};
      finish(end);
      host_.stop();
    }
    std::deque<const Cue*>& queue = queues_[id];
    queue.push_back(&cue);
    if (entity.measure > 0 && queue.size() > static_cast<size_t>(entity.measure)) queue.pop_front();
  }
}

}  // namespace reprise
