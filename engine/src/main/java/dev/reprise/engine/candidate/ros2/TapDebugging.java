package dev.reprise.engine.candidate.ros2;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.debug.Breakpoint;
import dev.reprise.engine.base.debug.Debuggee;
import dev.reprise.engine.base.debug.NativeDebuggers;
import dev.reprise.engine.workspace.python.PythonClient;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Follows a tapped process to its breakpoint. The tap's debugger.hpp has the other side, and the
 * files that they share.
 */
public final class TapDebugging {
  private static final String GDB_SCRIPT = "debug_gdb.py";
  private static final String PDB_SCRIPT = "socket_pdb.py";

  private final Path folder;
  private final RunControl control;
  private boolean reached;
  private long awaitingPid;

  /**
   * @param folder the one to which the tap writes
   */
  public TapDebugging(ProcessBuilder command, Path folder, RunControl control) throws IOException {
    this.folder = folder;
    this.control = control;
    if (control.breakpoint() instanceof Breakpoint.AtEvent(long index)) {
      command.environment().put("REPRISE_TAP_BREAKPOINT", String.valueOf(index));
    }
    if (control.breakpoint() != null) {
      for (String script : List.of(GDB_SCRIPT, "debug_rclpy.py", "debug_stop.py")) {
        copy(TapDebugging.class.getResourceAsStream(script), script);
      }
      copy(PythonClient.class.getResourceAsStream(PythonClient.PDB_TERMINAL), PDB_SCRIPT);
    }
  }

  /** Whether a process has stopped at the breakpoint. The first time, the control is told. */
  public boolean poll() {
    Path file = folder.resolve("debuggee");
    if (!reached && control.breakpoint() != null && Files.exists(file)) {
      reached = true;
      Path socket = folder.resolve("pdb");
      try {
        awaitingPid = Long.parseLong(Files.readAllLines(file).getFirst());
        control.reachedBreakpoint(
            Files.exists(socket)
                ? new Debuggee.RosPython(socket.toString(), folder.resolve(PDB_SCRIPT).toString())
                : new Debuggee.RosProcess(awaitingPid, folder.resolve(GDB_SCRIPT).toString()));
      } catch (IOException failure) {
        throw RepriseException.cannot("read " + file, failure);
      }
    }
    if (awaitingPid != 0 && NativeDebuggers.isTraced(awaitingPid)) {
      awaitingPid = 0;
      noteAttached();
    }
    return reached;
  }

  /** A process cannot see a debugger that detaches without ever letting it run. */
  private void noteAttached() {
    try {
      Files.createFile(folder.resolve("attached"));
    } catch (IOException failure) {
      throw RepriseException.cannot("write to " + folder, failure);
    }
  }

  /** Whether the user has attached a debugger without {@code --debug}. It is too slow to poll. */
  public static boolean isAttachedToAnyProcess() {
    return NativeDebuggers.holdAnyOf(ProcessHandle.current());
  }

  private void copy(InputStream resource, String name) throws IOException {
    try (InputStream content = requireNonNull(resource, name)) {
      Files.copy(content, folder.resolve(name));
    }
  }
}
