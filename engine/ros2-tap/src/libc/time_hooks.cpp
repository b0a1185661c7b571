// The system's clocks, as the application reads them.
#include <sys/time.h>

#include "blocking.hpp"
#include "python.hpp"

namespace reprise {
namespace {

int64_t read_time_ns(const void* caller, clockid_t clock) {
  Session* session = session_for(caller);
  if (session == nullptr) return real_ns(clock);
  int index = clock_index(clock);
  Library library = library_at(caller);
  // How often Python reads the steady clock for its own locks depends on the machine.
  bool is_internal = library.kind == Library::Kind::Interpreter && index == 0 && !python::is_reading_time;
  if (scheduler != nullptr && !is_internal) scheduler->note_poll();
  int64_t now_ns = scheduler == nullptr ? real_ns(clock)
                   : index == 0         ? scheduler->steady_ns()
                                        : scheduler->system_ns();
  if (library.kind == Library::Kind::Logging) return now_ns;
  if (!is_internal) {
    Untapped untapped;
    now_ns = session->read_clock(index == 0 ? Question::OsSteadyTime : Question::OsSystemTime, library.name,
                                 now_ns);
  }
  return this_thread->last_read_ns[index] = now_ns;
}

}  // namespace
}  // namespace reprise

using namespace reprise;

HOOK int clock_gettime(clockid_t clock, timespec* time) noexcept {
  if (clock_index(clock) < 0) return NEXT(clock_gettime)(clock, time);
  *time = to_timespec(read_time_ns(CALLER, clock));
  return 0;
}

HOOK int reprise_gettimeofday(timeval*, void*) __asm__("gettimeofday");
int reprise_gettimeofday(timeval* time, void* zone) {
  timeval unused;
  if (time != nullptr) {
    timespec now = to_timespec(read_time_ns(CALLER, CLOCK_REALTIME));
    *time = {now.tv_sec, now.tv_nsec / 1000};
  }
  return zone == nullptr ? 0 : NEXT(gettimeofday)(&unused, zone);
}

HOOK time_t time(time_t* result) noexcept {
  time_t now_s = read_time_ns(CALLER, CLOCK_REALTIME) / kSecond;
  return result == nullptr ? now_s : *result = now_s;
}

// These call clock_gettime, but only here is it known for which library.
HOOK int64_t reprise_steady_now() __asm__("_ZNSt6chrono3_V212steady_clock3nowEv");
HOOK int64_t reprise_system_now() __asm__("_ZNSt6chrono3_V212system_clock3nowEv");
int64_t reprise_steady_now() { return read_time_ns(CALLER, CLOCK_MONOTONIC); }
int64_t reprise_system_now() { return read_time_ns(CALLER, CLOCK_REALTIME); }
