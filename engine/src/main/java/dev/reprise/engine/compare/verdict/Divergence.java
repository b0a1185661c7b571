package dev.reprise.engine.compare.verdict;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first frame at which a topic fails. At least one of its two frames exists.
 *
 * @param downstreamOf the diverged input topics that its node had received by then
 * @param firstDifferingByte counted from the frame's start, or -1 where no bytes differ
 * @param fields those that differ in this frame, the one that lies first in the frame first
 * @param remark why no field is named, or empty
 * @param unjudged whether lost state can explain it; see {@link Unjudged}
 */
public record Divergence(
    String topic,
    @Nullable FrameRef baseline,
    @Nullable FrameRef candidate,
    List<String> downstreamOf,
    int firstDifferingByte,
    List<FieldDifference> fields,
    String remark,
    Role role,
    boolean unjudged) {

  /** One whose role follows from the inputs that its node received. */
  public Divergence(
      String topic,
      @Nullable FrameRef baseline,
      @Nullable FrameRef candidate,
      List<String> downstreamOf,
      int firstDifferingByte,
      List<FieldDifference> fields,
      String remark) {
    this(
        topic,
        baseline,
        candidate,
        downstreamOf,
        firstDifferingByte,
        fields,
        remark,
        downstreamOf.isEmpty() ? Role.CAUSE : Role.DOWNSTREAM,
        false);
  }

  /** Whether nothing else is known to explain it. */
  public boolean mayBeCause() {
    return role != Role.DOWNSTREAM && !unjudged;
  }

  /** With the role that follows from the diverged inputs that its node had received. */
  public Divergence withInputs(List<String> diverged) {
    return new Divergence(topic, baseline, candidate, diverged, firstDifferingByte, fields, remark);
  }

  public Divergence withUnknownRole(boolean unjudged) {
    return new Divergence(
        topic,
        baseline,
        candidate,
        downstreamOf,
        firstDifferingByte,
        fields,
        remark,
        Role.UNKNOWN,
        unjudged);
  }

  /** The frame that came first, which is when the runs parted. */
  public FrameRef frame() {
    if (baseline == null || candidate == null) {
      return requireNonNull(baseline == null ? candidate : baseline);
    }
    return candidate.step() != FrameRef.NO_STEP && candidate.step() < baseline.step()
        ? candidate
        : baseline;
  }
}
