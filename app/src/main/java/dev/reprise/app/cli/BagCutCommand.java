package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.cut.Cut;
import dev.reprise.engine.runtime.link.RunPlan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "cut",
    sortOptions = false,
    description = {
      "Copy a range of time into a new recording, such as a small test from a long run.",
      "A graph's recording stays replay-grade, for which its nodes are run. A plain bag keeps its"
          + " latched topics."
    })
final class BagCutCommand implements Callable<ExitCode> {
  @Parameters(paramLabel = "BAG", description = "The recording, which is not changed.")
  @Nullable Path bag;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The new MCAP recording.")
  @Nullable Path output;

  @Option(
      names = "--start-offset",
      paramLabel = "S",
      converter = SecondsConverter.class,
      description = "Start S seconds into the recording. Default: 0.")
  long startOffsetNs;

  @Option(
      names = {"-u", "--duration"},
      paramLabel = "S",
      converter = SecondsConverter.class,
      description = "Keep S seconds. Default: all the rest.")
  long durationNs = RunPlan.UNLIMITED;

  @Option(
      names = "--plain",
      description = "Make a bag for `ros2 bag play`: all CDR, with no trace.")
  boolean plain;

  @Option(
      names = "--topics",
      split = ",",
      paramLabel = "TOPIC",
      description = "Make a plain bag of only these; * matches within a name and ** across names.")
  List<String> topics = new ArrayList<>();

  @Option(
      names = "--tolerance",
      paramLabel = "FILE",
      description =
          "How closely the nodes must reproduce the recording. Default: by its own"
              + " NAME.tolerance.yaml, else exactly.")
  @Nullable Path tolerance;

  @Mixin WorkspaceOption workspace = new WorkspaceOption();
  @Mixin NodeTimeoutOption nodeTimeout = new NodeTimeoutOption();

  @Override
  public ExitCode call() {
    Path source = requireNonNull(bag);
    Path target = requireNonNull(output);
    Cut.Result result =
        new Cut(source, target, startOffsetNs, durationNs, topics, plain)
            .run(
                CheckOptions.of(workspace.folder, tolerance)
                    .withNodeTimeout(nodeTimeout.timeoutNs()),
                Terminal.cancellableControl());
    result.warnings().forEach(warning -> Terminal.say("WARNING: " + warning));
    result.notes().forEach(note -> Terminal.say("NOTE: " + note));
    Terminal.say(result.describe() + ", in:");
    Terminal.data(target.toString());
    return ExitCode.PASS;
  }
}
