package dev.reprise.engine.compare.verdict;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A copy of two paired frames, or of one without a partner, from which a report draws the run.
 *
 * @param timeNs on the baseline's clock
 * @param peak whether some field differs here more than anywhere else in the topic
 * @param places lists none where no field differs
 */
public record SampledPair(
    long timeNs,
    @Nullable Copy baseline,
    @Nullable Copy candidate,
    boolean peak,
    PlaceDifference.Lister places) {

  public record Copy(FrameRef ref, Frame frame, Decoding decoding) {
    /** Null if it does not decode. */
    public Value.@Nullable Struct fields() {
      try {
        return decoding.decode(frame.data()).fields();
      } catch (DecodeException noFields) {
        return null;
      }
    }
  }

  /** Of larger frames, only those in which a field differs most are kept. */
  public static final int MAX_SPREAD_FRAME_BYTES = 16 << 10;

  /** Whether frames of its size are kept from all along the topic, and so make a curve. */
  public boolean spread() {
    return requireNonNull(baseline == null ? candidate : baseline).ref().lengthBytes()
        <= MAX_SPREAD_FRAME_BYTES;
  }

  public SampledPair asPeak() {
    return new SampledPair(timeNs, baseline, candidate, true, places);
  }
}
