package dev.reprise.engine.check.debug;

import static dev.reprise.engine.base.debug.Debuggee.HOST;

import dev.reprise.engine.base.debug.Debuggee;
import dev.reprise.engine.base.text.Shell;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to attach to a node that waits.
 *
 * @param command for a shell
 * @param notes for IDEs, and whatever else is worth knowing
 */
public record AttachHelp(Fire fire, Debuggee debuggee, String command, List<String> notes) {
  /**
   * @param sources the folder of a Java node's sources, if that is known
   */
  static AttachHelp of(Fire fire, Debuggee debuggee, @Nullable String sources) {
    List<String> notes = new ArrayList<>();
    List<String> command = new ArrayList<>();
    switch (debuggee) {
      case Debuggee.Jvm(int port) -> {
        command.addAll(List.of("jdb", "-attach", HOST + ":" + port));
        command.addAll(sources == null ? List.of() : List.of("-sourcepath", sources));
        notes.add(
            "VS Code:   {\"type\": \"java\", \"request\": \"attach\", \"name\": \"Reprise\", \"hostName\": \"%s\", \"port\": %s}"
                .formatted(HOST, port));
        notes.add(
            "IntelliJ:  put a breakpoint in tick, then run Remote JVM Debug on %s, port %s"
                .formatted(HOST, port));
      }
      case Debuggee.Python(int pdbPort, int debugpyPort, String terminal) -> {
        command.addAll(List.of("python3", "-I", terminal, HOST + ":" + pdbPort));
        notes.add(
            debugpyPort == 0
                ? "IDE:       install debugpy for the node's interpreter."
                : "VS Code:   {\"type\": \"debugpy\", \"request\": \"attach\", \"name\": \"Reprise\", \"connect\": {\"host\": \"%s\", \"port\": %s}}"
                    .formatted(HOST, debugpyPort));
      }
      case Debuggee.Program(long pid) -> {
        command.addAll(
            List.of("gdb", "-p", String.valueOf(pid), "-ex", "tbreak tick", "-ex", "continue"));
        notes.add("IDE:       put a breakpoint in tick, then attach to process " + pid);
        notes.add("If variables are optimised out, run again with CMAKE_BUILD_TYPE=Debug.");
      }
      case Debuggee.RosProcess(long pid, String script) -> {
        command.addAll(List.of("gdb", "-p", String.valueOf(pid), "-x", script));
        notes.add("IDE:       put a breakpoint in the callback, then attach to process " + pid);
        notes.add(
            "The node needs debug information: colcon build --cmake-args -DCMAKE_BUILD_TYPE=Debug");
      }
      case Debuggee.RosPython(String socket, String terminal) -> {
        command.addAll(List.of("python3", "-I", terminal, socket));
      }
    }
    return new AttachHelp(fire, debuggee, Shell.command(command), List.copyOf(notes));
  }

  private boolean usesPdb() {
    return debuggee instanceof Debuggee.Python || debuggee instanceof Debuggee.RosPython;
  }

  public String headline() {
    return "Stopped in " + fire.describe() + ". It waits for a debugger, with no timeout.";
  }

  /** Those that follow the headline. */
  public List<String> lines() {
    List<String> lines =
        new ArrayList<>(List.of((usesPdb() ? "pdb:       " : "Terminal:  ") + command));
    lines.addAll(notes);
    return lines;
  }
}
