// What the hooks of blocking calls share. A live recording only watches such a call, and under the
// scheduler it is never made.
#pragma once

#include <cerrno>

#include "../threads/scheduler.hpp"
#include "caller.hpp"

namespace reprise {

// A time limit as the caller gave it.
struct Timeout {
  static Timeout none() { return {}; }
  static Timeout after(int64_t duration_ns);
  // Null for none.
  static Timeout at(clockid_t clock, const timespec* time);

  // On the scheduler's clock, if there is one.
  int64_t deadline_ns = kNever;
  // What the caller asked for: a deadline counts from the thread's latest reading of that clock, so
  // it is the same live and in a replay. 0 if there is no limit, or if the caller only polls.
  int64_t sleep_ns = 0;

  bool is_poll() const { return sleep_ns == 0 && deadline_ns != kNever; }
  Blocker blocker(const char* what, bool is_interruptible = false) const {
    return {what, deadline_ns, sleep_ns, is_interruptible};
  }
};

// 0 for the steady clocks, 1 for the system's, and -1 for any other, such as processor time.
int clock_index(clockid_t clock);

bool has_running_child();

// Makes the real call for a live recording. The test says from its result whether it timed out.
template <typename Real, typename Test>
auto watched(Session& session, const void* address, const Timeout& timeout, Real real, Test is_timeout) {
  if (timeout.is_poll()) return real();
  this_thread->waits_on = address;
  auto result = real();
  this_thread->waits_on = nullptr;
  int saved_errno = errno;
  // How often a process polls for its child differs from run to run.
  if (timeout.sleep_ns > 0 && is_timeout(result) && !has_running_child()) {
    Untapped untapped;
    session.slept(timeout.sleep_ns);
  }
  errno = saved_errno;
  return result;
}

// Blocks under the scheduler, once this_thread->waits_on is set. A poll only lets others run.
Wakeup block_or_poll(const Timeout& timeout, const Blocker& blocker);

// Tells whoever waits on this address. Any thread may call it.
int notify(const void* address, int most);

}  // namespace reprise
