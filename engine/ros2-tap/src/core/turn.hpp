// How long one recorded thread may keep the others from their callbacks.
#pragma once

#include <sys/types.h>

#include <chrono>

namespace reprise {

class Turn {
 public:
  using Clock = std::chrono::steady_clock;

  Turn() = default;
  // The calling thread's, from now. Measuring takes a system call, which a lone thread can save.
  Turn(std::chrono::nanoseconds length, bool is_measured);

  Clock::time_point ends_at() const { return ends_at_; }
  bool can_be_extended() const;
  // Whether its thread has not had its time yet only because the processors are busy with others.
  bool is_starved() const;
  void extend();

 private:
  std::chrono::nanoseconds length_{0};
  Clock::time_point ends_at_;
  int extensions_left_ = 0;
  pid_t thread_ = 0;
  clockid_t cpu_clock_ = 0;
  std::chrono::nanoseconds cpu_at_start_{0};
};

}  // namespace reprise
