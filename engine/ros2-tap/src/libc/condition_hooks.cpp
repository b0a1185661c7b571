// Where one thread waits for another's word: condition variables, semaphores, and the futex that is
// behind futures, static guards and atomic waits.
#include <linux/futex.h>
#include <semaphore.h>
#include <sys/random.h>
#include <sys/syscall.h>

#include <climits>
#include <cstdarg>

#include "lock_hooks.hpp"

namespace reprise {
namespace {

int failing_with(int error) {
  errno = error;
  return -1;
}

bool is_timeout(long result) { return result < 0 && errno == ETIMEDOUT; }

template <typename Real>
int await_condition(const void* caller, pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t clock,
                    const timespec* time, Real real) {
  Session* session = session_for(caller);
  if (session == nullptr) return real();
  Timeout timeout = Timeout::at(clock, time);
  // Python uses one only to share its lock, and a thread that wants that lock is not at rest.
  bool is_for_python = library_at(caller).kind == Library::Kind::Interpreter;
  if (scheduler == nullptr) {
    return is_for_python
               ? real()
               : watched(*session, condition, timeout, real, [](int error) { return error == ETIMEDOUT; });
  }
  this_thread->waits_on = condition;
  unlock_scheduled(mutex);
  Wakeup wakeup = block_or_poll(timeout, is_for_python ? Blocker{"Python's lock", timeout.deadline_ns}
                                                       : timeout.blocker("a condition variable"));
  lock_scheduled(mutex, Timeout::none());
  return wakeup == Wakeup::TimedOut ? ETIMEDOUT : 0;
}

template <typename Real>
int await_semaphore(const void* caller, sem_t* semaphore, clockid_t clock, const timespec* time, Real real) {
  Session* session = session_for(caller);
  if (session == nullptr) return real();
  Timeout timeout = Timeout::at(clock, time);
  if (scheduler == nullptr) return watched(*session, semaphore, timeout, real, is_timeout);
  for (;;) {
    this_thread->waits_on = semaphore;
    if (sem_trywait(semaphore) == 0) {
      this_thread->waits_on = nullptr;
      return 0;
    }
    Wakeup wakeup = block_or_poll(timeout, timeout.blocker("a semaphore or a Python lock", true));
    if (wakeup != Wakeup::Woken) return failing_with(wakeup == Wakeup::TimedOut ? ETIMEDOUT : EINTR);
  }
}

template <typename Real>
long use_futex(const void* caller, const int* word, int operation, int value, const timespec* time,
               Real real) {
  int command = operation & FUTEX_CMD_MASK;
  if (command == FUTEX_WAKE || command == FUTEX_WAKE_BITSET) {
    int woken = notify(word, value);
    long result = real();
    return result < 0 ? result : result + woken;
  }
  Session* session = command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET ? session_for(caller) : nullptr;
  if (session == nullptr) return real();
  Timeout timeout =
      command == FUTEX_WAIT && time != nullptr
          ? Timeout::after(to_ns(*time))
          : Timeout::at((operation & FUTEX_CLOCK_REALTIME) != 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC, time);
  if (scheduler == nullptr) return watched(*session, word, timeout, real, is_timeout);
  this_thread->waits_on = word;
  if (__atomic_load_n(word, __ATOMIC_SEQ_CST) != value) {
    this_thread->waits_on = nullptr;
    return failing_with(EAGAIN);
  }
  return block_or_poll(timeout, timeout.blocker("a future")) == Wakeup::TimedOut ? failing_with(ETIMEDOUT)
                                                                                 : 0;
}

}  // namespace
}  // namespace reprise

using namespace reprise;

HOOK int pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex) {
  return await_condition(CALLER, condition, mutex, CLOCK_MONOTONIC, nullptr,
                         [&] { return NEXT(pthread_cond_wait)(condition, mutex); });
}

HOOK int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex, const timespec* time) {
  // Where glibc keeps what pthread_condattr_setclock said.
  constexpr unsigned kIsMonotonic = 2;
  clockid_t clock = (condition->__data.__wrefs & kIsMonotonic) != 0 ? CLOCK_MONOTONIC : CLOCK_REALTIME;
  return await_condition(CALLER, condition, mutex, clock, time,
                         [&] { return NEXT(pthread_cond_timedwait)(condition, mutex, time); });
}

HOOK int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t clock,
                                const timespec* time) {
  return await_condition(CALLER, condition, mutex, clock, time,
                         [&] { return NEXT(pthread_cond_clockwait)(condition, mutex, clock, time); });
}

HOOK int pthread_cond_signal(pthread_cond_t* condition) noexcept {
  notify(condition, 1);
  return NEXT(pthread_cond_signal)(condition);
}

HOOK int pthread_cond_broadcast(pthread_cond_t* condition) noexcept {
  notify(condition, INT_MAX);
  return NEXT(pthread_cond_broadcast)(condition);
}

HOOK int sem_wait(sem_t* semaphore) {
  return await_semaphore(CALLER, semaphore, CLOCK_MONOTONIC, nullptr,
                         [&] { return NEXT(sem_wait)(semaphore); });
}

HOOK int sem_timedwait(sem_t* semaphore, const timespec* time) {
  return await_semaphore(CALLER, semaphore, CLOCK_REALTIME, time,
                         [&] { return NEXT(sem_timedwait)(semaphore, time); });
}

HOOK int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* time) {
  return await_semaphore(CALLER, semaphore, clock, time,
                         [&] { return NEXT(sem_clockwait)(semaphore, clock, time); });
}

HOOK int sem_post(sem_t* semaphore) noexcept {
  int result = NEXT(sem_post)(semaphore);
  notify(semaphore, 1);
  return result;
}

HOOK long syscall(long number, ...) noexcept {
  long words[6];
  va_list rest;
  va_start(rest, number);
  for (long& word : words) word = va_arg(rest, long);
  va_end(rest);
  auto real = [&] {
    return NEXT(syscall)(number, words[0], words[1], words[2], words[3], words[4], words[5]);
  };
  if (number == SYS_getrandom && session_for(CALLER) != nullptr)
    return getrandom(reinterpret_cast<void*>(words[0]), words[1], words[2]);
  if (number != SYS_futex) return real();
  return use_futex(CALLER, reinterpret_cast<const int*>(words[0]), static_cast<int>(words[1]),
                   static_cast<int>(words[2]), reinterpret_cast<const timespec*>(words[3]), real);
}
