package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.check.BagRun;
import dev.reprise.engine.runtime.link.RunPlan;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    sortOptions = false,
    customSynopsis = "reprise graph diff NAME --input BAG --base REV [OPTIONS]",
    description =
        "Run a graph on a plain bag at two revisions, and judge today's against the base's.")
final class GraphDiffCommand implements Callable<ExitCode>, Judging {
  @Parameters(paramLabel = "NAME", description = "The graph in graphs/NAME.yaml.")
  String name = "";

  @Option(
      names = "--input",
      required = true,
      paramLabel = "BAG",
      description = "Feeds the outside topics of both.")
  @Nullable Path input;

  @Mixin BaseOptions base = new BaseOptions();

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seeds the nodes' random numbers. Default: 0.")
  long seed;

  @Option(
      names = {"-u", "--duration"},
      paramLabel = "S",
      converter = SecondsConverter.class,
      description = "Run only the first S seconds.")
  long durationNs = RunPlan.UNLIMITED;

  @Option(
      names = "--record-out",
      paramLabel = "FILE",
      description = "Keep today's run here, and the base's beside it as NAME.base.mcap.")
  @Nullable Path recordOut;

  @Mixin JudgingOptions judging = new JudgingOptions();
  @Mixin ExactOption exact = new ExactOption();
  @Mixin WorkspaceOption workspace = new WorkspaceOption();
  @Mixin ReplayFlags replay = new ReplayFlags();

  @Override
  public JudgingOptions judgingOptions() {
    return judging;
  }

  @Override
  public ExitCode call() {
    if (!base.given()) {
      throw RepriseException.refused("`graph diff` needs --base REV, such as --base main");
    }
    Path bag = requireNonNull(input);
    return base.judge(
        bag,
        new BagRun.OfGraph(GraphCommand.graphName(name), seed),
        replay
            .options(workspace.folder, List.of(), durationNs)
            .withFiles(exact.toleranceFor(bag, judging.tolerance), recordOut),
        judging);
  }
}
