package dev.reprise.app.cli;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.debug.AttachHelp;
import dev.reprise.engine.check.debug.Debugging;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --debug}, for every command that replays one baseline. */
final class DebugOptions {
  @Option(
      names = "--debug",
      description = "Stop inside the node at the fire that diverged, and wait for a debugger.")
  boolean wanted;

  @Option(names = "--step", paramLabel = "N", description = "With --debug: stop at this step.")
  @Nullable Long step;

  @Option(names = "--node", paramLabel = "ID", description = "With --debug: stop in this node.")
  @Nullable String node;

  @Option(
      names = "--debug-port",
      paramLabel = "PORT",
      description = "With --debug: where a Java or Python node listens. Default: a free port.")
  @Nullable Integer port;

  /** Whether to debug. It refuses the other options without {@code --debug}. */
  boolean isWanted() {
    if (!wanted && (step != null || node != null || port != null)) {
      throw RepriseException.refused("--step, --node and --debug-port need --debug");
    }
    return wanted;
  }

  /** Exits with 0 only if an ordinary replay passed, and no debugger came into it. */
  ExitCode run(CheckOptions options, JudgingOptions judging, Function<CheckOptions, Check> check) {
    if (judging.anyReport() || options.recordOut() != null || options.replays() > 1) {
      throw RepriseException.refused(
          "--debug gives no verdict and keeps no replay, so it takes no report, --record-out or"
              + " --repeat");
    }
    if (step != null && step < 0) {
      throw RepriseException.refused("--step must be 0 or more");
    }
    Debugging debugging =
        new Debugging(
            check.apply(options),
            port == null ? 0 : port,
            Terminal.cancellableControl(),
            DebugOptions::explain);
    if (step != null) {
      debugging.atStep(step, node);
    } else if (!debugging.atFault(node)) {
      Terminal.say("The replay passes, so there is nothing to debug. --step N stops in any fire.");
      return ExitCode.PASS;
    }
    Terminal.say("The replay has ended. A debugged run gives no verdict, so the exit code is 2.");
    return ExitCode.REFUSED;
  }

  private static void explain(AttachHelp help) {
    Terminal.say(help.headline());
    help.lines().forEach(line -> Terminal.say("  " + line));
    Terminal.say("Ctrl+C ends the replay.");
  }
}
