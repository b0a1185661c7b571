// What every hook needs. Only calls from one library into another are hooked: distributions link
// with -Bsymbolic-functions, so a library's calls to itself cannot be.
#pragma once

#include "../core/session.hpp"
#include "../libc/python.hpp"

// The function that the hook of this name stands in front of.
#define REAL(name) REAL_AS(decltype(&name), #name)
#define REAL_AS(Type, symbol)                                                  \
  [] {                                                                         \
    static auto function = reinterpret_cast<Type>(reprise::find_real(symbol)); \
    return function;                                                           \
  }()

namespace reprise {

void* find_real(const char* symbol);

// Lives as long as one hooked call. It is false where the call must simply go to ROS: there is no
// session, or ROS is calling itself from inside another hook.
class Call {
 public:
  enum Options {
    kPlain,
    // Under the scheduler it blocks. rclpy makes some such calls with Python's lock held.
    kTurn,
    // The middleware's own threads make it too. From any other thread that is not scheduled, it is refused.
    kFromAnyThread,
  };

  explicit Call(Options options = kPlain);
  Call(const Call&) = delete;
  ~Call() noexcept(false);

  explicit operator bool() const { return session_ != nullptr; }
  Session* operator->() const { return session_; }

 private:
  Session* session_ = nullptr;
  python::Unlocked python_unlocked_;
};

void begin_tapping();
void end_tapping(Call::Options options);
bool is_python_process();
// Once the client library has its own handlers, puts one in front that ends the log first.
void notice_signals();

}  // namespace reprise
