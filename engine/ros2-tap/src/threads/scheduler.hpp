// Runs the application's threads one at a time, on a virtual clock.
//
// One thread holds the token, and gives it up only where it would block. Runnable threads get it in
// the order in which they became runnable. When none is left, the director decides what happens
// next: it moves the clock, and releases a thread.
#pragma once

#include "thread.hpp"

namespace reprise {

class Director {
 public:
  // Called when every thread is blocked. Returns false if it has nothing more to do, and then only
  // a signal or a thread that is not the application's can wake one.
  virtual bool on_rest() = 0;
  // These threads each wait for the next, and the last for the first.
  virtual void on_deadlock(const Thread& first) = 0;

 protected:
  ~Director() = default;
};

class Scheduler {
 public:
  // The calling thread has the token.
  Scheduler(Director& director, int64_t steady_ns, int64_t system_ns);

  // Deadlines are on the steady clock.
  int64_t steady_ns() const { return now_ns_; }
  int64_t system_ns() const { return now_ns_ + steady_to_system_ns; }
  // Never backwards.
  void advance_to(int64_t time_ns) { now_ns_ = std::max(now_ns_.load(), time_ns); }

  // To block, set this_thread->waits_on first, then make sure that there is still cause, and then
  // call this. A wake that comes in between is not lost.
  Wakeup block(const Blocker& blocker);
  Wakeup block_on(const void* address, const Blocker& blocker);
  // Lets every runnable thread go first.
  void yield();
  // For a clock read or any other call that a busy wait repeats. Many at one instant cost a millisecond.
  void note_poll();
  // Wakes those that have waited longest, and returns how many. Any thread may call it.
  int wake(const void* address, int most = INT32_MAX);
  void release(Thread& thread, Wakeup wakeup);
  // The blocked thread with the earliest deadline among those that pass the test.
  Thread* first_timeout(const std::function<bool(Thread&)>& test);

  // A new thread is admitted by its creator, and then waits in enter for its turn.
  void admit(Thread& thread);
  void enter();
  void leave();

  // For the watchdog.
  uint64_t rests() const { return rests_; }
  const Thread* holder() const { return holder_; }

  std::atomic<int64_t> steady_to_system_ns;

 private:
  class Lock;

  void make_runnable(Thread& thread, Wakeup wakeup);
  bool hand_over();
  void pass_token();
  void await_token(bool is_interruptible);

  Director& director_;
  std::atomic<int64_t> now_ns_;
  std::atomic_flag is_locked_ = ATOMIC_FLAG_INIT;
  std::atomic<Thread*> holder_;
  std::atomic<uint64_t> rests_{0};
  uint64_t next_place_ = 0;
};

// Null unless the process is replayed or fed.
inline Scheduler* scheduler = nullptr;

}  // namespace reprise
