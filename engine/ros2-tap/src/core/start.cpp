#include "start.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "feeder.hpp"
#include "replayer.hpp"

namespace reprise {
namespace {

constexpr char kRecord[] = "REPRISE_RECORD_DELIVERIES";
constexpr char kReplay[] = "REPRISE_REPLAY_DELIVERIES";
constexpr char kTurnMs[] = "REPRISE_TURN_MS";
// Reprise alone sets the rest.
constexpr char kCommand[] = "REPRISE_COMMAND";
constexpr char kReplayScript[] = "REPRISE_TAP_REPLAY";
constexpr char kFeedScript[] = "REPRISE_TAP_FEED";
constexpr char kTimeoutNs[] = "REPRISE_TAP_TIMEOUT_NS";
constexpr int kDefaultTurnMs = 5;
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

void start_watchdog(Replayer* replayer) {
  // The process's signals are for its own threads.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  std::thread(&Replayer::watch, replayer).detach();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace

bool is_tap_wanted() { return !variable(kRecord).empty() || !variable(kReplay).empty(); }

Session* start_session(const Process& process, Host host) {
  if (!is_tap_wanted() || process.is_ros_tool()) return nullptr;
  if (!variable(kReplay).empty()) {
    if (!variable(kRecord).empty())
      refuse_to_start(std::string("set either ") + kRecord + " or " + kReplay + ", not both.");
    hand_over(variable(kReplay));
  }

  auto log =
      std::make_unique<LogFile>(variable(kRecord), process.executable + "-" + std::to_string(getpid()));
  std::chrono::nanoseconds timeout(std::atoll(variable(kTimeoutNs).c_str()));
  try {
    if (std::string script = variable(kReplayScript); !script.empty()) {
      auto* replayer = new Replayer(std::move(log), std::move(host), load_script(script), timeout);
      replayer->start(process);
      start_watchdog(replayer);
      return replayer;
    }
    std::string script = variable(kFeedScript);
    std::chrono::milliseconds turn(variable(kTurnMs).empty() ? kDefaultTurnMs
                                                             : std::atoi(variable(kTurnMs).c_str()));
    Recorder* recorder = script.empty()
                             ? new Recorder(std::move(log), std::move(host), turn)
                             : new Feeder(std::move(log), std::move(host), load_script(script), timeout / 4);
    recorder->start(process);
    return recorder;
  } catch (const std::exception& failure) {
    refuse_to_start(std::string("the tap cannot start: ") + failure.what());
  }
}

}  // namespace reprise
