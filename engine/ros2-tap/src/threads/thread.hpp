// The application's threads. The first is the main thread, and the others are those that one of
// these starts from its own code. The middleware's threads, and OpenMP's, are not among them.
#pragma once

#include <pthread.h>
#include <sys/types.h>

#include <atomic>
#include <functional>

#include "real.hpp"

namespace reprise {

enum class Wakeup { Woken, TimedOut, Interrupted };

// What a thread blocks on.
struct Blocker {
  // For messages, as in "blocked on a mutex".
  const char* what = "";
  int64_t deadline_ns = kNever;
  // How long it asked to wait, if running out of that time is an event of the log. Otherwise 0.
  int64_t sleep_ns = 0;
  // Whether a signal ends the wait.
  bool is_interruptible = false;
  // For what nobody announces, such as a file descriptor. Called whenever all threads rest.
  std::function<bool()> is_ready{};
  // The thread that it cannot go on without, if that is known.
  const struct Thread* awaited = nullptr;
};

struct Thread {
  std::atomic<bool> is_alive{false};
  // Its number in the log.
  uint32_t id = 0;
  pid_t tid = 0;
  pthread_t handle{};
  // Null while it runs, and from the moment that it is woken.
  std::atomic<const void*> waits_on{nullptr};
  // Its latest readings of the steady and the system clock, from which deadlines are reckoned.
  int64_t last_read_ns[2] = {0, 0};
  // How often it has polled since it last blocked, or since polls_since_ns.
  int polls = 0;
  int64_t polls_since_ns = 0;

  // The rest is the scheduler's.
  std::atomic<int> has_token{0};
  const Blocker* blocker = nullptr;
  uint64_t place = 0;
  bool is_runnable = false;
  Wakeup wakeup = Wakeup::Woken;
  // It calls this once, when it next gets the token.
  void (*on_resume)() = nullptr;
};

// A fixed table, so that any thread may search it without a lock.
class Threads {
 public:
  // Null if the table is full.
  static Thread* add();
  static void clear();

  template <typename Test>
  static Thread* find(Test test) {
    for (int i = 0, count = used_; i < count; i++) {
      if (table_[i].is_alive && test(table_[i])) return &table_[i];
    }
    return nullptr;
  }

  template <typename Visit>
  static void each(Visit visit) {
    find([&](Thread& thread) { return visit(thread), false; });
  }

 private:
  static constexpr int kMost = 1024;
  static inline Thread table_[kMost];
  static inline std::atomic<int> used_{0};
};

#define THREAD_LOCAL inline thread_local __attribute__((tls_model("initial-exec")))

// Null on any thread that is not the application's.
THREAD_LOCAL Thread* this_thread = nullptr;
THREAD_LOCAL int untapped_depth = 0;

// While one lives, this thread is in the tap or the middleware: it reads real clocks, blocks for
// real, and the threads that it starts are not the application's.
struct Untapped {
  Untapped() { untapped_depth++; }
  Untapped(const Untapped&) = delete;
  ~Untapped() { untapped_depth--; }
};

}  // namespace reprise
