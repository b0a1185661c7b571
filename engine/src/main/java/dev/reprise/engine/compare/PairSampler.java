package dev.reprise.engine.compare;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.measure.FrameDifference;
import dev.reprise.engine.compare.measure.FrameMeasurer;
import dev.reprise.engine.compare.measure.NumberErrors;
import dev.reprise.engine.compare.measure.PartDifference;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.pair.NumberedFrame;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.compare.verdict.SampledPair;
import dev.reprise.mcap.container.Frame;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps enough of one topic's pairs to draw both runs, in bounded memory: some from all along the
 * topic, and those in which a field's difference peaks. No result depends on it.
 */
final class PairSampler {
  /** Of a long topic, between this many and twice as many are spread over it. */
  private static final int SPREAD = 512;

  /** A tolerated drift would otherwise have every pair copied. Reports show four digits. */
  private static final double FAST_PATH_MARGIN = 1e-4;

  private static final int MAX_FIELDS = 256;
  private static final int OVERHEAD_BYTES = 300;

  /** The memory of all topics. Those that need more than a little share it equally. */
  static final class Budget {
    private static final long TOTAL_BYTES = 24 << 20;
    private static final long LITTLE_BYTES = 16 << 10;

    private final Set<PairSampler> sharers = new LinkedHashSet<>();

    private long shareBytes() {
      return TOTAL_BYTES / Math.max(3, sharers.size());
    }

    private void grew(PairSampler sampler) {
      if (sampler.sizeBytes > LITTLE_BYTES && sharers.add(sampler)) {
        sharers.forEach(PairSampler::fitShare);
      } else {
        sampler.fitShare();
      }
    }
  }

  private final FrameMeasurer measurer;
  private final Budget budget;
  private final Map<String, FieldPeaks> peaks = new LinkedHashMap<>();

  /** By position, which counts the topic's pairs and frames without a partner. */
  private final Map<Long, SampledPair> kept = new HashMap<>();

  private long sizeBytes;
  private long position = -1;
  private boolean isPeak;
  private boolean isGreatest;

  /** The baseline's time minus the candidate's in the latest pair. */
  private long clockShiftNs;

  /** The fast path's fields by slot, which saves a look-up for each number. */
  private @Nullable NumberErrors shape;

  private @Nullable FieldPeaks[] slots = {};

  PairSampler(FrameMeasurer measurer, Budget budget, long clockShiftNs) {
    this.measurer = measurer;
    this.budget = budget;
    this.clockShiftNs = clockShiftNs;
  }

  /** Moves on to a pair with equal bytes. If it returns true, pass that to {@link #keepEqual}. */
  boolean wantsEqual(Frame baseline, Frame candidate) {
    next();
    clockShiftNs = baseline.logTimeNs() - candidate.logTimeNs();
    return wants(baseline);
  }

  void keepEqual(FrameRef baselineRef, Frame baseline, FrameRef candidateRef, Frame candidate) {
    SampledPair.Copy copy = copy(Side.BASELINE, baselineRef, baseline);
    Frame same = new Frame(candidate.channel(), 0, candidate.logTimeNs(), 0, copy.frame().data());
    keep(
        new SampledPair(
            baseline.logTimeNs(),
            copy,
            new SampledPair.Copy(
                candidateRef, same, measurer.decoding(Side.CANDIDATE, same.channel())),
            false,
            _ -> {}));
  }

  void add(NumberedFrame baseline, NumberedFrame candidate, FrameDifference difference) {
    next();
    for (FieldDifference field : difference.fields()) {
      boolean hasSize =
          field.kind() == FieldDifference.Kind.VALUE && Double.isFinite(field.worstDelta());
      // A NaN or another length must not hide the field's greatest finite difference.
      note(hasSize ? field.field() : "?" + field.field(), hasSize ? field.worstDelta() : 1);
    }
    for (PartDifference part : difference.parts()) {
      switch (part) {
        case PartDifference.Position moved -> note("=" + part.field(), moved.metres());
        case PartDifference.Orientation turned -> note("=" + part.field(), turned.radians());
        case PartDifference.Content content -> note("=" + part.field(), content.rank());
        case PartDifference.Time _ -> {}
      }
    }
    keepIfWanted(baseline, candidate, !difference.fields().isEmpty());
  }

  /** A pair that the fast path found to be tolerated. */
  void add(NumberedFrame baseline, NumberedFrame candidate, NumberErrors errors) {
    next();
    if (!errors.equals(shape)) {
      shape = errors;
      slots = new @Nullable FieldPeaks[errors.fields().size()];
    }
    for (int place = 0; place < errors.differingCount(); place++) {
      int slot = errors.differingSlot(place);
      if (slots[slot] == null) {
        slots[slot] = peaksOf(errors.fields().get(slot));
      }
      note(slots[slot], errors.value(slot, ErrorSize.MAX_ABS), FAST_PATH_MARGIN);
    }
    keepIfWanted(baseline, candidate, true);
  }

