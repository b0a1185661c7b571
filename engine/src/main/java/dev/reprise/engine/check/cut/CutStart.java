package dev.reprise.engine.check.cut;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.candidate.graph.Resim;
import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.report.Explanation;
import dev.reprise.engine.runtime.CheckpointCatcher;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.mcap.container.Recording;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The graph's state at the start of a cut. A recording does not hold it, so today's code is
 * replayed to get it.
 *
 * @param replayed the verdict on that replay, which goes on to the end of the cut
 */
record CutStart(Checkpoint checkpoint, Verdict replayed, CheckOptions options, RunControl control) {

  private static final String USE_RECORDED_CODE =
      "Cut with the code and parameters that made the recording, or add --plain";

  /**
   * @throws RepriseException unless the state is known to be the recorded run's
   */
  static CutStart byReplay(
      Recording recording,
      TraceRecord.Boundary first,
      TimeRange range,
      CheckOptions options,
      RunControl control) {
    CheckpointCatcher catcher = new CheckpointCatcher(first.step());
    Verdict verdict = replay(recording.path(), range.endOffsetNs(), catcher, options, control);
    Checkpoint checkpoint = catcher.caught(recording.info().channels()).orElse(null);
    long differsFrom = firstFailingStep(verdict);
    if (checkpoint == null || differsFrom < first.step()) {
      throw RepriseException.refused(
          """
          today's code does not reproduce %s up to the cut, so it cannot give the nodes' state there.
          %s
          %s%s\
          """
              .formatted(
                  recording.path(),
                  Explanation.of(verdict),
                  USE_RECORDED_CODE,
                  verdict.divergences().stream()
                      .map(found -> found.frame().timeNs() - range.originNs())
                      .min(Long::compare)
                      .map(
                          offsetNs ->
                              ". Its first difference is at " + Seconds.text(offsetNs) + " s")
                      .orElse("")));
    }
    CutStart start = new CutStart(checkpoint, verdict, options, control);
    List<String> doubtful = differsFrom == Long.MAX_VALUE ? List.of() : start.changedWithState();
    if (!doubtful.isEmpty()) {
      throw RepriseException.refused(
          "the replay differs inside the cut, and the state of the changed node(s) %s may differ before it. %s"
              .formatted(String.join(", ", doubtful), USE_RECORDED_CODE));
    }
    return start;
  }

  /** Replays the cut, which must end as the replay from the recording's start did. */
  void requireSameResult(Path cut) {
    Verdict verdict =
        replay(cut, RunPlan.UNLIMITED, null, options, control.branch(_ -> {}, control::progress));
    if (firstFailingStep(verdict) == firstFailingStep(replayed) && !verdict.unjudged().any()) {
      if (verdict.exitCode() == ExitCode.REFUSED) {
        throw RepriseException.refused("the cut would test nothing: " + Explanation.of(verdict));
      }
      return;
    }
    throw RepriseException.refused(
        verdict.unjudged().any()
            ? "the cut could not be judged without the state of node(s) %s. Give each save and restore methods (in Java, implement Stateful) and cut again; the recording can stay. Or cut from the start, or add --plain"
                .formatted(String.join(", ", verdict.unjudged().nodes()))
            : "replayed from the saved state, the cut differs from the whole run, so a node's save"
                + " or restore method leaves something out, or a node is not deterministic.\n"
                + Explanation.of(verdict));
  }

  List<String> notes() {
    return firstFailingStep(replayed) == Long.MAX_VALUE
        ? List.of()
        : List.of(
            "today's code fails the cut, as it fails the recording: " + Explanation.of(replayed));
  }

  List<String> warnings() {
    return checkpoint.unsavedNodes().isEmpty()
        ? List.of()
        : List.of(
            "node(s) %s save no state. The cut replays without it today, but a later change in them gets no verdict (exit 2). Give each save and restore methods, and cut again"
                .formatted(String.join(", ", checkpoint.unsavedNodes())));
  }

  /** Equal outputs do not show that changed code has built up an equal state. */
  private List<String> changedWithState() {
    return replayed.subject().changes().stream()
        .filter(change -> change.kind() != Change.Kind.NODE_ADDED)
        .flatMap(change -> Stream.ofNullable(change.node()))
        .distinct()
        .filter(
            id -> {
              Checkpoint.Node node = checkpoint.nodes().get(id);
              return node != null && node.body().state().length > 0;
            })
        .toList();
  }

  private static Verdict replay(
      Path recording,
      long durationNs,
      @Nullable CheckpointCatcher catcher,
      CheckOptions options,
      RunControl control) {
    ResimRequest request =
        new ResimRequest(
            recording,
            options.workspace(),
            List.of(),
            durationNs,
            options.nodeTimeoutNs(),
            null,
            List.of());
    try (Resim resim = Resim.open(request, control).catching(catcher)) {
      return resim.judgeBy(options.tolerance());
    }
  }

  /** The greatest long if no step differs. */
  private static long firstFailingStep(Verdict verdict) {
    return Stream.of(
            verdict.topics().stream()
                .flatMap(topic -> Stream.ofNullable(topic.first()))
                .map(first -> first.frame().step()),
            Stream.ofNullable(verdict.schedule()).map(ScheduleDivergence::step),
            verdict.subject().nodeFailures().stream().map(NodeFailure::step))
        .flatMap(steps -> steps)
        .reduce(Long.MAX_VALUE, Math::min);
  }
}
