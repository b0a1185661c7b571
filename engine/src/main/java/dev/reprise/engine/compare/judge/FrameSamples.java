package dev.reprise.engine.compare.judge;

import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.Evidence;
import dev.reprise.engine.compare.verdict.FrameRef;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps copies of the frames that may turn out to be a topic's first divergence. */
final class FrameSamples {
  private static final int ROW_BYTES = 16;
  private static final int ROWS_BEFORE = 2;
  private static final int ROWS = 6;

  /** The memory for copies of whole frames. It goes to the earliest divergences over all topics. */
  static final class Budget {
    private static final int MAX_FRAME_BYTES = 8 << 20;
    private long remainingBytes = 24 << 20;

    boolean take(long bytes) {
      boolean fits = bytes <= Math.min(MAX_FRAME_BYTES, remainingBytes);
      remainingBytes -= fits ? bytes : 0;
      return fits;
    }
  }

  private record Key(Side side, long index) {}

  private final Budget budget;
  private final Map<Key, Evidence.Sample> kept = new HashMap<>();
  private @Nullable Divergence expected;

  FrameSamples(Budget budget) {
    this.budget = budget;
  }

  /** The frames that are offered next are those of this divergence. */
  void expect(Divergence divergence) {
    expected = divergence;
  }

  void offer(Observation.Frames frames) {
    if (expected != null) {
      int offset =
          (Math.max(ROWS_BEFORE, expected.firstDifferingByte() / ROW_BYTES) - ROWS_BEFORE)
              * ROW_BYTES;
      keep(Side.BASELINE, expected.baseline(), frames.baseline(), offset);
      keep(Side.CANDIDATE, expected.candidate(), frames.candidate(), offset);
      expected = null;
    }
  }

  Evidence.@Nullable Sample of(@Nullable Divergence first, Side side) {
    FrameRef frame =
        first == null ? null : (side == Side.BASELINE ? first.baseline() : first.candidate());
    return frame == null ? null : kept.get(new Key(side, frame.index()));
  }

  private void keep(
      Side side, @Nullable FrameRef ref, Observation.Frames.@Nullable Lent lent, int offset) {
    if (ref != null && lent != null) {
      MemorySegment data = lent.frame().data();
      long from = Math.min(offset, data.byteSize());
      kept.put(
          new Key(side, ref.index()),
          new Evidence.Sample(
              lent.frame().channel(),
              lent.decoding(),
              budget.take(data.byteSize()) ? lent.frame().bytes() : null,
              offset,
              data.asSlice(from, Math.min((long) ROWS * ROW_BYTES, data.byteSize() - from))
                  .toArray(ValueLayout.JAVA_BYTE)));
    }
  }
}
