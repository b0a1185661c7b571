// What the tap needs from CPython. It uses the stable ABI by name, so it needs no Python header.
#pragma once

#include <string>

#include "../threads/thread.hpp"

namespace reprise::python {

// Before the interpreter starts. Afterwards is_reading_time tells its time module's clock reads from its own.
void prepare();
THREAD_LOCAL bool is_reading_time = false;

// Null in a process without Python.
const void* any_function();

// rclpy keeps an executor's nodes in a set. This orders them by first use, and not by address.
void order_nodes();

// Runs the code on this thread. False if it raises, or if the process does not use rclpy.
bool run_in_rclpy(const std::string& code);

// Takes the interpreter's lock back when it ends, if it has let go of it.
class Unlocked {
 public:
  Unlocked() = default;
  Unlocked(const Unlocked&) = delete;
  // Taking the lock ends a daemon thread, by unwinding, if Python is shutting down.
  ~Unlocked() noexcept(false);

  // Does nothing unless this thread has the lock.
  void unlock();

 private:
  void* state_ = nullptr;
};

}  // namespace reprise::python
