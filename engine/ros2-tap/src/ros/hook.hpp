// What every hook needs. Only calls from one library into another are hooked: distributions link
// with -Bsymbolic-functions, so a library's calls to itself cannot be.
#pragma once

#include "../core/session.hpp"

// The function that the hook of this name stands in front of.
#define REAL(name) REAL_AS(decltype(&name), #name)
#define REAL_AS(Type, symbol)                                                  \
  [] {                                                                         \
    static auto function = reinterpret_cast<Type>(reprise::find_real(symbol)); \
    return function;                                                           \
  }()

#define HOOK extern "C" __attribute__((visibility("default")))

namespace reprise {

void* find_real(const char* symbol);

// Lives as long as one hooked call. It is false where the call must simply go to ROS: there is no
// session, or ROS is calling itself from inside another hook.
class Call {
 public:
  Call();
  Call(const Call&) = delete;
  ~Call();

  explicit operator bool() const { return session_ != nullptr; }
  Session* operator->() const { return session_; }

 private:
  Session* session_ = nullptr;
};

void begin_tapping();
void end_tapping();
bool is_python_process();
// Once the client library has its own handlers, puts one in front that ends the log first.
void notice_signals();

}  // namespace reprise