  void addUnpaired(Side side, NumberedFrame alone) {
    next();
    if (wants(alone.frame())) {
      SampledPair.Copy copy = copy(side, alone.ref(), alone.frame());
      long timeNs = alone.frame().logTimeNs();
      keep(
          side == Side.BASELINE
              ? new SampledPair(timeNs, copy, null, false, _ -> {})
              : new SampledPair(timeNs + clockShiftNs, null, copy, false, _ -> {}));
    }
  }

  /** In the order of their times. None if no field ever differed. */
  List<SampledPair> finish() {
    if (peaks.isEmpty()) {
      return List.of();
    }
    shrinkTo(sizeBytes);
    peaks
        .values()
        .forEach(field -> kept.computeIfPresent(field.greatestAt(), (_, pair) -> pair.asPeak()));
    return new TreeMap<>(kept)
        .values().stream().sorted(Comparator.comparingLong(SampledPair::timeNs)).toList();
  }

  private void next() {
    position++;
    isPeak = false;
    isGreatest = false;
  }

  private @Nullable FieldPeaks peaksOf(String field) {
    FieldPeaks known = peaks.get(field);
    return known != null || peaks.size() == MAX_FIELDS
        ? known
        : peaks.computeIfAbsent(field, _ -> new FieldPeaks());
  }

  private void note(String field, double size) {
    note(peaksOf(field), size, 0);
  }

  private void note(@Nullable FieldPeaks field, double size, double margin) {
    if (field != null && Double.isFinite(size) && field.add(position, size, margin)) {
      isPeak = true;
      isGreatest |= field.greatestAt() == position;
    }
  }

  private boolean wants(Frame frame) {
    long frameBytes = frame.data().byteSize();
    return frameBytes <= SampledPair.MAX_SPREAD_FRAME_BYTES
        ? isPeak || coarseness(position) >= 0
        : isGreatest && 2 * frameBytes < budget.shareBytes();
  }

  /**
   * How often the topic could double in length with this position still among those spread over it;
   * negative if it is not. A hash chooses them, so that no periodic signal or stream is missed.
   */
  private int coarseness(long at) {
    int halvings = Long.SIZE - Long.numberOfLeadingZeros(position / (2 * SPREAD));
    return Long.numberOfLeadingZeros(at * 0x9E3779B97F4A7C15L) - halvings;
  }

  private void keepIfWanted(NumberedFrame baseline, NumberedFrame candidate, boolean differs) {
    clockShiftNs = baseline.frame().logTimeNs() - candidate.frame().logTimeNs();
    if (wants(baseline.frame()) && wants(candidate.frame())) {
      SampledPair.Copy one = copy(Side.BASELINE, baseline.ref(), baseline.frame());
      SampledPair.Copy other = copy(Side.CANDIDATE, candidate.ref(), candidate.frame());
      keep(
          new SampledPair(
              one.frame().logTimeNs(),
              one,
              other,
              false,
              differs
                  ? sink -> measurer.listPlaces(one.frame(), other.frame(), false, sink)
                  : _ -> {}));
    }
  }

  private SampledPair.Copy copy(Side side, FrameRef ref, Frame frame) {
    return new SampledPair.Copy(ref, frame.copy(), measurer.decoding(side, frame.channel()));
  }

  private void keep(SampledPair pair) {
    kept.put(position, pair);
    sizeBytes += sizeOf(pair);
    budget.grew(this);
  }

  private void fitShare() {
    if (sizeBytes > budget.shareBytes()) {
      shrinkTo(budget.shareBytes() * 3 / 4);
    }
  }

  /** Drops the pairs that are no longer wanted, and then the least telling ones. */
  private void shrinkTo(long mostBytes) {
    Map<Long, Double> worth = new HashMap<>();
    for (long at : kept.keySet()) {
      if (coarseness(at) >= 0) {
        worth.put(at, Math.min(2, 0.3 * (1 + coarseness(at))));
      }
    }
    // Bulk data lies last in its message, so that where few frames fit, the last field's stays.
    double greatestWorth = 3;
    for (FieldPeaks field : peaks.values()) {
      field.forEach((at, share) -> worth.merge(at, share, Math::max));
      worth.put(field.greatestAt(), greatestWorth++);
    }
    List<Long> best =
        worth.keySet().stream()
            .filter(kept::containsKey)
            .sorted(Comparator.<Long, Double>comparing(worth::get).reversed())
            .toList();
    Set<Long> staying = new HashSet<>();
    sizeBytes = 0;
    for (long at : best) {
      long bytes = sizeOf(requireNonNull(kept.get(at)));
      if (sizeBytes + bytes <= mostBytes) {
        staying.add(at);
        sizeBytes += bytes;
      }
    }
    kept.keySet().retainAll(staying);
  }

  private static long sizeOf(SampledPair pair) {
    return OVERHEAD_BYTES
        + (pair.baseline() == null ? 0L : pair.baseline().ref().lengthBytes())
        + (pair.candidate() == null ? 0L : pair.candidate().ref().lengthBytes());
  }
}
