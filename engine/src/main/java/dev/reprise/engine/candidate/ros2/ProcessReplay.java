package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.compare.Comparison;
import dev.reprise.engine.compare.ComparisonPlan;
import dev.reprise.engine.compare.Run;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.measure.MeasureOptions;
import dev.reprise.engine.compare.measure.Measured;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.Probes;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.measure.Totals;
import dev.reprise.engine.compare.verdict.ProcessSubject;
import dev.reprise.engine.compare.verdict.ReadLog;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.SteppedRecording;
import dev.reprise.engine.recording.delivery.WallStamps;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.RecorderStamp;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.workspace.build.RanCode;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replays a delivery log to today's build of its process, or takes a replay that was kept, and
 * measures the one against the other.
 */
public final class ProcessReplay implements ComparisonSource {
  /** The replay's own log, and how its process ended where that is known. */
  private record Replayed(
      Path log, @Nullable TappedRun run, RosArguments added, RosOverrides overrides) {}

  @FunctionalInterface
  private interface Source {
    Replayed replay(DeliveryLog log, Path scratch) throws IOException;
  }

  private final SteppedRecording baseline;
  private final Source source;
  private final RunControl control;

  private ProcessReplay(Path log, Source source, RunControl control) {
    this.source = source;
    this.control = control;
    baseline = SteppedRecording.of(Recordings.open(log));
    List<String> reasons = baseline.log().reasonsAgainstReplay();
    if (!reasons.isEmpty()) {
      baseline.close();
      throw RepriseException.refused(log + " cannot be replayed: " + String.join("; ", reasons));
    }
  }

  /** Makes every check that needs no ROS. */
  public static ProcessReplay open(
      ProcessRequest request, ProcessCommand command, RunControl control) {

    if (request.recordOut() != null) {
      OutputFiles.requireAbsent(request.recordOut());
    }
    return new ProcessReplay(
        request.recording(),
        (log, scratch) ->
            run(Rerun.of(log, request, command, control), request.recordOut(), scratch),
        control);
  }

  /**
   * Feeds today's process the bag that the log was made from, so that it also gets the topics that
   * the log lacks.
   *
   * @param words what follows `ros2 run`
   * @param feed makes the run of a command, given a folder for its log
   */
  public static ProcessReplay fed(
      ProcessRequest request,
      List<String> words,
      BiFunction<ProcessCommand, Path, BagFeed> feed,
      RunControl control) {
    RosOverrides overrides = new RosOverrides(request.params());
    return new ProcessReplay(
        request.recording(),
        (_, scratch) -> {
          List<String> command = new ArrayList<>(words);
          if (!overrides.all().isEmpty()) {
            Path file =
                Files.writeString(
                    scratch.resolve(Configuration.OVERRIDES_FILE), overrides.toYaml());
            command.addAll(
                List.of(RosArguments.ROS_ARGS, RosArguments.PARAMS_FILE, file.toString()));
          }
          Path log = feed.apply(new ProcessCommand(command, false), scratch).run(control);
          if (request.recordOut() != null) {
            OutputFiles.copyToNew(log, request.recordOut());
          }
          return new Replayed(log, null, RosArguments.NONE, overrides);
        },
        control);
  }

  /** Runs nothing. */
  public static ProcessReplay stored(Path log, Path replayed, RunControl control) {
    return new ProcessReplay(
        log,
        (_, _) -> new Replayed(replayed, null, RosArguments.NONE, new RosOverrides(List.of())),
        control);
  }

  /** Middlewares leave padding as they find it, so only values count. */
  @Override
  public Strictness strictness() {
    return new Strictness(false, 0);
  }

  @Override
  public Map<String, TopicType> topicTypes() {
    return TopicType.ofRecording(baseline, Decoders.of(baseline, TypeCatalog.builtIn()));
  }

