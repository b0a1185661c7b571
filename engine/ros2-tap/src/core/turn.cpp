#include "turn.hpp"

#include <pthread.h>
#include <unistd.h>

#include "process.hpp"

namespace reprise {
namespace {

// Without a limit, a thread of low priority could hold up an urgent one for good.
constexpr int kMostExtensions = 9;

std::chrono::nanoseconds cpu_time(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

Turn::Turn(std::chrono::nanoseconds length, bool is_measured)
    : length_(length), ends_at_(Clock::now() + length) {
  if (!is_measured || length.count() <= 0 || pthread_getcpuclockid(pthread_self(), &cpu_clock_) != 0) return;
  extensions_left_ = kMostExtensions;
  thread_ = gettid();
  cpu_at_start_ = cpu_time(cpu_clock_);
}

bool Turn::can_be_extended() const { return extensions_left_ > 0; }

bool Turn::is_starved() const {
  // The state follows the thread's name, which is in parentheses and may contain some.
  std::string status = read_file("/proc/self/task/" + std::to_string(thread_) + "/stat");
  size_t name_end = status.rfind(')');
  return name_end != std::string::npos && status.compare(name_end, 3, ") R") == 0 &&
         cpu_time(cpu_clock_) - cpu_at_start_ < length_;
}

void Turn::extend() {
  extensions_left_--;
  ends_at_ += length_;
}

}  // namespace reprise
