package dev.reprise.engine.check;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.OutputTail;
import dev.reprise.engine.candidate.cerulion.CerulionRun;
import dev.reprise.engine.candidate.graph.FinishedReplay;
import dev.reprise.engine.candidate.graph.Resim;
import dev.reprise.engine.candidate.graph.StoredReplay;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.candidate.ros2.LaunchFile;
import dev.reprise.engine.candidate.ros2.ProcessCommand;
import dev.reprise.engine.candidate.ros2.ProcessReplay;
import dev.reprise.engine.candidate.ros2.launch.LaunchRecord;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.format.TextReport;
import dev.reprise.engine.runtime.NodeJvms;
import dev.reprise.mcap.container.Recording;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A baseline, a source of candidate frames, and the options to judge them by. The command line,
 * suites and the window all go through it. Making one runs no code.
 */
public abstract sealed class Check
    permits BaseCheck,
        RecordingCheck,
        GraphCheck,
        DiffCheck,
        ProcessCheck,
        LaunchCheck,
        CerulionCheck {
  final Path baseline;
  final CheckOptions options;
  @Nullable NodeJvms sharedJvms;
  @Nullable Consumer<FinishedReplay> suite;

  Check(Path baseline, CheckOptions options) {
    this.baseline = baseline;
    this.options = options;
  }

  /** Today's code against a baseline, replayed by whichever program can run that code. */
  public static Check of(Path baseline, CheckOptions options) {
    return choose(baseline, DeliveryLog.isAt(baseline), LaunchRecord.isAt(baseline), options);
  }

  /** The same for a baseline that is open already. */
  public static Check of(Recording baseline, CheckOptions options) {
    return choose(baseline.path(), DeliveryLog.is(baseline), LaunchRecord.isIn(baseline), options);
  }

  /** A delivery log, replayed to a process that the user named. */
  public static Check of(Path log, ProcessCommand command, CheckOptions options) {
    return new ProcessCheck(log, command, options);
  }

  /**
   * The recording of a launch.
   *
   * @param launch null for the one that it names
   */
  public static LaunchCheck ofLaunch(
      Path baseline, @Nullable LaunchFile launch, CheckOptions options) {
    return new LaunchCheck(baseline, launch, options);
  }

  public static Check of(DiffRequest pair, CheckOptions options) {
    return new DiffCheck(pair, options);
  }

  /** One recording, judged by the tolerance file's checks alone. */
  public static Check ofRecording(Path recording, CheckOptions options) {
    return new RecordingCheck(recording, options);
  }

  private static Check choose(
      Path baseline, boolean isDeliveryLog, boolean isLaunch, CheckOptions options) {
    if (isLaunch) {
      return new LaunchCheck(baseline, null, options);
    }
    if (isDeliveryLog) {
      return new ProcessCheck(baseline, ProcessCommand.RECORDED, options);
    }
    return options.findWorkspace().filter(CerulionRun::handles).isPresent()
        ? new CerulionCheck(baseline, options)
        : new GraphCheck(baseline, options);
  }

  /**
   * Compares a replay that was kept, and runs no code. The files say what kind it is, whatever the
   * workspace holds today.
   *
   * @param bounded whether {@code --duration} limited the replay
   */
  public static CachedComparison compareStored(
      Recording baseline,
      Path replayed,
      boolean bounded,
      CheckOptions options,
      RunControl control) {
    Path path = baseline.path();
    Function<RunControl, ComparisonSource> open;
    if (DeliveryLog.is(baseline)) {
      open = each -> ProcessReplay.stored(path, replayed, each);
    } else if (StoredReplay.isAt(replayed)) {
      open = each -> StoredReplay.open(path, replayed, bounded, each);
    } else {
      open = each -> new CerulionCheck(path, options).reopen(replayed, each);
    }
    return CachedComparison.of(open.apply(control), _ -> {}, open);
  }

  /** Lets a graph's replay take a JVM that is waiting, and leave its own for the next check. */
  public final Check sharing(NodeJvms jvms) {
    sharedJvms = jvms;
    return this;
  }

  /** Tells a suite what each replay of a graph ran; see {@link Resim#reportingTo}. */
  public final Check reportingTo(Consumer<FinishedReplay> listener) {
    suite = listener;
    return this;
  }

  /** Starts a shared JVM for a graph's nodes, unless one is waiting, and returns at once. */
  public void prepare() {}

  /** Returns errors as a result too. Throws only when cancelled. */
  public final CheckResult run(RunControl outer) {
    OutputTail output = new OutputTail();
    RunControl control = outer.branch(output);
    try {
      return result(control, output);
    } catch (RuntimeException | OutOfMemoryError failure) {
      return CheckResult.ofFailure(failure, provenance(output.lines()));
    }
  }

  /** As {@link #run}, and a delivery log also gets its verdict beside it. */
  public CheckResult runWithVerdictFile(RunControl control) {
    return run(control);
  }

  /** Runs the code, logs what it did, and fails only if the code does. */
  public ExitCode runWithoutVerdict(RunControl control) {
    Verdict verdict = verdict(control);
    TextReport.linesWithoutVerdict(verdict).forEach(control::log);
    return verdict.subject().nodeFailures().isEmpty() ? ExitCode.PASS : ExitCode.NODE_FAILED;
  }

  /**
   * Replays once. Unlike {@link #run}, it throws errors.
   *
   * @param replayFile an unused path at which to keep the replay, if anywhere
   */
  public final Verdict judge(@Nullable Path replayFile, RunControl control) {
    return judgeOnce(replayFile, control);
  }

  public final Path baseline() {
    return baseline;
  }

  /** Replays {@link CheckOptions#replays} times, and compares the replays with each other too. */
  public final Determinism repeat(RunControl control) {
    Determinism.ReplayPair pair =
        switch (this) {
          case GraphCheck _, LaunchCheck _ -> StoredReplay::between;
          case ProcessCheck _ -> ProcessReplay::stored;
          case BaseCheck base -> base.replayPair();
          case DiffCheck _ ->
              throw RepriseException.refused(
                  "comparing two recordings replays nothing, so it has no --repeat");
          case RecordingCheck _ ->
              throw RepriseException.refused(
                  "checking a recording replays nothing, so it has no --repeat");
          case CerulionCheck _ -> throw CerulionCheck.cannot("--repeat");
        };
    return Determinism.of(file -> judgeOnce(file, control), pair, options, control);
  }

  /**
   * Writes what today's code gives on the baseline's inputs, as a new baseline.
   *
   * @return how it differs from the old one
   * @throws RepriseException if none was written
   */
  public final Verdict accept(Path newBaseline, RunControl control) {
    if (!options.params().isEmpty()) {
      throw options
          .params()
          .getFirst()
          .refused(
              "a baseline is made with the workspace's own parameters. Write the value into the"
                  + " graph or the parameter file, and then accept");
    }
    return writeBaseline(newBaseline, control);
  }

  abstract Verdict writeBaseline(Path newBaseline, RunControl control);

  /**
   * Measures once, so that the result can be judged by any tolerances.
   *
   * @param replayFile an unused path for the replay, to be kept for as long as the result. A diff
   *     ignores it
   * @param live gets each observation as it is made, on the calling thread
   */
  public final CachedComparison compare(
      Path replayFile, RunControl control, Consumer<Observation> live) {
    return CachedComparison.of(open(replayFile, control), live, later -> reopen(replayFile, later));
  }

  /**
   * What was run, and the commands that run it again.
   *
   * @param output the last lines that the build and the nodes printed
   */
  public abstract Provenance provenance(List<String> output);

  /** Makes every check that needs no code to run. Measuring the result runs it. */
  abstract ComparisonSource open(@Nullable Path replayFile, RunControl control);

  /** The same two runs, from their files. */
  abstract ComparisonSource reopen(Path replayFile, RunControl control);

  CheckResult result(RunControl control, OutputTail output) {
    return CheckResult.of(verdict(control), provenance(output.lines()));
  }

  Verdict judgeOnce(@Nullable Path replayFile, RunControl control) {
    try (ComparisonSource source = open(replayFile, control)) {
      return source.judgeBy(options.tolerance(), options.detail());
    }
  }

  private Verdict verdict(RunControl control) {
    return options.replays() > 1
        ? repeat(control).verdict()
        : judgeOnce(options.recordOut(), control);
  }
}
