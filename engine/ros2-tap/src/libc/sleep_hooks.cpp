// Sleeps, and waits for file descriptors.
#include <poll.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "blocking.hpp"

namespace reprise {
namespace {

// A child process works in real time, so the virtual clock stands still for one that is about to end.
// One that outlasts this is taken for a companion, which is not waited for again.
constexpr int64_t kLongestChildNs = 2 * kSecond;
bool has_companion = false;

bool has_brief_child() {
  return !has_companion && !current_session.load()->hosts_processes() && has_running_child();
}

bool outwait_child() {
  if (!has_brief_child()) return false;
  for (int64_t waited_ns = 0; waited_ns < kLongestChildNs; waited_ns += kMillisecond) {
    real_sleep(kMillisecond);
    if (!has_running_child()) return true;
  }
  has_companion = true;
  return false;
}

// Returns 0 or EINTR.
template <typename Real>
int sleep_tapped(const void* caller, clockid_t clock, int flags, const timespec* time, timespec* left,
                 Real real) {
  Session* session = session_for(caller);
  if (session == nullptr || clock_index(clock) < 0 || time == nullptr) return real();
  Timeout timeout = (flags & TIMER_ABSTIME) != 0 ? Timeout::at(clock, time) : Timeout::after(to_ns(*time));
  if (scheduler == nullptr)
    return watched(*session, time, timeout, real, [](int error) { return error == 0; });
  if (outwait_child()) return 0;
  this_thread->waits_on = &timeout;
  if (block_or_poll(timeout, timeout.blocker("a sleep", true)) != Wakeup::Interrupted) return 0;
  if (left != nullptr)
    *left = to_timespec(std::max<int64_t>(timeout.deadline_ns - scheduler->steady_ns(), 0));
  return EINTR;
}

int sleep_for(const void* caller, const timespec* duration, timespec* left) {
  int error = sleep_tapped(caller, CLOCK_MONOTONIC, 0, duration, left,
                           [&] { return NEXT(clock_nanosleep)(CLOCK_MONOTONIC, 0, duration, left); });
  if (error != 0) errno = error;
  return error == 0 ? 0 : -1;
}

// The call is made either as given, or so that it returns at once.
template <typename Real>
int poll_tapped(const void* caller, int64_t timeout_ns, Real real) {
  Session* session = session_for(caller);
  if (session == nullptr) return real(false);
  Timeout timeout = timeout_ns < 0 ? Timeout::none() : Timeout::after(timeout_ns);
  if (scheduler == nullptr)
    return watched(
        *session, &timeout, timeout, [&] { return real(false); }, [](int ready) { return ready == 0; });
  if (has_brief_child()) return real(false);

  int ready = real(true);
  if (ready != 0) return ready;
  Blocker blocker = timeout.blocker("a file descriptor", true);
  blocker.is_ready = [&] { return (ready = real(true)) != 0; };
  this_thread->waits_on = &timeout;
  if (block_or_poll(timeout, blocker) != Wakeup::Interrupted) return ready;
  errno = EINTR;
  return -1;
}

int poll_descriptors(const void* caller, pollfd* descriptors, nfds_t count, int timeout_ms) {
  return poll_tapped(caller, timeout_ms * kMillisecond,
                     [&](bool at_once) { return NEXT(poll)(descriptors, count, at_once ? 0 : timeout_ms); });
}

// Each attempt starts from the caller's sets, since one that finds nothing empties them.
template <typename Real>
int select_tapped(const void* caller, int count, fd_set* (&&sets)[3], int64_t timeout_ns, Real real) {
  if (scheduler == nullptr) return poll_tapped(caller, timeout_ns, real);
  std::string saved[3];
  for (int i = 0; i < 3; i++) {
    if (sets[i] != nullptr) saved[i].assign(reinterpret_cast<char*>(sets[i]), (std::max(count, 0) + 7) / 8);
  }
  return poll_tapped(caller, timeout_ns, [&](bool at_once) {
    for (int i = 0; i < 3; i++) saved[i].copy(reinterpret_cast<char*>(sets[i]), saved[i].size());
    return real(at_once);
  });
}

constexpr timespec kAtOnce{};

int64_t limit_of(const timespec* time) { return time == nullptr ? -1 : to_ns(*time); }

void refuse_kernel_timer(const void* caller, const itimerspec* setting, const char* name) {
  Session* session = scheduler == nullptr ? nullptr : session_for(caller);
  if (session == nullptr || setting == nullptr || to_ns(setting->it_value) == 0) return;
  Untapped untapped;
  session->refuse(std::string("a timer of the kernel (") + name + ") in thread " +
                  std::to_string(this_thread->id));
}

}  // namespace
}  // namespace reprise

