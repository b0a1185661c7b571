// Threads as they start and end, and how many a program thinks that it should start.
#include <sched.h>
#include <unistd.h>

#include <climits>
#include <set>

#include "blocking.hpp"

namespace reprise {
namespace {

struct Start {
  Thread* thread;
  void* (*routine)(void*);
  void* argument;
};

pthread_key_t end_key;

// Destructors of thread-local data are the application's code too, so this waits for their last round.
void end_thread(void* rounds) {
  if (auto done = reinterpret_cast<uintptr_t>(rounds); done < PTHREAD_DESTRUCTOR_ITERATIONS - 1) {
    pthread_setspecific(end_key, reinterpret_cast<void*>(done + 1));
    return;
  }
  if (this_thread == nullptr) return;
  if (scheduler != nullptr) {
    scheduler->leave();
  } else {
    notify(this_thread, INT_MAX);
    this_thread->is_alive = false;
  }
  this_thread = nullptr;
}

void* run_thread(void* argument) {
  Start start = *static_cast<Start*>(argument);
  delete static_cast<Start*>(argument);
  start.thread->tid = gettid();
  this_thread = start.thread;
  pthread_setspecific(end_key, reinterpret_cast<void*>(1));
  if (scheduler != nullptr) scheduler->enter();
  return start.routine(start.argument);
}

int fixed_processors(const void* caller) {
  Session* session = session_for(caller);
  return session == nullptr ? 0 : session->processors();
}

int processors_for_python(const void* caller) {
  return fixed_processors(caller) > 0 && library_at(caller).kind == Library::Kind::Interpreter
             ? fixed_processors(caller)
             : 0;
}

}  // namespace
}  // namespace reprise

using namespace reprise;

HOOK int pthread_create(pthread_t* handle, const pthread_attr_t* attributes, void* (*routine)(void*),
                        void* argument) noexcept {
  Session* session = current_session;
  bool is_own = session != nullptr && this_thread != nullptr && untapped_depth == 0 &&
                library_at(CALLER).kind != Library::Kind::Foreign;
  Thread* thread = is_own ? Threads::add() : nullptr;
  if (thread == nullptr) return NEXT(pthread_create)(handle, attributes, routine, argument);

  Untapped untapped;
  static int has_key = pthread_key_create(&end_key, end_thread);
  (void)has_key;
  thread->id = session->new_thread();
  auto* start = new Start{thread, routine, argument};
  int error = NEXT(pthread_create)(handle, attributes, run_thread, start);
  if (error != 0) {
    thread->is_alive = false;
    delete start;
    return error;
  }
  thread->handle = *handle;
  if (scheduler != nullptr) scheduler->admit(*thread);
  return 0;
}

HOOK int pthread_join(pthread_t handle, void** result) {
  auto real = [&] { return NEXT(pthread_join)(handle, result); };
  Thread* other = Threads::find([&](Thread& thread) { return pthread_equal(thread.handle, handle) != 0; });
  if (other == nullptr || this_thread == nullptr || other == this_thread) return real();
  if (scheduler != nullptr) {
    Blocker blocker{"the end of another thread"};
    blocker.awaited = other;
    scheduler->block_on(other, blocker);
    return real();
  }
  Session* session = session_for(CALLER);
  return session == nullptr ? real()
                            : watched(*session, other, Timeout::none(), real, [](int) { return false; });
}

// glibc would put a second caller to sleep by itself, with the token.
HOOK int pthread_once(pthread_once_t* control, void (*routine)()) {
  constexpr int kInProgress = 1;
  if (scheduler == nullptr || this_thread == nullptr) return NEXT(pthread_once)(control, routine);
  static auto* running = new std::set<const void*>;
  while ((__atomic_load_n(control, __ATOMIC_ACQUIRE) & kInProgress) != 0 && running->count(control) > 0)
    scheduler->block_on(control, {"another thread's call_once"});
  if (__atomic_load_n(control, __ATOMIC_ACQUIRE) != PTHREAD_ONCE_INIT)
    return NEXT(pthread_once)(control, routine);

  struct Running {
    const void* control;
    ~Running() {
      running->erase(control);
      scheduler->wake(control);
    }
  } mine{*running->insert(control).first};
  return NEXT(pthread_once)(control, routine);
}

HOOK int sched_yield() noexcept {
  if (scheduler == nullptr || session_for(CALLER) == nullptr) return NEXT(sched_yield)();
  scheduler->yield();
  scheduler->note_poll();
  return 0;
}

// Executors start a thread for each processor, so a replay must see as many as its recording did.
HOOK unsigned reprise_hardware_concurrency() __asm__("_ZNSt6thread20hardware_concurrencyEv");
unsigned reprise_hardware_concurrency() {
  int count = fixed_processors(CALLER);
  return count > 0 ? count : NEXT_AS(unsigned (*)(), "_ZNSt6thread20hardware_concurrencyEv")();
}

HOOK long sysconf(int name) noexcept {
  int count = name == _SC_NPROCESSORS_ONLN ? processors_for_python(CALLER) : 0;
  return count > 0 ? count : NEXT(sysconf)(name);
}

HOOK int sched_getaffinity(pid_t process, size_t size_bytes, cpu_set_t* set) noexcept {
  int result = NEXT(sched_getaffinity)(process, size_bytes, set);
  if (int count = processors_for_python(CALLER); count > 0 && result == 0) {
    CPU_ZERO_S(size_bytes, set);
    while (count > 0) CPU_SET_S(--count, size_bytes, set);
  }
  return result;
}
