// Mutexes and read-write locks. The real ones keep their state, and only the waiting is scheduled.
#include "lock_hooks.hpp"

namespace reprise {
namespace {

// Saves every other unlock a search of the threads.
std::atomic<int> lock_waiters{0};

bool is_scheduled() { return scheduler != nullptr && this_thread != nullptr; }

const Thread* owner_of(const pthread_mutex_t* mutex) {
  pid_t tid = __atomic_load_n(&mutex->__data.__owner, __ATOMIC_RELAXED);
  return Threads::find([&](Thread& thread) { return tid != 0 && thread.tid == tid; });
}

template <typename Try>
int await_lock(const void* lock, const Timeout& timeout, Blocker blocker, Try attempt) {
  lock_waiters++;
  int result = EBUSY;
  while (result == EBUSY) {
    this_thread->waits_on = lock;
    result = attempt(blocker);
    if (result == EBUSY && block_or_poll(timeout, blocker) == Wakeup::TimedOut) result = ETIMEDOUT;
  }
  this_thread->waits_on = nullptr;
  lock_waiters--;
  return result;
}

// A waiter goes first, or a loop that locks again at once would starve it.
int unlocked(const void* lock, int result) {
  if (scheduler != nullptr && lock_waiters > 0 && scheduler->wake(lock) > 0 && is_scheduled() &&
      untapped_depth == 0)
    scheduler->yield();
  return result;
}

template <typename Try>
int lock_shared_or_not(pthread_rwlock_t* lock, const Timeout& timeout, Try attempt) {
  return await_lock(lock, timeout, {"a read-write lock", timeout.deadline_ns},
                    [&](Blocker&) { return attempt(lock); });
}

}  // namespace

int lock_scheduled(pthread_mutex_t* mutex, const Timeout& timeout) {
  int result = pthread_mutex_trylock(mutex);
  if (result != EBUSY) return result;
  // A thread that is not scheduled lets go by itself, and how soon must not change the order.
  if (owner_of(mutex) == nullptr) return NEXT(pthread_mutex_lock)(mutex);
  return await_lock(mutex, timeout, {"a mutex", timeout.deadline_ns}, [&](Blocker& blocker) {
    int attempt = pthread_mutex_trylock(mutex);
    if (attempt != EBUSY) return attempt;
    const Thread* owner = owner_of(mutex);
    blocker.awaited = timeout.deadline_ns == kNever ? owner : nullptr;
    return owner != nullptr ? EBUSY : NEXT(pthread_mutex_lock)(mutex);
  });
}

void unlock_scheduled(pthread_mutex_t* mutex) {
  Untapped without_yielding;
  unlocked(mutex, NEXT(pthread_mutex_unlock)(mutex));
}

}  // namespace reprise

using namespace reprise;

HOOK int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
  return is_scheduled() ? lock_scheduled(mutex, Timeout::none()) : NEXT(pthread_mutex_lock)(mutex);
}

HOOK int pthread_mutex_clocklock(pthread_mutex_t* mutex, clockid_t clock, const timespec* time) noexcept {
  return is_scheduled() && session_for(CALLER) != nullptr ? lock_scheduled(mutex, Timeout::at(clock, time))
                                                          : NEXT(pthread_mutex_clocklock)(mutex, clock, time);
}

HOOK int pthread_mutex_timedlock(pthread_mutex_t* mutex, const timespec* time) noexcept {
  return is_scheduled() && session_for(CALLER) != nullptr
             ? lock_scheduled(mutex, Timeout::at(CLOCK_REALTIME, time))
             : NEXT(pthread_mutex_timedlock)(mutex, time);
}

HOOK int pthread_mutex_unlock(pthread_mutex_t* mutex) noexcept {
  if (scheduler == nullptr) return NEXT(pthread_mutex_unlock)(mutex);
  return unlocked(mutex, NEXT(pthread_mutex_unlock)(mutex));
}

HOOK int pthread_rwlock_unlock(pthread_rwlock_t* lock) noexcept {
  return unlocked(lock, NEXT(pthread_rwlock_unlock)(lock));
}

#define RWLOCK_HOOK(name, attempt, timeout, parameters, arguments)                                       \
  HOOK int name parameters noexcept {                                                                    \
    return is_scheduled() && session_for(CALLER) != nullptr ? lock_shared_or_not(lock, timeout, attempt) \
                                                            : NEXT(name) arguments;                      \
  }
#define RWLOCK_HOOKS(kind)                                                                                 \
  RWLOCK_HOOK(pthread_rwlock_##kind, pthread_rwlock_try##kind, Timeout::none(), (pthread_rwlock_t * lock), \
              (lock))                                                                                      \
  RWLOCK_HOOK(pthread_rwlock_timed##kind, pthread_rwlock_try##kind, Timeout::at(CLOCK_REALTIME, time),     \
              (pthread_rwlock_t * lock, const timespec* time), (lock, time))                               \
  RWLOCK_HOOK(pthread_rwlock_clock##kind, pthread_rwlock_try##kind, Timeout::at(clock, time),              \
              (pthread_rwlock_t * lock, clockid_t clock, const timespec* time), (lock, clock, time))

RWLOCK_HOOKS(rdlock)
RWLOCK_HOOKS(wrlock)
