package dev.reprise.engine.compare.verdict;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first frame at which a topic fails. At least one of its two frames exists.
 *
 * @param downstreamOf the diverged input topics that its node had received by then; none for a
 *     cause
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
    boolean unjudged) {

  public Divergence(
      String topic,
      @Nullable FrameRef baseline,
      @Nullable FrameRef candidate,
      List<String> downstreamOf,
      int firstDifferingByte,
      List<FieldDifference> fields,
      String remark) {
    this(topic, baseline, candidate, downstreamOf, firstDifferingByte, fields, remark, false);
  }

  public boolean isCause() {
    return downstreamOf.isEmpty() && !unjudged;
  }

  Divergence asUnjudged() {
    return new Divergence(
        topic, baseline, candidate, downstreamOf, firstDifferingByte, fields, remark, true);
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
