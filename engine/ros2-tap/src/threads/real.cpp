#include "real.hpp"

#include <pthread.h>

#include <csignal>
#include <cstring>
#include <thread>

#include "thread.hpp"

namespace reprise {

void* find_next(const char* symbol) {
  // Before glibc 2.36, dlsym finds the condition variables of glibc 2.2.
  void* current = std::strncmp(symbol, "pthread_cond_", 13) == 0 && dlsym(RTLD_NEXT, symbol) != nullptr
                      ? dlvsym(RTLD_NEXT, symbol, "GLIBC_2.3.2")
                      : nullptr;
  return current != nullptr ? current : dlsym(RTLD_NEXT, symbol);
}

int64_t real_ns(clockid_t clock) {
  timespec time{};
  NEXT(clock_gettime)(clock, &time);
  return to_ns(time);
}

void real_sleep(int64_t duration_ns) {
  timespec duration = to_timespec(duration_ns);
  NEXT(nanosleep)(&duration, nullptr);
}

void start_own_thread(void (*run)(void*), void* argument) {
  Untapped untapped;
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  std::thread(run, argument).detach();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

int64_t sum_ns(int64_t time_ns, int64_t duration_ns) {
  int64_t sum = 0;
  return __builtin_add_overflow(time_ns, duration_ns, &sum) ? kNever : sum;
}

int64_t to_ns(const timespec& time) {
  return time.tv_sec >= kNever / kSecond ? kNever : sum_ns(time.tv_sec * kSecond, time.tv_nsec);
}

}  // namespace reprise
