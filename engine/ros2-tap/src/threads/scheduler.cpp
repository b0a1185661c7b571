#include "scheduler.hpp"

#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace reprise {
namespace {

constexpr int kMostPollsAtOneTime = 1000;

long futex(std::atomic<int>& word, int operation, int value) {
  return NEXT(syscall)(SYS_futex, &word, operation, value, nullptr, nullptr, 0);
}

// Of the threads that pass the test, the one that has been blocked or runnable longest.
template <typename Test>
Thread* longest(Test test) {
  Thread* found = nullptr;
  Threads::each([&](Thread& thread) {
    if (test(thread) && (found == nullptr || thread.place < found->place)) found = &thread;
  });
  return found;
}

}  // namespace

// Only ever held for a search of the table, so it spins.
class Scheduler::Lock {
 public:
  explicit Lock(Scheduler& owner) : flag_(owner.is_locked_) {
    while (flag_.test_and_set(std::memory_order_acquire)) NEXT(sched_yield)();
  }
  ~Lock() { flag_.clear(std::memory_order_release); }

 private:
  std::atomic_flag& flag_;
};

Scheduler::Scheduler(Director& director, int64_t steady_ns, int64_t system_ns)
    : steady_to_system_ns(system_ns - steady_ns),
      director_(director),
      now_ns_(steady_ns),
      holder_(this_thread) {}

Wakeup Scheduler::block(const Blocker& blocker) {
  Untapped untapped;
  Thread& me = *this_thread;
  int saved_errno = errno;
  {
    Lock lock(*this);
    if (me.waits_on == nullptr) return Wakeup::Woken;
    me.blocker = &blocker;
    me.place = next_place_++;
  }
  me.polls = 0;
  for (const Thread* next = blocker.awaited; next != nullptr && next->blocker != nullptr;
       next = next->blocker->awaited) {
    if (next == &me) {
      director_.on_deadlock(me);
      break;
    }
  }
  pass_token();
  await_token(blocker.is_interruptible);
  if (me.on_resume != nullptr) std::exchange(me.on_resume, nullptr)();
  errno = saved_errno;
  return me.wakeup;
}

Wakeup Scheduler::block_on(const void* address, const Blocker& blocker) {
  this_thread->waits_on = address;
  return block(blocker);
}

void Scheduler::yield() {
  Untapped untapped;
  int saved_errno = errno;
  admit(*this_thread);
  pass_token();
  await_token(false);
  errno = saved_errno;
}

void Scheduler::note_poll() {
  if (++this_thread->polls > kMostPollsAtOneTime) block_on(this, {"a busy wait", now_ns_ + kMillisecond});
}

int Scheduler::wake(const void* address, int most) {
  auto is_waiting = [&](Thread& thread) { return thread.waits_on == address; };
  if (Threads::find(is_waiting) == nullptr) return 0;
  Untapped untapped;
  Lock lock(*this);
  int count = 0;
  for (Thread* thread; count < most && (thread = longest(is_waiting)) != nullptr; count++) {
    thread->waits_on = nullptr;
    if (thread->blocker != nullptr) make_runnable(*thread, Wakeup::Woken);
  }
  if (holder_ == nullptr) hand_over();
  return count;
}

void Scheduler::release(Thread& thread, Wakeup wakeup) {
  Lock lock(*this);
  if (thread.blocker != nullptr) make_runnable(thread, wakeup);
  if (holder_ == nullptr) hand_over();
}

Thread* Scheduler::first_timeout(const std::function<bool(Thread&)>& test) {
  Thread* found = nullptr;
  int64_t found_ns = kNever;
  Threads::each([&](Thread& thread) {
    const Blocker* blocker = thread.blocker;
    if (blocker == nullptr || blocker->deadline_ns == kNever || !test(thread)) return;
    if (blocker->deadline_ns < found_ns ||
        (blocker->deadline_ns == found_ns && thread.place < found->place)) {
      found = &thread;
      found_ns = blocker->deadline_ns;
    }
  });
  return found;
}

void Scheduler::admit(Thread& thread) {
  Lock lock(*this);
  make_runnable(thread, Wakeup::Woken);
}

void Scheduler::enter() {
  Untapped untapped;
  await_token(false);
}

void Scheduler::leave() {
  Untapped untapped;
  wake(this_thread);
  this_thread->is_alive = false;
  pass_token();
}

// This and the next need the lock.
void Scheduler::make_runnable(Thread& thread, Wakeup wakeup) {
  thread.waits_on = nullptr;
  thread.blocker = nullptr;
  thread.wakeup = wakeup;
  thread.is_runnable = true;
  thread.place = next_place_++;
}

bool Scheduler::hand_over() {
  Thread* next = longest([](Thread& thread) { return thread.is_runnable; });
  if (next == nullptr) return false;
  next->is_runnable = false;
  holder_ = next;
  next->has_token = 1;
  if (next != this_thread) futex(next->has_token, FUTEX_WAKE_PRIVATE, 1);
  return true;
}

void Scheduler::pass_token() {
  for (bool has_more = true;;) {
    {
      Lock lock(*this);
      if (hand_over()) return;
      if (!has_more) {
        holder_ = nullptr;
        return;
      }
    }
    rests_++;
    Thread* ready = Threads::find([](Thread& thread) {
      const Blocker* blocker = thread.blocker;
      return blocker != nullptr && blocker->is_ready && blocker->is_ready();
    });
    if (ready != nullptr) {
      release(*ready, Wakeup::Woken);
    } else {
      has_more = director_.on_rest();
    }
  }
}

void Scheduler::await_token(bool is_interruptible) {
  Thread& me = *this_thread;
  while (me.has_token.exchange(0) == 0) {
    if (futex(me.has_token, FUTEX_WAIT_PRIVATE, 0) < 0 && errno == EINTR && is_interruptible)
      release(me, Wakeup::Interrupted);
  }
}

}  // namespace reprise
