#include "blocking.hpp"

#include <sys/wait.h>

namespace reprise {

Timeout Timeout::after(int64_t duration_ns) {
  if (duration_ns == kNever) return none();
  duration_ns = std::max<int64_t>(duration_ns, 0);
  return {sum_ns(scheduler == nullptr ? 0 : scheduler->steady_ns(), duration_ns), duration_ns};
}

Timeout Timeout::at(clockid_t clock, const timespec* time) {
  int64_t time_ns = time == nullptr ? kNever : to_ns(*time);
  if (time_ns == kNever) return none();
  int index = clock_index(clock) == 1;
  int64_t offset_ns = scheduler != nullptr && index == 1 ? scheduler->steady_to_system_ns.load() : 0;
  return {sum_ns(time_ns, -offset_ns), std::max<int64_t>(time_ns - this_thread->last_read_ns[index], 0)};
}

int clock_index(clockid_t clock) {
  switch (clock) {
    case CLOCK_MONOTONIC:
    case CLOCK_MONOTONIC_RAW:
    case CLOCK_MONOTONIC_COARSE:
    case CLOCK_BOOTTIME:
      return 0;
    case CLOCK_REALTIME:
    case CLOCK_REALTIME_COARSE:
    case CLOCK_TAI:
      return 1;
    default:
      return -1;
  }
}

bool has_running_child() {
  siginfo_t info{};
  return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == 0;
}

Wakeup block_or_poll(const Timeout& timeout, const Blocker& blocker) {
  if (!timeout.is_poll()) return scheduler->block(blocker);
  this_thread->waits_on = nullptr;
  scheduler->yield();
  scheduler->note_poll();
  return Wakeup::TimedOut;
}

int notify(const void* address, int most) {
  if (scheduler != nullptr) return scheduler->wake(address, most);
  // A live thread counts as running from here, though it may take a while to wake.
  Threads::each([&](Thread& thread) {
    const void* expected = address;
    if (most > 0 && thread.waits_on == address && thread.waits_on.compare_exchange_strong(expected, nullptr))
      most--;
  });
  return 0;
}

}  // namespace reprise
