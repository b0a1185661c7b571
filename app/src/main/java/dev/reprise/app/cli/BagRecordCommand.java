package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.live.attach.AttachedRecording;
import dev.reprise.engine.live.attach.RunningGraph;
import dev.reprise.engine.runtime.link.Interrupts;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.mcap.container.mcap.Compression;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "record",
    sortOptions = false,
    description = "Join a graph that is running on this machine, and record it until Ctrl+C.")
final class BagRecordCommand implements Callable<ExitCode> {
  @Parameters(
      arity = "0..1",
      paramLabel = "GRAPH",
      description = "Its name or process id, if several are running.")
  @Nullable String graph;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The new recording.")
  @Nullable Path output;

  @Option(
      names = "--run",
      description = "Make it replay-grade, from a checkpoint on. Without this it has frames only.")
  boolean run;

  @Option(
      names = "--duration",
      paramLabel = "S",
      converter = SecondsConverter.class,
      description = "Stop after S seconds on the graph's clock.")
  long durationNs = RunPlan.UNLIMITED;

  @Option(
      names = "--topics",
      split = ",",
      paramLabel = "TOPIC",
      description = "Without --run: only these topics.")
  List<String> topics = new ArrayList<>();

  @Option(names = "--compression", paramLabel = "none|zstd|lz4", description = "Default: none.")
  Compression compression = Compression.NONE;

  @Override
  public ExitCode call() {
    if (run && !topics.isEmpty()) {
      throw RepriseException.refused(
          "a replay needs every topic, so --topics does not go with --run");
    }
    RunControl control = Terminal.control();
    try (RunningGraph running = RunningGraph.find(graph, Terminal::say)) {
      Interrupts.handle(control::stop, running::close);
      AttachedRecording.Result result =
          new AttachedRecording(requireNonNull(output), compression, run, topics, durationNs)
              .record(running, control);
      result.warnings().forEach(warning -> Terminal.say("WARNING: " + warning));
      Terminal.say("recorded " + result.frames() + " frame(s) to:");
      Terminal.data(output.toString());
      if (!result.losses().isEmpty()) {
        throw RepriseException.refused(String.join("; ", result.losses()));
      }
    }
    return ExitCode.PASS;
  }
}
