package dev.reprise.app.cli;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.live.foxglove.RemoteInput;
import dev.reprise.engine.live.foxglove.Server;
import dev.reprise.engine.runtime.GraphRun;
import dev.reprise.engine.runtime.link.Interrupts;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.mcap.Compression;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Run a graph until Ctrl+C, the end of --duration or the end of --input.")
final class GraphRunCommand implements Callable<ExitCode> {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss", Locale.ROOT);

  @Parameters(paramLabel = "NAME", description = "The graph in graphs/NAME.yaml.")
  String name = "";

  @Option(
      names = "--record",
      arity = "0..1",
      paramLabel = "FILE",
      description =
          "Record the run. Without FILE, to recordings/NAME_TIMESTAMP.mcap in the workspace.")
  @Nullable String record;

  @Option(
      names = "--duration",
      paramLabel = "S",
      converter = SecondsConverter.class,
      description = "Stop after S seconds on the graph's clock.")
  long durationNs = RunPlan.UNLIMITED;

  @Option(names = "--fast", description = "Follow a virtual clock, as fast as the nodes go.")
  boolean fast;

  @Option(
      names = "--input",
      paramLabel = "BAG|URL",
      description =
          "Feed outside topics from this recording, on its clock, which implies --fast; or live,"
              + " from a server such as ws://robot:8765.")
  @Nullable String input;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seeds the nodes' random numbers. Default: 0.")
  long seed;

  @Option(
      names = "--compression",
      paramLabel = "none|zstd|lz4",
      description = "For --record. Default: none.")
  Compression compression = Compression.NONE;

  @Option(
      names = "--release",
      description = "Accepted for Cerulion's scripts; nodes have only one kind of build.")
  boolean release;

  @Option(
      names = "--network",
      paramLabel = "off",
      description = "Accepted for Cerulion's scripts; nodes talk over no network.")
  String network = "off";

  /** For --base: the topics that today's graph reads, which this revision's may not. */
  @Option(names = "--keep-topic", hidden = true)
  List<String> keptTopics = new ArrayList<>();

  @Mixin ParamOption params = new ParamOption();
  @Mixin LiveOptions live = new LiveOptions();
  @Mixin FlashbackOptions flashback = new FlashbackOptions();
  @Mixin WorkspaceOption workspace = new WorkspaceOption();
  @Mixin NodeTimeoutOption nodeTimeout = new NodeTimeoutOption();

  @Override
  public ExitCode call() {
    if (!network.equals("off")) {
      throw RepriseException.refused(
          "--network can only be `off`: a graph runs in one process, with no network");
    }
    Workspace chosen = workspace.resolve();
    String graph = GraphCommand.graphName(name);
    Path target = target(chosen, graph);
    if (target != null) {
      params.warnOfRecording();
    }
    RunControl control = Terminal.control();
    Interrupts.handle(control::stop, () -> Terminal.abandon(control::cancel));
    Path bag = LiveOptions.bag(input);
    try (RemoteInput remote = live.remoteInput(input, fast, control);
        Server server = live.server(graph, !fast && bag == null)) {
      report(
          new GraphRun(
                  chosen,
                  graph,
                  fast,
                  bag,
                  target,
                  compression,
                  seed,
                  durationNs,
                  nodeTimeout.timeoutNs(),
                  params.overrides(),
                  keptTopics)
              .run(
                  control,
                  flashback.extensions(control, LiveOptions.listeners(server, remote), remote)),
          graph,
          target);
      if (remote != null) {
        remote.reportEnding();
      }
      flashback.requireCapturesWritten();
    }
    return ExitCode.PASS;
  }

  private static void report(GraphRun.Result result, String graph, @Nullable Path target) {
    result.warnings().forEach(warning -> Terminal.say("WARNING: " + warning));
    Terminal.say(
        "graph '"
            + graph
            + "' ran "
            + result.steps()
            + " step(s) and carried "
            + result.frames()
            + " frame(s)"
            + (result.recorded() ? "; recorded to:" : ""));
    if (result.recorded()) {
      Terminal.data(String.valueOf(target));
    }
    if (result.failure() != null) {
      throw new RepriseException(ExitCode.NODE_FAILED, result.failure().describe());
    }
    if (result.recorded() && result.steps() == 0) {
      throw RepriseException.refused(
          "the run ended before its first step, so its recording cannot be verified. Run for"
              + " longer, and check that the graph's inputs arrive");
    }
  }

  private @Nullable Path target(Workspace chosen, String graph) {
    if (record == null || !record.isEmpty()) {
      return record == null ? null : Path.of(record);
    }
    String stem = graph + "_" + STAMP.format(LocalDateTime.now(ZoneId.systemDefault()));
    return OutputFiles.unused(Workspace.forDisplay(chosen.root().resolve("recordings")), stem);
  }
}
