#include "recorder.hpp"

#include <sys/sysinfo.h>

#include <cstdio>

namespace reprise {
namespace {

// Keeps a thread that spins on the clock from filling the disk.
constexpr int kMostReadsPerSecond = 20'000;

THREAD_LOCAL Id foreign_thread_id = kNone;

}  // namespace

Recorder::Recorder() : Session({real_ns(CLOCK_MONOTONIC), real_ns(CLOCK_REALTIME), false, get_nprocs()}) {
  clock_read_.kind = Kind::Answer;
  clock_read_.values = {0};
  clock_read_.texts = {std::string(64, ' ')};
}

void Recorder::begin(const Process& process, const std::string& folder) {
  Lock lock(mutex_);
  Session::begin(process, folder);
  log_->write_in_background();
}

Id Recorder::declare(const Entity& entity) {
  Lock lock = enter();
  auto id = static_cast<Id>(entities_.size());
  write_entity(id, next_name(entity), entity);
  return id;
}

Wake Recorder::wait(WaitSet& set) {
  if (this_thread != nullptr && set.timeout_ns != 0) this_thread->waits_on = &set;
  Wake wake = set.block();
  // If a signal has ended the wait, the log ends with this thread still at rest.
  Lock lock = enter();
  if (this_thread != nullptr) this_thread->waits_on = nullptr;
  // Only guard conditions, as in rclcpp's graph listener: nothing from outside can come of it.
  if (set.attached.empty()) return wake;
  write(with_running(wait_event(set, wake, [](Question, int64_t live_ns) { return live_ns; })));
  return wake;
}

std::optional<Delivery> Recorder::take(Id entity, const LiveTake& live) {
  std::optional<Delivery> delivery = live();
  Lock lock = enter();
  if (auto sending = sending_request_.find(entity); sending != sending_request_.end()) {
    lock.unlock();
    std::lock_guard{sending->second};
    lock = enter();
  }
  Event event = with_running({Kind::Take, me(), entity, delivery.has_value()});
  delivery ? write(std::move(event), *delivery) : write(event);
  return delivery;
}

int64_t Recorder::fire(Id timer, Question clock, const std::function<int64_t()>& live_now_ns) {
  Lock lock = enter();
  Event event = with_running({Kind::Fire, me(), timer, clock});
  event.values = {live_now_ns()};
  write(event);
  return event.values[0];
}

int64_t Recorder::output(Id entity, const Delivery& message, const LiveSend& live) {
  Lock lock = enter();
  Event event(Kind::Output, me(), entity);
  if (entities_.at(entity).role != Role::Client) {
    write(std::move(event), message);
    lock.unlock();
    return live();
  }
  std::mutex& request_mutex = sending_request_[entity];
  lock.unlock();
  std::lock_guard sending(request_mutex);
  int64_t sequence = live();
  lock = enter();
  write(event, {message.payload, {sequence}, "", message.owner});
  return sequence;
}

int64_t Recorder::answer(Question question, Id entity, const std::string& name, int64_t live) {
  Lock lock = enter();
  Event event(Kind::Answer, me(), entity, question);
  event.values = {live};
  if (!name.empty()) event.texts = {without_addresses(name)};
  write(event);
  return live;
}

bool Recorder::await_server(const std::function<void()>& live) {
  if (this_thread == nullptr) return false;
  this_thread->waits_on = &live;
  live();
  this_thread->waits_on = nullptr;
  slept(kUntilServer);
  return true;
}

int64_t Recorder::read_clock(Question clock, const char* library, int64_t now_ns) {
  if (int64_t steady_ns = real_ns(CLOCK_MONOTONIC_COARSE);
      steady_ns - this_thread->polls_since_ns > kSecond) {
    this_thread->polls_since_ns = steady_ns;
    this_thread->polls = 0;
  }
  if (this_thread->polls++ >= kMostReadsPerSecond || signalled_) return now_ns;
  // If this is a signal handler, the lock's holder may be waiting for the thread that it interrupted.
  Lock lock(mutex_, std::try_to_lock);
  if (!lock && !lock.try_lock_for(std::chrono::seconds(1))) return now_ns;
  clock_read_.detail = static_cast<uint8_t>(clock);
  clock_read_.thread = me();
  clock_read_.values[0] = now_ns;
  clock_read_.texts[0] = library;
  write(clock_read_);
  return now_ns;
}

void Recorder::draw(const char* library, char* bytes, size_t size_bytes) {
  Lock lock = enter();
  Event event(Kind::Answer, me(), kNone, Question::Random);
  event.values = {static_cast<int64_t>(size_bytes)};
  event.info.assign(bytes, size_bytes);
  event.texts = {library};
  write(event);
}

Id Recorder::new_thread() {
  Lock lock = enter();
  return answer(Question::NewThread, kNone, "", thread_count_++);
}

void Recorder::slept(int64_t duration_ns) {
  Lock lock = enter();
  Event event = with_running({Kind::Sleep, me()});
  event.values = {real_ns(CLOCK_MONOTONIC), real_ns(CLOCK_REALTIME), duration_ns};
  write(event);
}

void Recorder::refuse(const std::string& reason) {
  Lock lock = enter();
  if (over_ || !refusals_.insert(reason).second) return;
  std::fprintf(stderr,
               "reprise: this process uses %s. Its delivery log can be inspected, but not replayed.\n",
               reason.c_str());
  write_refusal(reason, me());
}

void Recorder::shut_down() {
  Lock lock = enter();
  end(Ending::Shutdown);
}

int64_t Recorder::log_time_ns() { return real_ns(CLOCK_MONOTONIC) + start_.system_ns - start_.steady_ns; }

Id Recorder::me() {
  if (this_thread != nullptr) return this_thread->id;
  if (foreign_thread_id == kNone) foreign_thread_id = thread_count_++;
  return foreign_thread_id;
}

Session::Lock Recorder::enter() {
  Lock lock(mutex_);
  if (signalled_) end(Ending::Signal);
  return lock;
}

// After a signal, the thread that notices it may be in the middle of a callback too.
void Recorder::end(Ending ending) {
  Event event = with_running({Kind::End, ending == Ending::Signal ? kNone : me(), kNone, ending});
  event.thread = kNone;
  finish(event);
}

Event Recorder::with_running(Event event) {
  Threads::each([&](Thread& thread) {
    if (thread.waits_on == nullptr && thread.id != event.thread) event.running.push_back(thread.id);
  });
  return event;
}

}  // namespace reprise
