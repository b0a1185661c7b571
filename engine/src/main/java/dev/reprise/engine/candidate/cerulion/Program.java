package dev.reprise.engine.candidate.cerulion;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.process.Programs;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.workspace.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code cerulion} executable, run in one workspace. */
final class Program {
  private static final String FILE_NAME = File.separatorChar == '\\' ? "cerulion.exe" : "cerulion";

  private final Path executable;
  private final Workspace workspace;
  private final RunControl control;

  private Program(Path executable, Workspace workspace, RunControl control) {
    this.executable = executable;
    this.workspace = workspace;
    this.control = control;
  }

  static Program find(String searchPath, Workspace workspace, RunControl control) {
    return Programs.find(FILE_NAME, workspace.root(), searchPath)
        .map(file -> new Program(file, workspace, control))
        .orElseThrow(
            () ->
                RepriseException.refused(
                    "the nodes in "
                        + workspace.root()
                        + " are Rust, which only Cerulion can run, and there is no `cerulion` on"
                        + " PATH. Install it, or compare two recordings with `reprise bag diff`"));
  }

  boolean helpLists(String option) throws IOException {
    Pattern entry = Pattern.compile("\\s*(-\\w, )?" + Pattern.quote(option) + "(?![\\w-])");
    AtomicBoolean listed = new AtomicBoolean();
    int status =
        call(
            List.of("bag", "play", "--help"),
            line -> listed.compareAndSet(false, entry.matcher(line).lookingAt()));
    return status == 0 && listed.get();
  }

  /**
   * @param output gets each line of both streams as it comes, on another thread
   * @return the exit status; 128 and the signal's number if one ended it
   */
  int call(List<String> arguments, Consumer<String> output) throws IOException {
    control.checkNotCancelled();
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.concat(Stream.of(executable.toString()), arguments.stream()).toList())
            .directory(workspace.root().toFile());
    builder.environment().put("NO_COLOR", "1");
    try (TetheredProcess child = new TetheredProcess(builder)) {
      return child.relayLines(output).await(control::checkNotCancelled);
    }
  }
}
