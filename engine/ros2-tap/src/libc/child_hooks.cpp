// `ros2 launch` waits for each of its children on a thread. Those children need the token, so the waits are
// scheduled.
#include <sys/wait.h>

#include "../core/process.hpp"
#include "blocking.hpp"

namespace reprise {
namespace {

// The child that has ended and is not reaped yet; 0 if there is none, and -1 if there will be none.
pid_t ended_child(pid_t wanted) {
  siginfo_t info{};
  int result = waitid(wanted > 0 ? P_PID : P_ALL, std::max(wanted, 0), &info, WEXITED | WNOHANG | WNOWAIT);
  return result == 0 ? info.si_pid : -1;
}

}  // namespace
}  // namespace reprise

using namespace reprise;

HOOK pid_t waitpid(pid_t wanted, int* status, int options) {
  Session* session = session_for(CALLER);
  if (session == nullptr || !session->hosts_processes()) return NEXT(waitpid)(wanted, status, options);
  if ((options & WNOHANG) == 0 && ended_child(wanted) == 0) {
    Blocker blocker{"a child process"};
    blocker.is_ready = [&] { return ended_child(wanted) != 0; };
    scheduler->block_on(&blocker, blocker);
  }
  Untapped untapped;
  pid_t child = ended_child(wanted);
  if (child <= 0) return child;
  std::string name = read_file("/proc/" + std::to_string(child) + "/comm");
  int ending = 0;
  child = NEXT(waitpid)(child, &ending, options);
  if (status != nullptr) *status = ending;
  session->child_ended(child, ending, name.substr(0, name.find('\n')));
  return child;
}
