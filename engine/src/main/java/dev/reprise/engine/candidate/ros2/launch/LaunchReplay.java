package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.candidate.graph.Preflight;
import dev.reprise.engine.candidate.graph.StoredReplay;
import dev.reprise.engine.candidate.ros2.LaunchFile;
import dev.reprise.engine.candidate.ros2.ProcessOptions;
import dev.reprise.engine.candidate.ros2.RecordedPaths;
import dev.reprise.engine.candidate.ros2.RosInstall;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.measure.Measured;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.Probes;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.workspace.graph.ParamOverride;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs today's launch on a baseline's inputs. What that writes is compared as any stored replay of
 * a graph is.
 */
public final class LaunchReplay implements ComparisonSource {
  private final Recording baseline;
  private final LaunchRecord recorded;
  private LaunchRequest request;
  private final @Nullable Path replayFile;
  private final RunControl control;
  private Function<Consumer<String>, ProcessBuilder> command;
  private @Nullable Path newBaseline;
  private @Nullable Path plainBag;
  private List<String> plainTopics = List.of();

  private LaunchReplay(
      Recording baseline,
      @Nullable LaunchFile given,
      ProcessOptions options,
      long timeoutNs,
      @Nullable Path replayFile,
      RunControl control) {
    this.baseline = baseline;
    this.replayFile = replayFile;
    this.control = control;
    Preflight.replayable(baseline);
    recorded = LaunchRecord.read(baseline);
    if (given == null && !(recorded.isRunnable() && recorded.launch().namesNoProgram())) {
      throw RepriseException.refused(
          "%s is of `%s`. Reprise takes no path, command or secret from a recording, so name the launch again: reprise ros2 launch --replay %s [PACKAGE] FILE [NAME:=VALUE...]"
              .formatted(
                  baseline.path(),
                  Shell.command(recorded.launch().words()),
                  Shell.operand(baseline.path())));
    }
    if (options.recordedParameters()) {
      throw RepriseException.refused(
          "a launch always reads today's parameter files, so --recorded-parameters does not apply"
              + " to "
              + baseline.path());
    }
    request =
        new LaunchRequest(
            given == null
                ? recorded.launchToday(RecordedPaths.here(recorded.workingFolder()))
                : given,
            recorded.skipped(),
            recorded.seed(),
            options,
            timeoutNs);
    command = this::commandOnSameDistribution;
  }

  /**
   * @param given null for the launch that the baseline names
   * @param replayFile where to keep the replay, if anywhere
   */
  public static LaunchReplay open(
      Path baseline,
      @Nullable LaunchFile given,
      ProcessOptions options,
      long timeoutNs,
      @Nullable Path replayFile,
      RunControl control) {
    if (replayFile != null) {
      OutputFiles.requireAbsent(replayFile);
    }
    Recording recording = Recordings.open(baseline);
    try {
      return new LaunchReplay(recording, given, options, timeoutNs, replayFile, control);
    } catch (RuntimeException failure) {
      recording.close();
      throw failure;
    }
  }

  /** Gives nodes these values in place of their own. Returns this. */
  public LaunchReplay withParams(List<ParamOverride> overrides) {
    request = request.withParams(overrides);
    return this;
  }

  /**
   * Names the bag that the baseline was made from, for a launch that now reads more of it. Returns
   * this.
   */
  public LaunchReplay withNewInputsFrom(Path bag, List<String> topics) {
    plainBag = bag;
    plainTopics = topics;
    return this;
  }

  /** Makes another process stand for `ros2 launch`. Returns this. */
  LaunchReplay startedBy(Function<Consumer<String>, ProcessBuilder> other) {
    command = other;
    return this;
  }

  /** Writes the run as a new baseline, and returns how it differs from the old one. */
  public Verdict accept(Path file) {
    OutputFiles.requireAbsent(file);
    newBaseline = file;
    return judge(Tolerances.NONE);
  }

  @Override
  public Strictness strictness() {
    return Strictness.EXACT;
  }

  @Override
  public Map<String, TopicType> topicTypes() {
    return TopicType.ofRecording(baseline, Decoders.of(baseline, TypeCatalog.builtIn()));
  }

  @Override
  public Measured measure(Probes probes, Consumer<Observation> sink) {
    try (ScratchFolder scratch = ScratchFolder.create("reprise-launch-");
        Recording bag = plainBag == null ? null : Recordings.open(plainBag)) {
      LaunchRun run = run(request, scratch.path());
      String lacked = inputNotStored(run);
      if (lacked != null && bag != null) {
        control.log("starting the launch again, because it now reads " + lacked);
        Path again = Files.createDirectory(scratch.path().resolve("2"));
        run =
            LaunchRun.of(
                command.apply(control::log),
                request,
                FeedPlan.ofBag(bag, plainTopics),
                again,
                control);
      } else if (lacked != null) {
        throw RepriseException.refused(
            "the launch now needs %s from the bag, which was not an input when %s was recorded. Record a new baseline with `reprise ros2 launch --input BAG --record FILE`"
                .formatted(lacked, baseline.path()));
      }
      if (newBaseline != null) {
        Intake.requireBaseline(run);
      }
      Path file = replayFile == null ? scratch.path().resolve("replay.mcap") : replayFile;
      LaunchWriter.writeReplay(run, baseline, file);
      try (StoredReplay stored =
          StoredReplay.open(baseline.path(), file, false, control).madeWith(request.params())) {
        Measured measured = stored.measure(probes, sink);
        if (newBaseline != null) {
          LaunchWriter.writeBaseline(run, newBaseline);
        }
        return measured;
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("replay " + baseline.path(), failure);
    }
  }

  /** Runs the launch with simultaneous events in the order of this seed. */
  void writeShuffled(long seed, Path file) throws IOException {
    try (ScratchFolder scratch = ScratchFolder.create("reprise-launch-")) {
      LaunchWriter.writeReplay(run(request.withSeed(seed), scratch.path()), file);
    }
  }

  Recording baseline() {
    return baseline;
  }

  @Override
  public void close() {
    baseline.close();
  }

  private LaunchRun run(LaunchRequest how, Path scratch) throws IOException {
    return LaunchRun.of(
        command.apply(control::log),
        how,
        FeedPlan.ofBaseline(baseline, recorded),
        scratch,
        control);
  }

  private ProcessBuilder commandOnSameDistribution(Consumer<String> log) {
    RosInstall.sourced().requireDistribution(recorded.distribution(), baseline.path());
    return request.launch().command(log);
  }

  /**
   * A withheld topic that has lost its publisher is a difference to report. But a new baseline
   * would need it from the bag.
   */
  private @Nullable String inputNotStored(LaunchRun run) {
    for (String topic : run.failure() == null ? run.lacked() : Set.<String>of()) {
      if (recorded.bagTopics().contains(topic)
          && (newBaseline != null || !recorded.withheld().contains(topic))) {
        return topic;
      }
    }
    return null;
  }
}