  @Override
  public Measured measure(Probes probes, Consumer<Observation> sink) {
    try (ScratchFolder scratch = ScratchFolder.create("reprise-ros2-")) {
      Replayed replayed = source.replay(baseline.log(), scratch.path());
      WallStamps stamps = new WallStamps(baseline);
      try (SteppedRecording candidate =
          SteppedRecording.ofReplay(Recordings.open(replayed.log()), stamps)) {
        ReplayMismatch mismatch =
            new ReplayMismatch(baseline.log(), candidate.log(), replayed.run());
        mismatch.requireSameProcess();
        if (!mismatch.isCutShort()) {
          UnusedOverrides.refuse(replayed.added(), candidate.log());
          UnusedOverrides.refuse(replayed.overrides(), candidate.log());
        }
        Comparison.Result result = compare(candidate, mismatch.isCutShort(), probes, sink);
        Totals totals =
            new Totals(
                result.topics(),
                Math.max(1, candidate.log().lastStep()),
                mismatch.divergence().orElse(null),
                ReadLog.NOT_EXERCISED);
        return new Measured(
            subject(mismatch, stamps, replayed), totals, null, MeasureOptions.EVERY_BYTE);
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("replay " + baseline.path(), failure);
    }
  }

  @Override
  public void close() {
    baseline.close();
  }

  private static Replayed run(Rerun rerun, @Nullable Path recordOut, Path scratch)
      throws IOException {
    TappedRun run = rerun.replay(scratch);
    Path replayed = run.logOf(rerun.log().process().executable());
    if (recordOut != null) {
      OutputFiles.copyToNew(replayed, recordOut);
    }
    ProcessCommand command = rerun.command();
    return new Replayed(
        replayed,
        run,
        command.isDirect() ? RosArguments.NONE : command.arguments(),
        rerun.overrides());
  }

  private Comparison.Result compare(
      SteppedRecording candidate, boolean cutShort, Probes probes, Consumer<Observation> sink) {
    List<String> topics =
        Stream.of(baseline, candidate)
            .flatMap(run -> run.outputs().keySet().stream())
            .distinct()
            .toList();
    List<String> required = probes.requirements().topics();
    Predicate<Channel> compared =
        channel ->
            Reserved.isTrace(channel)
                || topics.contains(channel.topic())
                || required.contains(channel.topic());
    try (FrameCursor recorded = baseline.read(FrameOrder.LOG_TIME, compared);
        FrameCursor replayed = candidate.read(FrameOrder.LOG_TIME, compared)) {
      return Comparison.run(
          side(baseline, recorded, false),
          side(candidate, replayed, cutShort),
          ComparisonPlan.exact(topics, null),
          probes,
          sink,
          (_, _) -> control.checkNotCancelled());
    }
  }

  private static Run side(SteppedRecording run, FrameCursor frames, boolean cutShort) {
    Map<String, List<String>> producers = new HashMap<>();
    run.outputs()
        .forEach((topic, nodes) -> producers.put(topic, List.of(String.join(" or ", nodes))));
    return new Run(
        run.info().channels(),
        frames,
        Decoders.of(run, TypeCatalog.builtIn())::forChannel,
        TraceNames.read(run),
        producers,
        () -> cutShort);
  }

  private Subject subject(ReplayMismatch mismatch, WallStamps stamps, Replayed replayed) {
    DeliveryLog log = baseline.log();
    List<String> notes = new ArrayList<>(List.of("/rosout and /parameter_events are not compared"));
    List<String> warnings = new ArrayList<>();
    if (stamps.frames() > 0) {
      notes.add(
          "the wall-clock header stamps of " + stamps.frames() + " message(s) are not compared");
    }
    if (mismatch.isCutShort()) {
      notes.add(
          "the replay ended in step "
              + mismatch.replayed().lastStep()
              + " of "
              + log.lastStep()
              + "; the rest was not compared");
    } else if (log.clockReads().count() != mismatch.replayed().clockReads().count()) {
      notes.add(
          "the clock was read %d time(s), and %d when recorded; a callback gets its recorded times in order"
              .formatted(mismatch.replayed().clockReads().count(), log.clockReads().count()));
    }
    if (log.threads().overlaps() > 0) {
      notes.add(
          log.threads().overlaps()
              + " callback(s) began while another thread was busy, so whatever those share may be"
              + " read in another order");
    }

    if (log.process().launchWords().isEmpty()
        && log.process().files().keySet().stream().anyMatch(ParameterFiles::isOfLaunchFile)) {
      warnings.add(
          "the log does not name its launch, so the values that were written in the launch file are"
              + " the recorded ones. Record again to have those tested");
    }
    if (baseline.outputs().isEmpty()) {
      warnings.add(
          "the recorded process sent nothing that is compared, so a pass shows only that it still"
              + " takes its inputs");
    }
    return new ProcessSubject(
        new Subject.Common(
            log.path().toString(),
            RecorderStamp.read(baseline),
            RecorderHealth.read(baseline),
            mismatch.failure().stream().toList(),
            ProcessChanges.between(log, mismatch.replayed(), !mismatch.isCutShort()),
            warnings,
            notes,
            replayed.run() != null && RosInstall.isSourced()
                ? RosInstall.sourced().codeOf(log.process())
                : RanCode.NONE,
            replayed.overrides().all()),
        log.process().name(),
        log.items(false).count(),
        log.incomplete(),
        mismatch.isStuck(),
        stamps.frames(),
        mismatch.hasOtherInputs() ? OptionalLong.empty() : log.threads().firstOverlap());
  }
}
