package dev.reprise.app.cli;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.workspace.Scaffold;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.EditorProject;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description = "Make a workspace, with one graph and one node that run as they are.")
final class InitCommand implements Callable<ExitCode> {
  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "A new or existing folder. Default: this one.")
  Path folder = Path.of(".");

  @Override
  public ExitCode call() {
    Workspace workspace = Scaffold.workspace(folder);
    EditorProject.refresh(workspace);
    Terminal.say("Made a workspace in " + workspace.root() + ". Record a run, and verify it:");
    Terminal.say("  cd " + Shell.quote(workspace.root().toString()));
    Terminal.say("  reprise graph run main --fast --duration 5 --record base.mcap");
    Terminal.say("  reprise base.mcap --verify");
    return ExitCode.PASS;
  }
}
