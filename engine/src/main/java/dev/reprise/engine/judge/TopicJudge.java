package dev.reprise.engine.judge;

import dev.reprise.engine.measure.FrameDifference;
import dev.reprise.engine.measure.Observation;
import dev.reprise.engine.measure.Totals;
import dev.reprise.engine.pair.Side;
import dev.reprise.engine.trace.RecorderHealth;
import dev.reprise.engine.verdict.Divergence;
import dev.reprise.engine.verdict.FrameMarks;
import dev.reprise.engine.verdict.FrameRef;
import dev.reprise.engine.verdict.TopicResult;
import dev.reprise.engine.verdict.Violation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Judges one topic's observations, which arrive in frame order. */
final class TopicJudge {
  private final String topic;
  private final FrameMarks marks = new FrameMarks(new BitSet(), new BitSet(), new BitSet());
  private final BitSet failedReplayed = new BitSet();
  private @Nullable Observation firstFailure;
  private Observation.@Nullable Differing firstMismatch;

  TopicJudge(String topic) {
    this.topic = topic;
  }

  void differing(Observation.Differing pair) {
    marks.diverged().set(Math.toIntExact(pair.recorded().index()));
    failedReplayed.set(Math.toIntExact(pair.replayed().index()));
    if (firstFailure == null) {
      firstFailure = pair;
    }
    if (firstMismatch == null && pair.difference().bytesDiffer()) {
      firstMismatch = pair;
    }
  }

  void unpaired(Observation.Unpaired frame) {
    (frame.side() == Side.BASELINE ? marks.missing() : marks.extra())
        .set(Math.toIntExact(frame.frame().index()));
    if (firstFailure == null) {
      firstFailure = frame;
    }
  }

  boolean failed(long replayedIndex) {
    return failedReplayed.get(Math.toIntExact(replayedIndex));
  }

  TopicResult result(Totals.Topic counts, RecorderHealth.@Nullable Loss loss, Causality causality) {
    if (loss != null) {
      List<Violation> onlyLoss = List.of(Violation.tapLoss(topic, loss));
      return new TopicResult(
          topic,
          counts.recordedFrames(),
          counts.replayedFrames(),
          onlyLoss,
          null,
          Long.MAX_VALUE,
          marks);
    }
    Divergence first = firstFailure == null ? null : divergence(firstFailure, List.of());
    long downstreamFromStep = Long.MAX_VALUE;
    if (first != null && firstFailure != null) {
      FrameRef frame = first.frame();
      SortedMap<String, Long> inputs = causality.divergedInputs(frame.node());
      downstreamFromStep = inputs.values().stream().min(Long::compare).orElse(Long.MAX_VALUE);
      inputs.values().removeIf(step -> step > frame.step());
      first = divergence(firstFailure, List.copyOf(inputs.keySet()));
    }
    return new TopicResult(
        topic,
        counts.recordedFrames(),
        counts.replayedFrames(),
        violations(counts),
        first,
        downstreamFromStep,
        marks);
  }

  private List<Violation> violations(Totals.Topic counts) {
    if (counts.replayedFrames() == 0) {
      return List.of(Violation.missingTopic(topic, counts.recordedFrames()));
    }
    if (!counts.declaredInBaseline()) {
      return List.of(Violation.extraTopic(topic, counts.replayedFrames()));
    }
    List<Violation> violations = new ArrayList<>();
    if (counts.recordedFrames() != counts.replayedFrames()) {
      violations.add(Violation.count(topic, counts.recordedFrames(), counts.replayedFrames()));
    }
    if (firstFailure instanceof Observation.Differing pair && !pair.difference().bytesDiffer()) {
      violations.add(Violation.stepMismatch(topic, pair.recorded(), pair.replayed()));
    }
    if (firstMismatch != null) {
      violations.add(
          Violation.byteMismatch(
              topic,
              firstMismatch.recorded(),
              firstMismatch.replayed(),
              firstMismatch.difference().firstDifferingByte()));
    }
    return violations;
  }

  private Divergence divergence(Observation failure, List<String> downstreamOf) {
    if (failure instanceof Observation.Differing pair) {
      FrameDifference difference = pair.difference();
      String remark =
          difference.encodingOnly()
              ? "only the encoding differs; every field is equal"
              : difference.undecodable();
      return new Divergence(
          topic,
          pair.recorded(),
          pair.replayed(),
          downstreamOf,
          difference.firstDifferingByte(),
          difference.fields(),
          remark);
    }
    Observation.Unpaired alone = (Observation.Unpaired) failure;
    boolean missing = alone.side() == Side.BASELINE;
    return new Divergence(
        topic,
        missing ? alone.frame() : null,
        missing ? null : alone.frame(),
        downstreamOf,
        FrameDifference.SAME_BYTES,
        List.of(),
        "");
  }
}
