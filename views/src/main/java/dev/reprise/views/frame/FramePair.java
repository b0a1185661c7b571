package dev.reprise.views.frame;

import dev.reprise.engine.measure.FrameMeasurer;
import dev.reprise.engine.measure.MeasureOptions;
import dev.reprise.engine.pair.Side;
import dev.reprise.engine.verdict.FieldDifference;
import dev.reprise.mcap.value.Value;
import dev.reprise.views.model.Spot;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A frame and its partner in the other run, if it has one.
 *
 * @param fields null where neither frame can be decoded
 * @param firstDifference {@link Spot#NONE} where no bytes differ or there is only one frame
 */
public record FramePair(
    @Nullable LoadedFrame recorded,
    @Nullable LoadedFrame replayed,
    @Nullable FieldRow fields,
    Spot firstDifference) {
  public static final FramePair NONE = new FramePair(null, null, null, Spot.NONE);

  /** Takes as long as a comparison of both frames, so not for the UI thread. */
  public static FramePair of(@Nullable LoadedFrame recorded, @Nullable LoadedFrame replayed) {
    Value.Struct recordedRoot = recorded == null ? null : recorded.root();
    Value.Struct replayedRoot = replayed == null ? null : replayed.root();
    FieldRow fields =
        recordedRoot == null && replayedRoot == null
            ? null
            : FieldRow.root(recordedRoot, replayedRoot);
    Spot first =
        recorded == null || replayed == null ? Spot.NONE : firstDifference(recorded, replayed);
    if (fields != null) {
      // Rows are made when first asked for, and these will be asked for at once.
      List<FieldRow> _ = fields.trailTo(first.path());
    }
    return new FramePair(recorded, replayed, fields, first);
  }

  public @Nullable LoadedFrame frame(Side side) {
    return side == Side.BASELINE ? recorded : replayed;
  }

  public boolean isPaired() {
    return recorded != null && replayed != null;
  }

  public int longestBytes() {
    return Math.max(
        recorded == null ? 0 : recorded.sizeBytes(), replayed == null ? 0 : replayed.sizeBytes());
  }

  /** Also true of a byte that only the longer frame has. */
  public boolean differsAt(int frameOffset) {
    return recorded != null
        && replayed != null
        && (frameOffset >= Math.min(recorded.sizeBytes(), replayed.sizeBytes())
            || recorded.byteAt(frameOffset) != replayed.byteAt(frameOffset));
  }

  /** Why a frame has no fields, or empty. */
  public String problem() {
    return Stream.concat(Stream.ofNullable(recorded), Stream.ofNullable(replayed))
        .map(LoadedFrame::problem)
        .filter(problem -> !problem.isEmpty())
        .findFirst()
        .orElse("");
  }

  /** The field is the one that the verdict names, which need not hold the first differing byte. */
  private static Spot firstDifference(LoadedFrame recorded, LoadedFrame replayed) {
    int frameOffset = (int) recorded.frame().data().mismatch(replayed.frame().data());
    if (frameOffset < 0) {
      return Spot.NONE;
    }
    List<FieldDifference> differences =
        new FrameMeasurer(
                _ -> recorded.decoding(), _ -> replayed.decoding(), MeasureOptions.EVERY_BYTE, null)
            .measure(recorded.frame(), replayed.frame(), true)
            .fields();
    boolean inRecorded = frameOffset < recorded.sizeBytes();
    String path =
        differences.stream()
            .map(FieldDifference::path)
            .filter(named -> recorded.rangeOf(named) != null || replayed.rangeOf(named) != null)
            .findFirst()
            .orElseGet(() -> (inRecorded ? recorded : replayed).pathAt(frameOffset));
    return new Spot(path, inRecorded ? Side.BASELINE : Side.CANDIDATE, frameOffset);
  }
}