using namespace reprise;

HOOK int clock_nanosleep(clockid_t clock, int flags, const timespec* time, timespec* left) {
  return sleep_tapped(CALLER, clock, flags, time, left,
                      [&] { return NEXT(clock_nanosleep)(clock, flags, time, left); });
}

HOOK int nanosleep(const timespec* duration, timespec* left) { return sleep_for(CALLER, duration, left); }

HOOK int usleep(useconds_t duration_us) {
  timespec duration = to_timespec(int64_t{duration_us} * 1000);
  return sleep_for(CALLER, &duration, nullptr);
}

HOOK unsigned sleep(unsigned duration_s) {
  timespec duration{duration_s, 0};
  return sleep_for(CALLER, &duration, &duration) == 0 ? 0 : duration.tv_sec;
}

// By their linker names, since _FORTIFY_SOURCE defines the first two inline.
HOOK int reprise_poll(pollfd*, nfds_t, int) __asm__("poll");
HOOK int reprise_ppoll(pollfd*, nfds_t, const timespec*, const sigset_t*) __asm__("ppoll");
HOOK int reprise_checked_poll(pollfd*, nfds_t, int, size_t) __asm__("__poll_chk");

int reprise_poll(pollfd* descriptors, nfds_t count, int timeout_ms) {
  return poll_descriptors(CALLER, descriptors, count, timeout_ms);
}

int reprise_checked_poll(pollfd* descriptors, nfds_t count, int timeout_ms, size_t size_bytes) {
  if (size_bytes / sizeof(pollfd) < count) std::abort();
  return poll_descriptors(CALLER, descriptors, count, timeout_ms);
}

int reprise_ppoll(pollfd* descriptors, nfds_t count, const timespec* time, const sigset_t* mask) {
  return poll_tapped(CALLER, limit_of(time), [&](bool at_once) {
    return NEXT(ppoll)(descriptors, count, at_once ? &kAtOnce : time, mask);
  });
}

HOOK int epoll_wait(int descriptor, epoll_event* events, int most, int timeout_ms) {
  return poll_tapped(CALLER, timeout_ms * kMillisecond, [&](bool at_once) {
    return NEXT(epoll_wait)(descriptor, events, most, at_once ? 0 : timeout_ms);
  });
}

HOOK int epoll_pwait(int descriptor, epoll_event* events, int most, int timeout_ms, const sigset_t* mask) {
  return poll_tapped(CALLER, timeout_ms * kMillisecond, [&](bool at_once) {
    return NEXT(epoll_pwait)(descriptor, events, most, at_once ? 0 : timeout_ms, mask);
  });
}

HOOK int select(int count, fd_set* reading, fd_set* writing, fd_set* failing, timeval* time) {
  int64_t timeout_ns = time == nullptr ? -1 : to_ns({time->tv_sec, time->tv_usec * 1000});
  return select_tapped(CALLER, count, {reading, writing, failing}, timeout_ns, [&](bool at_once) {
    timeval zero{};
    return NEXT(select)(count, reading, writing, failing, at_once ? &zero : time);
  });
}

HOOK int pselect(int count, fd_set* reading, fd_set* writing, fd_set* failing, const timespec* time,
                 const sigset_t* mask) {
  return select_tapped(CALLER, count, {reading, writing, failing}, limit_of(time), [&](bool at_once) {
    return NEXT(pselect)(count, reading, writing, failing, at_once ? &kAtOnce : time, mask);
  });
}

HOOK int timerfd_settime(int descriptor, int flags, const itimerspec* setting, itimerspec* old) noexcept {
  refuse_kernel_timer(CALLER, setting, "timerfd");
  return NEXT(timerfd_settime)(descriptor, flags, setting, old);
}

HOOK int timer_settime(timer_t timer, int flags, const itimerspec* setting, itimerspec* old) noexcept {
  refuse_kernel_timer(CALLER, setting, "timer_settime");
  return NEXT(timer_settime)(timer, flags, setting, old);
}
