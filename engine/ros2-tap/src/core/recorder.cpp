#include "recorder.hpp"

#include <cstdio>

namespace reprise {

Recorder::Recorder(std::unique_ptr<LogFile> log, Host host, std::chrono::nanoseconds turn)
    : Session(std::move(log), std::move(host)),
      turn_length_(turn),
      steady_to_system_ns_(live_ns(Question::SystemTime) - live_ns(Question::SteadyTime)) {}

void Recorder::start(const Process& process) {
  Lock lock = enter();
  write_start(process, reply(Question::SteadyTime, live_ns(Question::SteadyTime)),
              reply(Question::SystemTime, live_ns(Question::SystemTime)));
}

void Recorder::add_node(const std::string& name) {
  Lock lock = enter();
  Event node(Kind::Node, this_thread());
  node.texts = {without_addresses(name)};
  write(node);
}

Id Recorder::declare(const Entity& entity) {
  Lock lock = enter();
  auto id = static_cast<Id>(entities_.size());
  write_entity(id, this_thread(), next_name(entity), entity);
  return id;
}

Wake Recorder::wait(WaitSet& set) {
  Lock lock = enter();
  Id me = arrive();
  for (const void* guard : set.guards) guards_[guard].waiter = me;
  lock.unlock();
  Wake wake = block(set);
  lock = enter();
  await_turn(lock, me);

  Event event(Kind::Wait, me, kNone, wake.detail);
  for (Question clock : {Question::SteadyTime, Question::SystemTime})
    event.values.push_back(reply(clock, live_ns(clock)));
  // Timers are asked again, at a time that is kept, so that a replay can ask them the same.
  for (const WaitSet::Timer& timer : set.timers) {
    int64_t now_ns = reply(timer.clock, set.live_now_ns(timer));
    event.values.insert(event.values.end(), {timer.id, now_ns});
    if (set.is_due(timer, now_ns)) wake.ready.push_back(timer.id);
  }
  for (Id entity : wake.ready) last_waiter_by_entity_[entity] = me;
  event.attached = set.attached;
  event.ready = wake.ready;
  event.guards = wake.guards;
  write(with_running(std::move(event)));
  return wake;
}

std::optional<Delivery> Recorder::take(Id entity, const LiveTake& live) {
  Lock lock = enter();
  Id me = arrive();
  require_own_wait(me, entity);
  await_turn(lock, me);
  bool is_response = entities_.at(entity).role == Role::Client;
  lock.unlock();
  std::optional<Delivery> delivery = fetch(entity, live);
  if (is_response) Lock request_is_logged(sending_request_);
  lock = enter();
  Event event = with_running({Kind::Take, me, entity, delivery.has_value()});
  delivery ? write(std::move(event), *delivery) : write(event);
  return delivery;
}

int64_t Recorder::fire(Id timer, Question clock, const std::function<int64_t()>& live_now_ns) {
  Lock lock = enter();
  Id me = arrive();
  require_own_wait(me, timer);
  await_turn(lock, me);
  Event event = with_running({Kind::Fire, me, timer, clock});
  event.values = {reply(clock, live_now_ns())};
  write(event);
  return event.values[0];
}

int64_t Recorder::output(Id entity, const Delivery& message, const LiveSend& live) {
  Lock lock = enter();
  const Entity& sender = entities_.at(entity);
  Event event(Kind::Output, sender.is_chatter() ? known_thread() : this_thread(), entity);
  if (sender.role != Role::Client) {
    write(std::move(event), message);
    lock.unlock();
    return send(live);
  }
  lock.unlock();
  Lock sending(sending_request_);
  int64_t sequence = send(live);
  lock = enter();
  write(event, {message.payload, {sequence}, ""});
  // It may now block until another thread has taken the response.
  give_up_turn(event.thread);
  return sequence;
}

int64_t Recorder::answer(Question question, Id entity, const std::string& name, int64_t live) {
  Lock lock = enter();
  Event event(Kind::Answer, this_thread(), entity, question);
  event.values = {reply(question, live)};
  if (!name.empty()) event.texts = {without_addresses(name)};
  write(event);
  return event.values[0];
}

void Recorder::yield() {
  Lock lock = enter();
  give_up_turn(known_thread());
}

void Recorder::leave() {
  Lock lock = enter();
  if (known_thread() != kNone) arrive();
  threads_.erase(std::this_thread::get_id());
}

void Recorder::refuse(const std::string& reason) {
  Lock lock = enter();
  note_refusal(reason);
}

void Recorder::shut_down() {
  Lock lock = enter();
  running_.erase(known_thread());
  end(Ending::Shutdown);
}

int64_t Recorder::log_time_ns() { return live_ns(Question::SteadyTime) + steady_to_system_ns_; }

void Recorder::woke_another_thread() {
  if (known_thread() == kNone || signalled_) return;
  Event event(Kind::Answer, known_thread(), kNone, Question::Trigger);
  event.values = {0};
  write(event);
}

Session::Lock Recorder::enter() {
  Lock lock(mutex_);
  if (signalled_) end(Ending::Signal);
  return lock;
}

void Recorder::end(Ending ending) { finish(with_running({Kind::End, kNone, kNone, ending})); }

Id Recorder::this_thread() {
  auto [thread, is_new] = threads_.emplace(std::this_thread::get_id(), thread_count_);
  if (is_new) running_.insert(thread_count_++);
  return thread->second;
}

Id Recorder::arrive() {
  Id me = this_thread();
  running_.erase(me);
  give_up_turn(me);
  return me;
}

void Recorder::await_turn(Lock& lock, Id me) {
  queue_.push_back(me);
  while (!over_ && (queue_.front() != me || holder_ != kNone)) {
    host_.before_blocking();
    queue_.front() == me ? outlast_holder(lock) : changed_.wait(lock);
  }
  queue_.erase(std::find(queue_.begin(), queue_.end(), me));
  holder_ = me;
  turn_ = Turn(turn_length_, thread_count_ > 1);
  running_.insert(me);
  changed_.notify_all();
}

// For the first in the queue only, so no new turn can begin meanwhile.
void Recorder::outlast_holder(Lock& lock) {
  if (changed_.wait_until(lock, turn_.ends_at(), [&] { return over_ || holder_ == kNone; })) return;
  // A holder that waited for the lock would look asleep.
  lock.unlock();
  bool is_starved = turn_.can_be_extended() && turn_.is_starved();
  lock.lock();
  is_starved ? turn_.extend() : give_up_turn(holder_);
}

void Recorder::give_up_turn(Id me) {
  if (holder_ != me) return;
  holder_ = kNone;
  changed_.notify_all();
}

void Recorder::require_own_wait(Id me, Id entity) {
  auto waiter = last_waiter_by_entity_.find(entity);
  if (waiter == last_waiter_by_entity_.end()) return;
  if (waiter->second != me) note_refusal("a multi-threaded executor");
  last_waiter_by_entity_.erase(waiter);
}

void Recorder::note_refusal(const std::string& reason) {
  if (over_ || !refusals_.insert(reason).second) return;
  std::fprintf(stderr,
               "reprise: this process uses %s. Its delivery log can be inspected, but not replayed.\n",
               reason.c_str());
  Event refusal(Kind::Refusal, known_thread());
  refusal.texts = {reason};
  write(refusal);
  turn_length_ = {};
}

Event Recorder::with_running(Event event) const {
  std::remove_copy(running_.begin(), running_.end(), std::back_inserter(event.running), event.thread);
  return event;
}

}  // namespace reprise
