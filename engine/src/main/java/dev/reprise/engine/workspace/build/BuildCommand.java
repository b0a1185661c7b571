package dev.reprise.engine.workspace.build;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.process.Programs;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.base.text.OutputTail;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs a build tool in a node's folder.
 *
 * @param environment set on top of what the tool inherits
 */
record BuildCommand(
    NodeSettings node, Map<String, String> environment, TypeCatalog types, RunControl control) {
  /** With which CMake's Makefiles repeat that a compiler has failed, once for each level. */
  private static final Pattern MAKE_ECHO =
      Pattern.compile(
          "g?make(\\[\\d+])?: \\*\\*\\* (\\[.*] Error \\d+|Waiting for unfinished jobs.*)");

  private static final Pattern WARNING = Pattern.compile(":\\d+: warning: ");

  BuildCommand with(String variable, String value) {
    Map<String, String> more = new HashMap<>(environment);
    more.put(variable, value);
    return new BuildCommand(node, more, types, control);
  }

  /**
   * Logs the compiler's warnings.
   *
   * @throws RepriseException with the tool's own output if it fails
   */
  void run(List<String> command) throws IOException {
    if (File.separatorChar != '/') {
      throw BuildFailures.of(node, "its build runs on Linux and macOS only. On Windows, use WSL");
    }
    String name = command.getFirst();
    if (Programs.find(name, node.folder()).isEmpty()) {
      throw BuildFailures.of(
          node,
          name.contains(" ")
              ? "there is no program `%s`. A list under `build:` in %s is one program and its arguments. Write several commands as text, joined by &&"
                  .formatted(name, node.fileForDisplay())
              : name.contains("/")
                  ? node.folder().resolve(name).normalize() + " is not an executable file"
                  : "there is no `" + name + "` on PATH. Install it");
    }
    ProcessBuilder builder = new ProcessBuilder(command).directory(node.folder().toFile());
    builder.environment().putAll(environment);
    Output output = new Output();
    int status;
    try (TetheredProcess tool = new TetheredProcess(builder)) {
      status = tool.relayLines(output).await(control::checkNotCancelled);
    }
    List<String> lines =
        output
            .lines()
            .filter(line -> !(node.isCmakeProject() && MAKE_ECHO.matcher(line).matches()))
            .map(this::withPathsFromHere)
            .toList();
    if (status != 0) {
      String printed = String.join("\n", lines);
      throw BuildFailures.ofCompiler(
          node,
          lines.isEmpty()
              ? "its build ended with status " + status + ", and printed nothing"
              : MissingTypes.explain(printed, types) + printed);
    }
    lines.stream().filter(WARNING.asPredicate()).forEach(control::log);
  }

  /** So that a terminal, the window and a pull request's page can each find the file. */
  private String withPathsFromHere(String line) {
    String first = line.split(":", 2)[0];
    if (line.startsWith(":", first.length()) && !first.isEmpty() && !first.contains("\0")) {
      File file =
          new File(first).isAbsolute() ? new File(first) : new File(node.folder().toFile(), first);
      if (file.isFile()) {
        Path shown = Workspace.forDisplay(file.toPath().normalize());
        return shown + line.substring(first.length());
      }
    }
    return line;
  }

  /** Keeps both ends: a compiler's first error explains the rest, and other tools sum up last. */
  private static final class Output implements Consumer<String> {
    private static final int FIRST_LINES = 100;
    private static final int MAX_LINE_CHARS = 1000;

    private final List<String> first = new ArrayList<>();
    private final OutputTail last = new OutputTail();

    @Override
    public synchronized void accept(String line) {
      if (first.size() < FIRST_LINES) {
        first.add(Printable.cut(line, MAX_LINE_CHARS));
      } else {
        last.accept(line);
      }
    }

    synchronized Stream<String> lines() {
      return Stream.concat(List.copyOf(first).stream(), last.lines().stream());
    }
  }
}
