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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges one topic's observations, which arrive in frame order. */
final class TopicJudge {
  private final String topic;
  private final Standard standard;
  private final BitSet diverged = new BitSet();
  private final BitSet tolerated = new BitSet();
  private final BitSet missing = new BitSet();
  private final BitSet extra = new BitSet();
  private final BitSet failedReplayed = new BitSet();
  private final FieldTally fields = new FieldTally();
  private Observation.@Nullable Differing firstFailedPair;
  private Observation.@Nullable Differing firstMismatch;
  private Observation.@Nullable Unpaired firstMissing;
  private Observation.@Nullable Unpaired firstExtra;

  /** The first frame without a partner, and whether it came before the first pair that fails. */
  private Observation.@Nullable Unpaired firstUnpaired;

  private boolean unpairedCameFirst;

  TopicJudge(String topic, Standard standard) {
    this.topic = topic;
    this.standard = standard;
  }

  void differing(Observation.Differing pair) {
    fields.add(pair);
    FrameDifference difference = pair.difference();
    boolean mismatch =
        difference.differs() && (standard.strictBytes() || !difference.encodingOnly());
    int index = Math.toIntExact(pair.recorded().index());
    if (!mismatch && !pair.moved()) {
      tolerated.set(index);
      return;
    }
    diverged.set(index);
    failedReplayed.set(Math.toIntExact(pair.replayed().index()));
    firstFailedPair = firstFailedPair == null ? pair : firstFailedPair;
    firstMismatch = firstMismatch == null && mismatch ? pair : firstMismatch;
  }

  void unpaired(Observation.Unpaired frame) {
    if (firstUnpaired == null) {
      firstUnpaired = frame;
      unpairedCameFirst = firstFailedPair == null;
    }
    if (frame.side() == Side.BASELINE) {
      missing.set(Math.toIntExact(frame.frame().index()));
      firstMissing = firstMissing == null ? frame : firstMissing;
    } else {
      extra.set(Math.toIntExact(frame.frame().index()));
      firstExtra = firstExtra == null ? frame : firstExtra;
    }
  }

  boolean failed(long replayedIndex) {
    return failedReplayed.get(Math.toIntExact(replayedIndex));
  }

  /**
   * @param realigned whether frames can lack a partner anywhere, not only at the end
   */
  TopicResult result(
      Totals.Topic counts,
      RecorderHealth.@Nullable Loss loss,
      Causality causality,
      boolean realigned) {
    FrameMarks marks =
        new FrameMarks(
            diverged,
            tolerated,
            missing,
            extra,
            counts.leftOutRecorded(),
            counts.leftOutReplayed());
    long pairs =
        counts.recordedFrames() - missing.cardinality() - counts.leftOutRecorded().cardinality();
    long unpaired = marks.unpairedFrames();
    boolean unpairedFail =
        unpaired > 0
            && (pairs == 0
                || (double) unpaired / (double) (pairs + unpaired) > standard.unpairedShare());
    Observation failure = unpairedFail && unpairedCameFirst ? firstUnpaired : firstFailedPair;
    Divergence first = null;
    long downstreamFromStep = Long.MAX_VALUE;
    if (failure != null && loss == null) {
      FrameRef frame = divergence(failure, List.of()).frame();
      SortedMap<String, Long> inputs = causality.divergedInputs(frame.node());
      downstreamFromStep = inputs.values().stream().min(Long::compare).orElse(Long.MAX_VALUE);
      inputs.values().removeIf(step -> step > frame.step());
      first = divergence(failure, List.copyOf(inputs.keySet()));
    }
    List<Violation> violations =
        loss != null
            ? List.of(Violation.tapLoss(topic, loss))
            : violations(counts, unpairedFail, realigned);
    return new TopicResult(
        topic,
        counts.recordedFrames(),
        counts.replayedFrames(),
        violations,
        first,
        downstreamFromStep,
        marks,
        fields.result(counts));
  }

  private List<Violation> violations(Totals.Topic counts, boolean unpairedFail, boolean realigned) {
    if (unpairedFail && counts.replayedFrames() == 0) {
      return List.of(Violation.missingTopic(topic, counts.recordedFrames()));
    }
    if (unpairedFail && !counts.declaredInBaseline()) {
      return List.of(Violation.extraTopic(topic, counts.replayedFrames()));
    }
    List<Violation> violations = new ArrayList<>();
    if (unpairedFail && !realigned) {
      violations.add(Violation.count(topic, counts.recordedFrames(), counts.replayedFrames()));
    }
    for (Observation.Unpaired first :
        Stream.concat(Stream.ofNullable(firstMissing), Stream.ofNullable(firstExtra)).toList()) {
      if (unpairedFail && realigned) {
        boolean dropped = first.side() == Side.BASELINE;
        violations.add(
            Violation.unpaired(
                topic,
                dropped,
                counts.recordedFrames(),
                counts.replayedFrames(),
                (dropped ? missing : extra).cardinality(),
                first.frame().index()));
      }
    }
    if (!counts.schemaChanges().isEmpty()) {
      violations.add(Violation.schemaMismatch(topic, counts.schemaChanges()));
    }
    if (firstFailedPair != null
        && firstFailedPair.moved()
        && !firstFailedPair.equals(firstMismatch)) {
      violations.add(
          Violation.stepMismatch(topic, firstFailedPair.recorded(), firstFailedPair.replayed()));
    }
    if (firstMismatch != null) {
      violations.add(
          Violation.byteMismatch(
              topic,
              firstMismatch.recorded(),
              firstMismatch.replayed(),
              offset(firstMismatch.difference())));
    }
    return violations;
  }

  /**
   * Equal bytes can differ under another schema, and then the field's own place is the best there
   * is.
   */
  private static int offset(FrameDifference difference) {
    if (difference.bytesDiffer() || difference.fields().isEmpty()) {
      return Math.max(0, difference.firstDifferingByte());
    }
    return difference.fields().getFirst().recordedOffset();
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
    boolean dropped = alone.side() == Side.BASELINE;
    return new Divergence(
        topic,
        dropped ? alone.frame() : null,
        dropped ? null : alone.frame(),
        downstreamOf,
        FrameDifference.SAME_BYTES,
        List.of(),
        "");
  }
}
