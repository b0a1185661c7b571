#include "hook.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "../core/start.hpp"
#include "rmw/rmw.h"

namespace reprise {
namespace {

bool is_python = false;
struct sigaction next_handlers[NSIG];

void on_signal(int number, siginfo_t* info, void* context) {
  if (Session* session = current_session) session->note_signal();
  const struct sigaction& next = next_handlers[number];
  (next.sa_flags & SA_SIGINFO) != 0 ? next.sa_sigaction(number, info, context) : next.sa_handler(number);
}

}  // namespace

// Python loads ROS locally, where RTLD_NEXT does not look. A handle also searches what its library needs.
void* find_real(const char* symbol) {
  for (const char* library :
       {"librcl.so", "librclcpp.so", "librclcpp_action.so", "librmw_implementation.so"}) {
    void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    if (void* function = handle == nullptr ? nullptr : dlsym(handle, symbol)) return function;
  }
  if (void* function = dlsym(RTLD_NEXT, symbol)) return function;
  std::fprintf(stderr, "reprise: this ROS 2 has no %s. Run `reprise ros2 env` again with it sourced.\n",
               symbol);
  std::abort();
}

Call::Call(Options options) {
  Session* session = current_session;
  if (untapped_depth == 0 && session != nullptr && session->has_begun() && session->is_listening()) {
    if (scheduler == nullptr || this_thread != nullptr) {
      session_ = session;
      if (scheduler != nullptr && options == kTurn) python_unlocked_.unlock();
    } else if (options != kFromAnyThread) {
      Untapped untapped;
      session->refuse("ROS on a thread that OpenMP, a driver or the middleware started");
    }
  }
  untapped_depth++;
}

Call::~Call() noexcept(false) { untapped_depth--; }

void begin_tapping() {
  Untapped untapped;
  if (!is_tap_wanted()) return;
  Process process = Process::of(own_command_line());
  const char* distribution = std::getenv("ROS_DISTRO");
  const char* middleware = REAL(rmw_get_implementation_identifier)();
  process.distribution = distribution == nullptr ? "" : distribution;
  process.middleware = middleware == nullptr ? "" : middleware;
  is_python = process.is_python;
  if (begin_session(process)) std::atexit([] { end_tapping(Call::kPlain); });
}

void end_tapping(Call::Options options) {
  if (Call call(options); call) call->shut_down();
}

bool is_python_process() { return is_python; }

void notice_signals() {
  static std::once_flag once;
  std::call_once(once, [] {
    for (int number : {SIGINT, SIGTERM}) {
      struct sigaction action {};
      sigaction(number, nullptr, &action);
      if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) continue;
      next_handlers[number] = action;
      action.sa_sigaction = on_signal;
      action.sa_flags |= SA_SIGINFO;
      sigaction(number, &action, nullptr);
    }
  });
}

}  // namespace reprise
