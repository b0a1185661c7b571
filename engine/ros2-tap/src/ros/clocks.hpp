// Reading and steering rcl's clocks, for the hooks of timers and waits.
#pragma once

#include "hook.hpp"
#include "rcl/timer.h"

namespace reprise {

// While it lives, every clock gives this thread one time.
class FixedTime {
 public:
  explicit FixedTime(int64_t now_ns);
  FixedTime(const FixedTime&) = delete;
  ~FixedTime();
};

// Call these inside a hook, where clocks are read live.
Question clock_of(const rcl_timer_t* timer);
int64_t live_time_of(const rcl_timer_t* timer);
int64_t period_of(const rcl_timer_t* timer);
// Declares the timer if that was put off.
Id timer_id(const Call& call, const rcl_timer_t* timer);

}  // namespace reprise
