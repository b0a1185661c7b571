package dev.reprise.app.cli;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.live.attach.RunningGraph;
import dev.reprise.engine.workspace.Workspace;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "capture",
    description = "Have a running graph write its last seconds as a replay-grade recording.")
final class GraphCaptureCommand implements Callable<ExitCode> {
  @Parameters(
      arity = "0..1",
      paramLabel = "GRAPH",
      description = "Its name or process id, if several are running.")
  @Nullable String graph;

  @Override
  public ExitCode call() {
    try (RunningGraph running = RunningGraph.find(graph, Terminal::say)) {
      Path file = running.capture();
      Terminal.say(running.describe() + " captured to:");
      Terminal.data(Workspace.forDisplay(file).toString());
    }
    return ExitCode.PASS;
  }
}
