// Writes the cause and the stack of a crash, an uncaught exception or a hang to the failure file.
// Nothing catches a node's exceptions, so the stack is still that of the throw, here and in a debugger.
#pragma once

#include <cxxabi.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>
#include <unwind.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>
#include <string_view>
#include <typeinfo>

namespace reprise::detail {

inline int failure_file = -1;

inline void report(std::string_view text) {
  if (::write(failure_file, text.data(), text.size()) < 0) ::_exit(1);
}

/// Writes a frame as MODULE+0xADDRESS, in which Reprise looks up the function and the line.
inline _Unwind_Reason_Code report_frame(_Unwind_Context* frame, void* frames_left) {
  int is_exact = 0;
  std::uintptr_t address = _Unwind_GetIPInfo(frame, &is_exact);
  // A return address is one past its call.
  if (is_exact == 0) address--;
  Dl_info module{};
  if (::dladdr(reinterpret_cast<void*>(address), &module) != 0 && module.dli_fname != nullptr) {
    // An ELF program of type 2 is not position independent, so its addresses are already its own.
    constexpr int kElfTypeOffset = 16;
    if (static_cast<const char*>(module.dli_fbase)[kElfTypeOffset] != 2) {
      address -= reinterpret_cast<std::uintptr_t>(module.dli_fbase);
    }
    char number[24];
    std::snprintf(number, sizeof number, "+0x%jx\n", static_cast<std::uintmax_t>(address));
    report(module.dli_fname);
    report(number);
  }
  return --*static_cast<int*>(frames_left) > 0 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

[[noreturn]] inline void report_stack_and_exit() {
  int frames_left = 48;
  _Unwind_Backtrace(report_frame, &frames_left);
  ::_exit(1);
}

inline void on_signal(int number) {
  report(number == SIGSEGV  ? "it crashed with SIGSEGV: an invalid memory access, or a stack overflow\n"
         : number == SIGBUS ? "it crashed with SIGBUS: an invalid memory access\n"
         : number == SIGFPE ? "it crashed with SIGFPE: an arithmetic error, such as an integer divided by 0\n"
         : number == SIGABRT ? "it aborted with SIGABRT, as a failed assertion does\n"
         : number == SIGUSR1
             ? ""
             : "it crashed on an illegal instruction, which undefined behaviour can compile to\n");
  report_stack_and_exit();
}

[[noreturn]] inline void on_terminate() {
  std::string reason =
      "it called std::terminate, as a std::thread does that is destroyed before it is joined";
  if (const std::type_info* type = abi::__cxa_current_exception_type()) {
    const char* name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
    reason = name != nullptr ? name : type->name();
    try {
      throw;
    } catch (const std::exception& error) {
      (reason += ": ") += error.what();
    } catch (const char* text) {
      (reason += ": ") += text;
    } catch (...) {
      reason += " was thrown";
    }
  }
  report(reason += '\n');
  report_stack_and_exit();
}

inline void report_failures() {
  failure_file = ::open(std::getenv("REPRISE_FAILURE_FILE"), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  std::set_terminate(on_terminate);
#ifdef __linux__
  // By default Ubuntu lets a debugger attach only to its own children.
  const char* attended = std::getenv("REPRISE_ATTENDED");
  if (attended != nullptr && *attended != '\0') ::prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
#endif
  // A terminal may send Ctrl+C to every process of the run, and Reprise decides what it means.
  ::signal(SIGINT, SIG_IGN);
  // A handler cannot run on a stack that has overflowed.
  static char handler_stack[1 << 17];
  stack_t stack{};
  stack.ss_sp = handler_stack;
  stack.ss_size = sizeof handler_stack;
  ::sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_ONSTACK;
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGUSR1}) {
    ::sigaction(number, &action, nullptr);
  }
}

}  // namespace reprise::detail
