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

std::atomic<Session*> current_session{nullptr};
bool is_python = false;
thread_local bool is_in_hook = false;
thread_local void* released_python_state = nullptr;

struct ThreadEnd {
  bool is_used = false;
  ~ThreadEnd() {
    // The main thread's end is the process's, which end_tapping sees.
    if (Call call; call && gettid() != getpid()) call->leave();
  }
};
thread_local ThreadEnd thread_end;

template <typename Function>
Function* python_function(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
}

// rclpy takes and publishes with Python's lock held, and the thread whose turn it is needs that lock.
void release_python_lock() {
  static auto* is_held = python_function<int()>("PyGILState_Check");
  static auto* is_initialized = python_function<int()>("Py_IsInitialized");
  if (is_held != nullptr && released_python_state == nullptr && is_initialized() != 0 && is_held() != 0) {
    released_python_state = python_function<void*()>("PyEval_SaveThread")();
  }
}

void stop_process() {
  std::fflush(stdout);
  _exit(0);
}

struct sigaction next_handlers[NSIG];

void on_signal(int number, siginfo_t* info, void* context) {
  if (Session* session = current_session) session->note_signal();
  const struct sigaction& next = next_handlers[number];
  (next.sa_flags & SA_SIGINFO) != 0 ? next.sa_sigaction(number, info, context) : next.sa_handler(number);
}

}  // namespace

// Python loads ROS locally, where RTLD_NEXT does not look. A handle also searches what its library needs.
void* find_real(const char* symbol) {
  for (const char* library : {"librcl.so", "librclcpp.so", "librmw_implementation.so"}) {
    void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    if (void* function = handle == nullptr ? nullptr : dlsym(handle, symbol)) return function;
  }
  if (void* function = dlsym(RTLD_NEXT, symbol)) return function;
  std::fprintf(stderr, "reprise: this ROS 2 has no %s. Run `reprise ros2 env` again with it sourced.\n",
               symbol);
  std::abort();
}

Call::Call() {
  Session* session = current_session;
  if (is_in_hook || session == nullptr || session->is_over()) return;
  session_ = session;
  is_in_hook = true;
  thread_end.is_used = true;
}

Call::~Call() {
  if (session_ == nullptr) return;
  is_in_hook = false;
  if (void* state = std::exchange(released_python_state, nullptr)) {
    python_function<void(void*)>("PyEval_RestoreThread")(state);
  }
}

void begin_tapping() {
  if (!is_tap_wanted()) return;
  Process process = Process::of(own_command_line());
  const char* distribution = std::getenv("ROS_DISTRO");
  const char* middleware = REAL(rmw_get_implementation_identifier)();
  process.distribution = distribution == nullptr ? "" : distribution;
  process.middleware = middleware == nullptr ? "" : middleware;
  is_python = process.is_python;
  current_session = start_session(process, {release_python_lock, stop_process});
  std::atexit(end_tapping);
  pthread_atfork(nullptr, nullptr, [] { current_session = nullptr; });
}

void end_tapping() {
  if (Call call; call) call->shut_down();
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
