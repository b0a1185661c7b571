#include "debugger.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "../libc/python.hpp"
#include "../threads/watchdog.hpp"

namespace reprise {
namespace {

bool is_traced() {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.rfind("TracerPid:", 0) == 0) return std::stol(line.substr(line.find(':') + 1)) != 0;
  }
  return false;
}

void announce_stop(Stop stop) {
  std::string file = std::string(std::getenv("REPRISE_RECORD_DELIVERIES")) + "/debuggee";
  std::ofstream(file + ".part") << getpid() << '\n' << gettid() << '\n' << static_cast<int>(stop) << '\n';
  std::rename((file + ".part").c_str(), file.c_str());
}

}  // namespace

size_t breakpoint_cue() {
  static const char* const index = std::getenv("REPRISE_TAP_BREAKPOINT");
  return index == nullptr ? SIZE_MAX : std::strtoull(index, nullptr, 10);
}

void await_debugger(Stop stop) {
  if (stop == Stop::None) return;
  Untapped untapped;
  is_debugged = true;
  // By default Ubuntu lets a debugger attach only to its own children.
  prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
  bool has_pdb = python::run_in_rclpy(
      "__import__('sys').path.append(__import__('os').environ['REPRISE_RECORD_DELIVERIES']);"
      "__import__('debug_rclpy').listen()");
  announce_stop(stop);
  if (has_pdb) {
    python::run_in_rclpy("__import__('debug_rclpy').stop(" + std::to_string(static_cast<int>(stop)) + ")");
    return;
  }
  std::string attached = std::string(std::getenv("REPRISE_RECORD_DELIVERIES")) + "/attached";
  while (!is_traced() && access(attached.c_str(), F_OK) != 0) real_sleep(50 * kMillisecond);
}

}  // namespace reprise
