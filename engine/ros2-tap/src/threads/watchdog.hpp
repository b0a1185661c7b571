// Notices, in real time, a thread that keeps the token.
#pragma once

#include <string>

#include "scheduler.hpp"

namespace reprise {

class Watched {
 public:
  virtual bool is_watched() const = 0;
  // Whether another process has the token.
  virtual bool is_paused() const { return false; }
  // How long the threads may run without coming to rest.
  virtual int64_t patience_ns() const = 0;
  // The reason is empty for a plain hang, and otherwise says what the scheduler cannot follow.
  virtual void on_stall(uint32_t thread, const std::string& reason) = 0;

 protected:
  ~Watched() = default;
};

// Once it is set, nothing counts as a hang.
inline std::atomic<bool> is_debugged{false};

void start_watchdog(Watched& watched);

}  // namespace reprise
