package dev.reprise.views.bytes;

import dev.reprise.engine.pair.Side;
import dev.reprise.mcap.value.ByteRange;
import dev.reprise.views.frame.FrameViewModel;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** The rows that both hex panes show. It keeps the selected byte in view. */
final class BytesViewModel {
  private final FrameViewModel frames;
  private final ReadOnlyObjectWrapper<HexGrid> grid =
      new ReadOnlyObjectWrapper<>(HexGrid.fitting(400, 300));
  private final ReadOnlyObjectWrapper<Integer> topRow = new ReadOnlyObjectWrapper<>(0);

  BytesViewModel(FrameViewModel frames) {
    this.frames = frames;
    frames.pairProperty().addListener((_, _, _) -> reveal());
    frames.spotProperty().addListener((_, _, _) -> reveal());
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

  ByteRange shown() {
    return new ByteRange(
        topRow() * grid().bytesPerRow(), (grid().visibleRows() + 1) * grid().bytesPerRow());
  }

  void resize(double paneWidthPixels, double paneHeightPixels) {
    grid.set(HexGrid.fitting(paneWidthPixels, paneHeightPixels));
  }

  void scrollTo(long row) {
    topRow.set(Math.clamp(row, 0, lastTopRow()));
  }

  void moveBy(Side side, int bytes) {
    int from = frames.spot().frameOffset();
    frames.selectByte(side, from < 0 ? 0 : from + bytes);
  }

  private void reveal() {
    int frameOffset = frames.spot().frameOffset();
    int row = frameOffset / grid().bytesPerRow();
    boolean stay = frameOffset < 0 || (row >= topRow() && row < topRow() + grid().visibleRows());
    scrollTo(stay ? topRow() : row - grid().visibleRows() / 2);
  }
}
