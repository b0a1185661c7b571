package dev.reprise.app.cli;

import dev.reprise.app.demo.Demo;
import dev.reprise.app.session.WindowRequest;
import dev.reprise.app.terminal.Terminal;
import dev.reprise.app.window.Window;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.CheckResult;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Record an example, change its controller, and show the divergence.")
final class DemoCommand implements Callable<ExitCode> {
  @Option(names = "--no-window", description = "End with the verdict, and open no window.")
  boolean noWindow;

  @Override
  public ExitCode call() {
    Demo demo = Demo.inScratchFolder();
    RunControl control = Terminal.control();
    Terminal.say("1. Recording 8 s of the obstacle_avoidance example in " + demo.workspace());
    demo.record(control);
    Terminal.say("");
    Terminal.say("2. Verifying the recording against the same code");
    verify(demo, control, ExitCode.PASS);
    Terminal.say("");
    Terminal.say("3. Changing the controller's speed from 0.3 to 0.25, and verifying again");
    demo.changeController();
    verify(demo, control, ExitCode.DATA_DIVERGED);
    Terminal.say("");
    String command =
        "reprise "
            + Shell.quote(demo.recording().toString())
            + " --workspace "
            + Shell.quote(demo.workspace().toString());
    if (!Window.isInstalled()) {
      Terminal.say("This headless package has no window. With a desktop package: " + command);
    } else if (noWindow) {
      Terminal.say("To see it in the window: " + command);
    } else if (Window.hasDisplay()) {
      Terminal.say("4. Opening the window on the divergence: " + command);
      Window.open(new WindowRequest(demo.recording(), demo.workspace(), true));
    } else {
      Terminal.say(
          "There is no display, so the window stays closed. Where there is one: " + command);
    }
    return ExitCode.PASS;
  }

  private static void verify(Demo demo, RunControl control, ExitCode expected) {
    CheckResult result =
        Check.of(demo.recording(), CheckOptions.of(demo.workspace(), null)).run(control);
    if (!result.error().isEmpty()) {
      throw new RepriseException(result.exitCode(), result.error());
    }
    result.lines().forEach(Terminal::say);
    Terminal.say("(exit code " + result.exitCode().code() + ")");
    if (result.exitCode() != expected) {
      throw new RepriseException(
          ExitCode.INTERNAL_ERROR,
          "the demo should have given exit code " + expected.code() + " here");
    }
  }
}
