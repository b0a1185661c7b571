package dev.reprise.views.bytes;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.frame.LoadedFrame;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;

/** The rows that both hex panes show. It keeps the selected byte in view. */
final class BytesViewModel {
  private static final int MAX_COPIED_BYTES = 1 << 20;
  private static final Pattern OFFSET =
      Pattern.compile("0[xX](\\p{XDigit}+)|(\\d+|\\d{1,3}(?:,\\d{3})+)");

  private final FrameViewModel frames;
  private final ReadOnlyStringWrapper message = new ReadOnlyStringWrapper("");
  private final ReadOnlyObjectWrapper<HexGrid> grid =
      new ReadOnlyObjectWrapper<>(HexGrid.fitting(400, 300));
  private final ReadOnlyObjectWrapper<Integer> topRow = new ReadOnlyObjectWrapper<>(0);

  BytesViewModel(FrameViewModel frames) {
    this.frames = frames;
    frames.pairProperty().addListener((_, _, _) -> reveal());
    frames.locationProperty().addListener((_, _, _) -> reveal());
    frames.locationProperty().subscribe(() -> message.set(""));
    frames.pairProperty().subscribe(() -> message.set(""));
    grid.addListener((_, _, _) -> reveal());
  }

  ReadOnlyObjectProperty<HexGrid> gridProperty() {
    return grid.getReadOnlyProperty();
  }

  ReadOnlyObjectProperty<Integer> topRowProperty() {
    return topRow.getReadOnlyProperty();
  }

  HexGrid grid() {
    return grid.get();
  }

  int topRow() {
    return topRow.get();
  }

  int lastTopRow() {
    return Math.max(
        0, Math.ceilDiv(frames.pair().longestBytes(), grid().bytesPerRow()) - grid().visibleRows());
  }

  /** The other pane is shifted where that brings the selected value's partner beside it. */
  int topRow(Side side) {
    int partner = frames.pair().offsetIn(side, frames.location());
    int perRow = grid().bytesPerRow();
    return partner < 0
        ? topRow()
        : Math.max(0, topRow() + partner / perRow - frames.location().frameOffset() / perRow);
  }

  ByteRange shown(Side side) {
    return new ByteRange(
        topRow(side) * grid().bytesPerRow(), (grid().visibleRows() + 1) * grid().bytesPerRow());
  }

  void resize(double paneWidthPixels, double paneHeightPixels) {
    grid.set(HexGrid.fitting(paneWidthPixels, paneHeightPixels));
  }

  void scrollTo(long row) {
    topRow.set(Math.clamp(row, 0, lastTopRow()));
  }

  /** Why the last action did nothing, or what it copied. */
  ReadOnlyStringProperty messageProperty() {
    return message.getReadOnlyProperty();
  }

  /** Stops at the frame's ends. */
  void moveBy(Side side, int bytes) {
    int from = frames.location().frameOffset();
    moveTo(side, from < 0 ? 0 : (long) from + bytes);
  }

  void moveTo(Side side, long frameOffset) {
    LoadedFrame frame = frames.pair().frame(side);
    if (frame != null && frame.sizeBytes() > 0) {
      frames.selectByte(side, Math.clamp(frameOffset, 0, frame.sizeBytes() - 1));
    }
  }

  /** Returns whether the text names a byte of either frame. */
  boolean goTo(String typed) {
    Matcher number = OFFSET.matcher(typed.strip());
    if (!number.matches()) {
      message.set("Type an offset such as 64 or 0x40.");
      return false;
    }
    BigInteger offset =
        number.group(1) != null
            ? new BigInteger(number.group(1), 16)
            : new BigInteger(number.group(2).replace(",", ""));
    int sizeBytes = frames.pair().longestBytes();
    if (offset.compareTo(BigInteger.valueOf(sizeBytes)) >= 0) {
      message.set(
          sizeBytes == 0 ? "The frame is empty." : "The last byte is " + (sizeBytes - 1) + ".");
      return false;
    }
    select(offset.intValue(), "");
    return true;
  }

  void nextDifference() {
    select(
        frames.pair().differenceFrom(frames.location().side(), frames.location().frameOffset() + 1),
        "No later byte differs.");
  }

  void previousDifference() {
    int from = frames.location().frameOffset();
    select(
        frames
            .pair()
            .differenceBefore(frames.location().side(), from < 0 ? Integer.MAX_VALUE : from),
        "No earlier byte differs.");
  }

  /** In hexadecimal: the selected field, or the whole frame where no field is selected. */
  Optional<String> copy(Side side) {
    LoadedFrame frame = frames.pair().frame(side);
    if (frame == null) {
      return Optional.empty();
    }
    ByteRange range =
        Objects.requireNonNullElse(
            frame.rangeOf(frames.location().path()), new ByteRange(0, frame.sizeBytes()));
    if (range.length() > MAX_COPIED_BYTES) {
      message.set(
          String.format(
              Locale.ROOT,
              "%,d B is over the 1 MiB that can be copied. Select a smaller field.",
              range.length()));
      return Optional.empty();
    }
    message.set(
        String.format(Locale.ROOT, "Copied %,d B from byte %d.", range.length(), range.offset()));
    return Optional.of(
        HexFormat.ofDelimiter(" ")
            .formatHex(
                frame
                    .frame()
                    .data()
                    .asSlice(range.offset(), range.length())
                    .toArray(ValueLayout.JAVA_BYTE)));
  }

  /** On the selected side, unless only the other has that byte. */
  private void select(int frameOffset, String ifNone) {
    message.set(frameOffset < 0 ? ifNone : "");
    Side side = frames.location().side();
    LoadedFrame frame = frames.pair().frame(side);
    Side other = side == Side.BASELINE ? Side.CANDIDATE : Side.BASELINE;
    frames.selectByte(frame != null && frameOffset < frame.sizeBytes() ? side : other, frameOffset);
  }

  private void reveal() {
    int frameOffset = frames.location().frameOffset();
    int row = frameOffset / grid().bytesPerRow();
    boolean stay = frameOffset < 0 || (row >= topRow() && row < topRow() + grid().visibleRows());
    scrollTo(stay ? topRow() : row - grid().visibleRows() / 2);
  }
}
