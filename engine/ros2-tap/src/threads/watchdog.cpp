#include "watchdog.hpp"

#include <sys/syscall.h>

#include <fstream>
#include <map>
#include <utility>

#include "../libc/blocking.hpp"

namespace reprise {
namespace {

// Counting beats, not elapsed time, keeps a debugger or a suspended laptop from looking like a hang.
constexpr int64_t kBeatNs = 50 * kMillisecond;
constexpr int64_t kLongestSystemCallNs = 3 * kSecond;

struct SystemCall {
  // -1 while the thread runs.
  long number = -1;
  // With its arguments, so that two calls in a row differ.
  std::string line;
};

SystemCall system_call_of(const Thread& thread) {
  SystemCall call;
  std::getline(std::ifstream("/proc/self/task/" + std::to_string(thread.tid) + "/syscall"), call.line);
  if (!call.line.empty() && std::isdigit(call.line[0]) != 0) call.number = std::stol(call.line);
  return call;
}

// Null for a call that ends by itself.
const char* endless_call(long number) {
  static const auto* names = new std::map<long, const char*>{{SYS_read, "read"},
                                                             {SYS_readv, "read"},
                                                             {SYS_recvfrom, "recv"},
                                                             {SYS_recvmsg, "recv"},
                                                             {SYS_accept, "accept"},
                                                             {SYS_accept4, "accept"},
                                                             {SYS_rt_sigtimedwait, "sigwait"},
                                                             {SYS_rt_sigsuspend, "sigsuspend"},
                                                             {SYS_msgrcv, "msgrcv"},
                                                             {SYS_mq_timedreceive, "mq_receive"}};
  auto name = names->find(number);
  return name == names->end() ? nullptr : name->second;
}

std::string reason_for(const Thread& holder, const SystemCall& call) {
  std::string where = " in thread " + std::to_string(holder.id);
  if (call.number >= 0 && has_running_child()) return "a long wait for a child process" + where;
  if (const char* name = endless_call(call.number)) return std::string("a blocking ") + name + where;
  if (call.number == SYS_futex) return "a barrier, file lock or other wait that cannot be scheduled" + where;
  if (call.number >= 0) return "a blocking system call (number " + std::to_string(call.number) + ")" + where;
  bool is_starving_another = Threads::find([](Thread& thread) {
    const Blocker* blocker = thread.blocker;
    return thread.is_runnable || (blocker != nullptr && blocker->sleep_ns > 0);
  });
  return is_starving_another
             ? "code that runs past --node-timeout without waiting, such as a loop that spins on an atomic," +
                   where
             : "";
}

void watch(void* argument) {
  Watched& watched = *static_cast<Watched*>(argument);
  int64_t still_ns = 0;
  int64_t in_call_ns = 0;
  SystemCall last;
  for (uint64_t seen = 0; watched.is_watched() && !is_debugged; real_sleep(kBeatNs)) {
    uint64_t rests = scheduler->rests();
    still_ns = std::exchange(seen, rests) == rests && !watched.is_paused() ? still_ns + kBeatNs : 0;
    const Thread* holder = scheduler->holder();
    SystemCall call = still_ns == 0 || holder == nullptr ? SystemCall{} : system_call_of(*holder);
    in_call_ns = std::exchange(last, call).line == call.line ? in_call_ns + kBeatNs : 0;
    bool is_blocked =
        in_call_ns >= kLongestSystemCallNs && endless_call(call.number) != nullptr && !has_running_child();
    if (holder != nullptr && (is_blocked || still_ns >= watched.patience_ns()))
      watched.on_stall(holder->id, reason_for(*holder, call));
  }
}

}  // namespace

void start_watchdog(Watched& watched) { start_own_thread(watch, &watched); }

}  // namespace reprise
