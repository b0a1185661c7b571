#include "start.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

#include "../libc/python.hpp"
#include "feeder.hpp"
#include "launch_list.hpp"
#include "member.hpp"
#include "recorder.hpp"
#include "replayer.hpp"
#include "sandbox.hpp"

namespace reprise {
namespace {

constexpr char kRecord[] = "REPRISE_RECORD_DELIVERIES";
constexpr char kReplay[] = "REPRISE_REPLAY_DELIVERIES";

// Reprise alone sets the rest.
constexpr char kCommand[] = "REPRISE_COMMAND";
constexpr char kReplayScript[] = "REPRISE_TAP_REPLAY";
constexpr char kFeedScript[] = "REPRISE_TAP_FEED";
constexpr char kTimeoutNs[] = "REPRISE_TAP_TIMEOUT_NS";
// The executable that a script is for.
constexpr char kTarget[] = "REPRISE_TAP_TARGET";
// Asks for the sandbox, and has a line for each thing to let through: "network", or a device's path.
constexpr char kSandbox[] = "REPRISE_TAP_SANDBOX";
// Where the processes of a launch join it.
constexpr char kCoordinator[] = "REPRISE_TAP_COORDINATOR";
// The executables that a launch leaves out, one on each line.
constexpr char kSkipped[] = "REPRISE_TAP_SKIPPED";
constexpr int kRefused = 2;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

[[noreturn]] void refuse_to_start(const std::string& why) {
  std::fprintf(stderr, "reprise: %s\n", why.c_str());
  _exit(kRefused);
}

// Reprise takes this process's place, starts it again as its child, and exits with the verdict's code.
[[noreturn]] void hand_over(const std::string& log) {
  std::string command = variable(kCommand);
  if (command.empty())
    refuse_to_start(std::string(kReplay) + " needs the variables that `reprise ros2 env` prints.");
  std::vector<std::string> words = {"sh",   "-c",  "exec " + command + " \"$@\"", "sh",
                                    "ros2", "run", "--replay-deliveries=" + log,  "--command-line",
                                    "--"};
  for (const std::string& word : own_command_line()) words.push_back(word);
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  unsetenv(kReplay);
  execv("/bin/sh", arguments.data());
  refuse_to_start(std::string("cannot start Reprise: ") + std::strerror(errno));
}

std::vector<std::string> lines_of(const char* name) {
  std::vector<std::string> lines;
  std::istringstream text(variable(name));
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

// Of equal times, the earlier script's come first.
std::vector<Cue> load_scripts(const char* name) {
  std::vector<Cue> cues;
  for (const std::string& path : lines_of(name)) {
    std::vector<Cue> more = load_script(path);
    auto middle = cues.insert(cues.end(), more.begin(), more.end());
    std::inplace_merge(cues.begin(), middle, cues.end(),
                       [](const Cue& one, const Cue& other) { return one.time_ns < other.time_ns; });
  }
  return cues;
}

bool has_script() { return !variable(kReplayScript).empty() || !variable(kFeedScript).empty(); }

bool is_launched() { return !variable(kCoordinator).empty(); }

// Any other program, such as a shell, runs freely unless it initialises ROS.
bool joins_at_load(const Process& process) {
  std::vector<std::string> skipped = lines_of(kSkipped);
  return process.is_launch() || !process.package.empty() ||
         std::count(skipped.begin(), skipped.end(), process.executable) > 0;
}

// The calling thread becomes thread 0.
void start_session(const Process& process) {
  Threads::clear();
  this_thread = Threads::add();
  this_thread->id = 0;
  this_thread->tid = gettid();
  this_thread->handle = pthread_self();
  int64_t timeout_ns = std::atoll(variable(kTimeoutNs).c_str());
  try {
    if (is_launched()) {
      current_session = Member::join(variable(kCoordinator), process);
    } else if (!variable(kReplayScript).empty()) {
      current_session = new Replayer(Order(load_scripts(kReplayScript)), timeout_ns);
    } else if (has_script()) {
      current_session = new Feeder(load_scripts(kFeedScript), timeout_ns);
    } else {
      current_session = new Recorder;
    }
  } catch (const std::exception& failure) {
    refuse_to_start(std::string("the tap cannot start: ") + failure.what());
  }
  pthread_atfork(nullptr, nullptr, [] {
    current_session = nullptr;
    scheduler = nullptr;
    this_thread = nullptr;
  });
}

void sandbox_if_asked() {
  if (std::getenv(kSandbox) == nullptr) return;
  std::vector<std::string> allowed = lines_of(kSandbox);
  unsetenv(kSandbox);
  bool keeps_network = std::count(allowed.begin(), allowed.end(), "network") > 0;
  std::string open = enter_sandbox(keeps_network, allowed);
  if (open.empty()) return;
  if (std::string bus = reachable_bus(keeps_network, allowed); !bus.empty()) {
    std::ofstream(variable(kRecord) + "/refusal") << bus;
    _exit(kRefused);
  }
  std::fprintf(stderr, "reprise: WARNING: this system allows no namespaces, so the process can reach %s.\n",
               open.c_str());
}

// A session starts here, so that it has what a program draws and reads before it initialises ROS.
// A script is not for the shells and tools on the way to its process.
const bool kIsLoaded = [] {
  if (variable(kRecord).empty() || !variable(kReplay).empty()) return true;
  Untapped untapped;
  sandbox_if_asked();
  Process process = Process::of(own_command_line());
  if (is_launched()) {
    python::prepare();
    if (joins_at_load(process)) start_session(process);
    return true;
  }
  if (process.is_launch()) start_launch_list(process);
  if (process.executable == "xacro") join_launch_list();
  if (process.is_ros_tool()) return true;
  python::prepare();
  // Every other program that inherits the tap is left alone, unless it loads ROS after all.
  bool may_be_node = process.is_python || dlsym(RTLD_DEFAULT, "rcl_get_zero_initialized_context") != nullptr;
  if (has_script() ? process.executable == variable(kTarget) : may_be_node) start_session(process);
  return true;
}();

}  // namespace

bool is_tap_wanted() { return !variable(kRecord).empty() || !variable(kReplay).empty(); }

bool begin_session(const Process& process) {
  if (!is_tap_wanted() || (process.is_ros_tool() && !is_launched())) return false;
  if (!variable(kReplay).empty()) {
    if (!variable(kRecord).empty())
      refuse_to_start(std::string("set either ") + kRecord + " or " + kReplay + ", not both.");
    hand_over(variable(kReplay));
  }
  if (current_session == nullptr) start_session(process);
  current_session.load()->begin(process, variable(kRecord));
  return true;
}

}  // namespace reprise
