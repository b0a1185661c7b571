#include "isolated.hpp"

#include <unistd.h>

#include <cstdio>

#include "bytes.hpp"

namespace reprise {

uint64_t next_random(uint64_t& state) {
  uint64_t value = state += 0x9e3779b97f4a7c15;
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

Isolated::Isolated(Start start, int64_t timeout_ns) : Session(start), timeout_ns_(timeout_ns) {
  scheduler = new Scheduler(*this, start.steady_ns, start.system_ns);
}

void Isolated::begin(const Process& process, const std::string& folder) {
  Session::begin(process, folder);
  watch_threads();
}

// With only guard conditions, as in rclcpp's graph listener, nothing from outside can come of a wait.
Wake Isolated::wait(WaitSet& set) {
  return over_ || set.attached.empty() ? wait_for_trigger(set) : wait_turn(set);
}

// Each library and size has a sequence of its own, so that a draw that is added elsewhere moves nothing.
void Isolated::draw(const char* library, char* bytes, size_t size_bytes) {
  Event event(Kind::Answer, me(), kNone, Question::Random);
  event.values = {static_cast<int64_t>(size_bytes)};
  event.texts = {library};
  event.info = recorded_draw(event);
  std::string key = library + std::to_string(size_bytes);
  uint64_t& state = random_states_.try_emplace(key, hash_of(key) ^ random_seed_).first->second;
  std::string seeded;
  while (seeded.size() < size_bytes) put(seeded, next_random(state));
  if (event.info.size() != size_bytes) event.info = seeded.substr(0, size_bytes);
  event.info.copy(bytes, size_bytes);
  write(event);
}

void Isolated::refuse(const std::string& reason) { on_stall(me(), reason); }

int64_t Isolated::virtual_ns(Question clock, int64_t live_ns) {
  if (clock == Question::SimTime) return live_ns;
  return clock == Question::SteadyTime || clock == Question::OsSteadyTime ? scheduler->steady_ns()
                                                                          : scheduler->system_ns();
}

bool Isolated::await(Pending& pending) {
  if (over_) return false;
  pending_.push_back(&pending);
  scheduler->block_on(&pending, {"ROS"});
  return !over_;
}

void Isolated::release(Pending& pending) {
  pending_.erase(std::find(pending_.begin(), pending_.end(), &pending));
  scheduler->release(*pending.thread, Wakeup::Woken);
}

void Isolated::time_out(Thread& thread) {
  scheduler->advance_to(thread.blocker->deadline_ns);
  scheduler->release(thread, Wakeup::TimedOut);
}

Isolated::Pending* Isolated::find_pending(const std::function<bool(Pending&)>& test) {
  auto found =
      std::find_if(pending_.begin(), pending_.end(), [&](Pending* pending) { return test(*pending); });
  return found == pending_.end() ? nullptr : *found;
}

bool Isolated::has_trigger(const WaitSet& set) {
  return std::any_of(set.guards.begin(), set.guards.end(),
                     [&](const void* guard) { return guards_[guard].is_triggered; });
}

std::vector<uint32_t> Isolated::take_triggers(const WaitSet& set) {
  std::vector<uint32_t> places;
  for (uint32_t place = 0; place < set.guards.size(); place++) {
    if (std::exchange(guards_[set.guards[place]], {}).is_triggered) places.push_back(place);
  }
  return places;
}

void Isolated::stop(Event end) {
  // Without a log, Reprise can only say that the process ended before it had started ROS.
  if (!has_begun()) _exit(EXIT_FAILURE);
  finish(std::move(end));
  // A thread that is blocked may hold the stream's lock.
  fflush_unlocked(stdout);
  _exit(0);
}

void Isolated::fail(Ending ending, Id thread, Id entity, std::vector<int64_t> values) {
  if (over_) return;
  Event end(Kind::End, thread, entity, ending);
  end.values = std::move(values);
  stop(end);
}

void Isolated::fail_stuck(const Thread* thread, Id entity) {
  Event end(Kind::End, thread == nullptr ? kNone : thread->id, entity, Ending::Stuck);
  if (thread != nullptr && thread->blocker != nullptr) end.texts = {thread->blocker->what};
  stop(end);
}

// Once ROS has shut down, there is only the clock.
bool Isolated::on_rest() {
  if (over_ && !pending_.empty()) {
    release(*pending_.front());
  } else if (!over_) {
    next_turn();
  } else if (Thread* thread = scheduler->first_timeout([](Thread&) { return true; })) {
    time_out(*thread);
  } else {
    return false;
  }
  return true;
}

void Isolated::on_stall(Id thread, const std::string& reason) {
  Lock lock(mutex_);
  if (!reason.empty()) write_refusal(reason, thread);
  if (has_begun()) fail(reason.empty() ? Ending::Stuck : Ending::Refused, thread, kNone);
}

Wake Isolated::wait_for_trigger(const WaitSet& set) {
  Blocker blocker{"a guard condition",
                  set.timeout_ns < 0 ? kNever : sum_ns(scheduler->steady_ns(), set.timeout_ns)};
  blocker.is_ready = [&] { return has_trigger(set); };
  if (set.timeout_ns == 0) {
    scheduler->yield();
    scheduler->note_poll();
  } else if (!has_trigger(set)) {
    scheduler->block_on(&guards_, blocker);
  }
  Wake wake{{}, take_triggers(set), 0};
  if (wake.guards.empty()) wake.detail = kTimedOut | kTimeoutTimerDue;
  return wake;
}

}  // namespace reprise
