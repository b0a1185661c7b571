#include "replayer.hpp"

namespace reprise {

Replayer::Replayer(std::unique_ptr<LogFile> log, Host host, std::vector<Cue> cues,
                   std::chrono::nanoseconds timeout)
    : Session(std::move(log), std::move(host)),
      order_(std::move(cues)),
      timeout_(timeout),
      next_entity_(order_.entity_count()),
      new_thread_(order_.tracks().rbegin()->first + 1),
      latest_ns_{{Question::SteadyTime, order_.start().values.at(0)},
                 {Question::SystemTime, order_.start().values.at(1)}} {}

void Replayer::start(const Process& process) {
  Lock lock(mutex_);
  write_start(process, latest_ns_[Question::SteadyTime], latest_ns_[Question::SystemTime]);
  const std::vector<std::string>& recorded = order_.start().texts;
  if (process.package != recorded.at(0) || process.executable != recorded.at(1) ||
      process.distribution != recorded.at(2)) {
    fail(Ending::OtherProcess, 0, kNone);
  }
}

void Replayer::watch() {
  // Counting beats, not elapsed time, keeps a debugger or a suspended laptop from looking like a hang.
  constexpr std::chrono::milliseconds kBeat(50);
  std::chrono::nanoseconds still{0};
  for (uint64_t seen = 0; !over_;) {
    std::this_thread::sleep_for(kBeat);
    Lock lock(mutex_);
    still =
        std::exchange(seen, progress_count_) == progress_count_ ? still + kBeat : std::chrono::nanoseconds(0);
    if (still < timeout_ || still - timeout_ < order_.recorded_delay()) continue;
    if (order_.relax()) {
      progressed();
      continue;
    }
    Event awaited = order_.is_used_up() ? order_.end() : order_.cue(order_.cursor()).event();
    Id culprit = awaited.thread;
    for (const auto& [thread, track] : order_.tracks()) {
      if (track.is_running && !has(awaited.running, thread) && (track.has_turns || thread == 0))
        culprit = thread;
    }
    if (culprit != kNone && !order_.track(culprit).is_claimed) {
      fail(Ending::NotWaitedOn, culprit, awaited.attached.empty() ? awaited.entity : awaited.attached[0]);
    } else {
      fail(Ending::Stuck, culprit, kNone);
    }
  }
}

void Replayer::add_node(const std::string& name) {
  Lock lock(mutex_);
  Event node(Kind::Node, thread_for_log());
  node.texts = {without_addresses(name)};
  write(node);
  if (!order_.has_node(node.texts[0])) fail(Ending::OtherNode, node.thread, kNone);
}

Id Replayer::declare(const Entity& entity) {
  Lock lock(mutex_);
  std::string name = next_name(entity);
  const Order::Known* known = order_.entity(name);
  if (known == nullptr) {
    write_entity(next_entity_, thread_for_log(), name, entity);
    return next_entity_++;
  }
  Id declarer = order_.cue(known->declared_at).event().thread;
  if (known_thread() == kNone && !order_.track(declarer).is_claimed) claim(declarer);
  write_entity(known->id, thread_for_log(), name, entity);
  order_.pass(known->declared_at);
  progressed();
  return known->id;
}

std::optional<Delivery> Replayer::take(Id entity, const LiveTake& /*live*/) {
  Lock lock(mutex_);
  Id me = arrive({entity});
  size_t index = 0;
  std::optional<Event> recorded = await_turn(lock, me, Kind::Take, entity, index);
  if (recorded && order_.entity(entity)->definition_hash != hash_of(entities_.at(entity).input.definition)) {
    fail(Ending::OtherType, me, entity);
  }
  if (over_) return std::nullopt;
  Delivery delivery{order_.cue(index).payload, recorded->values, recorded->info};
  bool is_taken = recorded->detail != 0;
  is_taken ? write(*recorded, delivery) : write(*recorded);
  begin_turn(me, index);
  return is_taken ? std::optional(delivery) : std::nullopt;
}

int64_t Replayer::fire(Id timer, Question clock, const std::function<int64_t()>& live_now_ns) {
  Lock lock(mutex_);
  Id me = arrive({timer});
  size_t index = 0;
  std::optional<Event> recorded = await_turn(lock, me, Kind::Fire, timer, index);
  if (!recorded) return live_now_ns();
  write(*recorded);
  begin_turn(me, index);
  return told_[me].times_ns[clock] = recorded->values.at(0);
}

void Replayer::leave() {
  Lock lock(mutex_);
  Id me = known_thread();
  if (me == kNone) return;
  arrive({});
  threads_.erase(std::this_thread::get_id());
  size_t owed = order_.next_turn(order_.track(me));
  if (owed != Order::kNowhere) {
    Event turn = order_.cue(owed).event();
    fail(Ending::OtherCall, me, kNone,
         {static_cast<int64_t>(Kind::End), static_cast<int64_t>(turn.kind), turn.entity});
  }
}

void Replayer::refuse(const std::string& reason) {
  Lock lock(mutex_);
  Event refusal(Kind::Refusal, known_thread());
  refusal.texts = {reason};
  write(refusal);
  fail(Ending::Refused, refusal.thread, kNone);
}

// The process is left to end by itself, so that a crash shows in its exit status.
void Replayer::shut_down() {
  Lock lock(mutex_);
  is_shutting_down_ = true;
  Id me = arrive({});
  if (me != kNone && order_.next_turn(order_.track(me)) == Order::kNowhere &&
      order_.end().detail == static_cast<uint8_t>(Ending::Shutdown)) {
    host_.before_blocking();
    changed_.wait(lock, [&] { return is_over(); });
  }
  finish({Kind::End, me, kNone, Ending::Shutdown});
}

// Returns the recorded thread that the calling one stands for, going by the entities it asks for.
Id Replayer::arrive(const std::vector<Id>& entities) {
  Id me = known_thread();
  if (me != kNone) {
    Order::Track& mine = order_.track(me);
    mine.is_running = false;
    order_.skip_marks(mine, order_.next_turn(mine), true);
  }
  if (me == kNone || !order_.track(me).has_turns) {
    size_t earliest = Order::kNowhere;
    for (const auto& [thread, track] : order_.tracks()) {
      size_t first = track.is_claimed ? Order::kNowhere : order_.next_turn(track);
      if (first >= earliest) continue;
      Event turn = order_.cue(first).event();
      auto is_in_turn = [&](Id id) { return id == turn.entity || has(turn.attached, id); };
      if (std::any_of(entities.begin(), entities.end(), is_in_turn)) earliest = first;
    }
    if (earliest != Order::kNowhere) {
      claim(order_.cue(earliest).event().thread);
      return arrive({});
    }
  }
  progressed();
  return me;
}

void Replayer::claim(Id thread) {
  threads_[std::this_thread::get_id()] = thread;
  order_.track(thread).is_claimed = order_.track(thread).is_running = true;
}

// Empty once the replay is over.
std::optional<Event> Replayer::await_turn(Lock& lock, Id me, Kind kind, Id entity, size_t& index) {
  index = me == kNone ? Order::kNowhere : order_.next_turn(order_.track(me));
  Event recorded = index == Order::kNowhere ? Event() : order_.cue(index).event();
  if (me == kNone || !order_.track(me).has_turns) {
    Event refusal(Kind::Refusal, kNone);
    refusal.texts = {
        "a multi-threaded executor, or another thread that takes inputs without waiting for them"};
    write(refusal);
    fail(Ending::Refused, me, entity);
  }
  while (!over_ && (index == Order::kNowhere || !order_.is_due(index, recorded))) {
    host_.before_blocking();
    changed_.wait(lock);
  }
  if (recorded.kind != kind || recorded.entity != entity) {
    fail(Ending::OtherCall, me, entity,
         {static_cast<int64_t>(kind), static_cast<int64_t>(recorded.kind), recorded.entity});
  }
  return over_ ? std::nullopt : std::optional(recorded);
}

void Replayer::begin_turn(Id me, size_t index) {
  Told& told = told_[me];
  told.times_ns.clear();
  told.surplus_reads = 0;
  told.last_mark_at = Clock::now();
  told.retrying_since.reset();
  order_.track(me).is_running = true;
  order_.pass(index);
  progressed();
}

void Replayer::progressed() {
  progress_count_++;
  changed_.notify_all();
  if (over_ || !order_.is_used_up() || !order_.is_at_rest(order_.end().running, Order::kNowhere)) return;
  Event end(Kind::End, kNone, kNone, is_shutting_down_ ? Ending::Shutdown : Ending::Served);
  end.running = order_.end().running;
  finish(end);
  if (!is_shutting_down_) host_.stop();
}

void Replayer::fail(Ending ending, Id thread, Id entity, std::vector<int64_t> values) {
  if (over_) return;
  Event end(Kind::End, thread, entity, ending);
  end.values = std::move(values);
  finish(end);
  host_.stop();
}

}  // namespace reprise
