// Stopping at a breakpoint of `reprise --debug`. The folder of the run has Reprise's scripts for gdb and for
// pdb, and gets the file `debuggee`: a line each for the process id, the thread id and the kind of stop.
// Reprise adds the file `attached` once it has seen a debugger.
#pragma once

#include <cstddef>

namespace reprise {

// Where the node's own code is from here.
enum class Stop {
  None,
  // In the callback that comes next.
  Callback,
  // Further up the stack.
  Publish,
  // Where the thread returns to.
  WakeUp,
};

// The index of the replayed log's event at which to stop, or SIZE_MAX.
size_t breakpoint_cue();

// Returns once a debugger is attached. From then on, nothing counts as a hang.
void await_debugger(Stop stop);

}  // namespace reprise
