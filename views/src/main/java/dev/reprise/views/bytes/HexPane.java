package dev.reprise.views.bytes;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.frame.LoadedFrame;
import dev.reprise.views.model.FrameLocation;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.PaintedPane;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.theme.Typeface;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** One run's bytes. Only the rows in view are drawn. */
final class HexPane extends PaintedPane {
  private static final HexFormat HEX = HexFormat.of();

  private final Side side;
  private final FrameViewModel frames;
  private final BytesViewModel model;

  // As last painted.
  private int topRow;
  private ByteRange shown = new ByteRange(0, 0);

  HexPane(
      Side side, FrameViewModel frames, BytesViewModel model, ObservableValue<Palette> palette) {
    super(palette);
    this.side = side;
    this.frames = frames;
    this.model = model;
    setId(side == Side.BASELINE ? "baseline-bytes" : "candidate-bytes");
    accessibleTextProperty().bind(frames.pairProperty().map(_ -> title() + " bytes"));
    setFocusTraversable(true);
    setOnMousePressed(
        event -> {
          requestFocus();
          frames.selectByte(
              side, model.grid().offsetAt(event.getX(), event.getY(), model.topRow(side)));
        });
    setOnKeyPressed(this::move);
    repaintOn(
        frames.pairProperty(),
        frames.locationProperty(),
        model.gridProperty(),
        model.topRowProperty(),
        focusedProperty());
  }

  @Override
  protected void paint(GraphicsContext graphics, Palette colours) {
    LoadedFrame frame = frames.pair().frame(side);
    if (frame == null) {
      return;
    }
    topRow = model.topRow(side);
    shown = model.shown(side);
    heading(graphics, colours, frame);
    DecodedFrame decoded = frame.decoded();
    if (decoded != null) {
      for (ByteRegion region : ByteRegion.within(decoded, shown)) {
        graphics.setFill(
            switch (region.kind()) {
              case HEADER -> colours.headerBytes();
              case FIELD -> colours.fieldBytes();
              case PADDING -> colours.paddingBytes();
            });
        boxes(region.range(), box -> fill(graphics, box));
      }
    }
    ByteRange field = frame.rangeOf(frames.location().path());
    if (field != null) {
      graphics.setFill(Palette.faded(colours.accent(), 0.2));
      boxes(field, box -> fill(graphics, box));
    }
    int firstDifference = frames.pair().offsetIn(side, frames.pair().firstDifference());
    for (int at = shown.offset(); at < Math.min(shown.end(), frame.sizeBytes()); at++) {
      cell(graphics, colours, frame, at, at == firstDifference);
    }
    int selected = frames.pair().offsetIn(side, frames.location());
    if (selected >= 0 && selected < frame.sizeBytes()) {
      graphics.setStroke(colours.accent());
      graphics.setLineWidth(frames.location().side() == side ? 2 : 0.7);
      boxes(
          new ByteRange(selected, 1),
          box ->
              graphics.strokeRoundRect(
                  box.getMinX() - 1,
                  box.getMinY() - 1,
                  box.getWidth() + 2,
                  box.getHeight() + 2,
                  5,
                  5));
    }
  }

  private void heading(GraphicsContext graphics, Palette colours, LoadedFrame frame) {
    double y = HexGrid.TITLE_PIXELS / 2.0;
    graphics.setFill(colours.subtle());
    graphics.fillRect(0, 0, getWidth(), HexGrid.TITLE_PIXELS);
    graphics.setFill(isFocused() ? colours.accent() : colours.border());
    graphics.fillRect(0, HexGrid.TITLE_PIXELS - 1, getWidth(), 1);
    graphics.setFill(colours.of(side));
    graphics.fillRect(10, y - 5, 10, 10);
    graphics.setFont(Typeface.PLAIN.font());
    graphics.setFill(colours.text());
    FrameLocation location = frames.location();
    String title = String.format(Locale.ROOT, "%s · %,d B", title(), frame.sizeBytes());
    String place = " · byte " + location.frameOffset();
    if (location.side() == side
        && location.frameOffset() >= 0
        && 30 + Typeface.PLAIN.width(title + place) < getWidth()) {
      title += place;
      String holder = Printable.line(frame.pathAt(location.frameOffset()));
      double room = getWidth() - 50 - Typeface.PLAIN.width(title);
      title += holder.isEmpty() || room < 30 ? "" : " · " + Typeface.PLAIN.fit(holder, room);
    }
    graphics.fillText(title, 26, y);
  }

  private void cell(
      GraphicsContext graphics,
      Palette colours,
      LoadedFrame frame,
      int frameOffset,
      boolean isFirstDifference) {
    HexGrid grid = model.grid();
    double y = grid.yOf(frameOffset, topRow) + HexGrid.ROW_PIXELS / 2.0;
    if (frameOffset % grid.bytesPerRow() == 0) {
      graphics.setFont(Typeface.MONO.font());
      graphics.setFill(colours.mutedText());
      graphics.setTextAlign(TextAlignment.RIGHT);
      graphics.fillText(
          Integer.toString(frameOffset),
          HexGrid.OFFSETS_PIXELS - 8,
          y,
          HexGrid.OFFSETS_PIXELS - 10);
    }
    byte value = frame.byteAt(frameOffset);
    boolean differs = frames.pair().differsAt(side, frameOffset);
    boolean tolerated = differs && frames.pair().toleratesAt(side, frameOffset);
    Color ink = tolerated ? colours.tolerated() : differs ? colours.cause() : colours.text();
    graphics.setFont((differs && !tolerated ? Typeface.MONO_BOLD : Typeface.MONO).font());
    graphics.setTextAlign(TextAlignment.CENTER);
    graphics.setFill(ink);
    if (tolerated) {
      graphics.fillRect(grid.xOf(frameOffset) + 3, y + 7, HexGrid.CELL_PIXELS - 6, 1);
    }
    if (grid.showsCharacters()) {
      graphics.fillText(
          value >= ' ' && value <= '~' ? Character.toString(value) : "·",
          grid.characterXOf(frameOffset),
          y);
    }
    if (isFirstDifference) {
      boxes(new ByteRange(frameOffset, 1), box -> fill(graphics, box));
      graphics.setFill(colours.background());
    }
    graphics.fillText(HEX.toHexDigits(value), grid.xOf(frameOffset) + HexGrid.CELL_PIXELS / 2.0, y);
  }

  /** One box for each shown row that the range touches. */
  private void boxes(ByteRange range, Consumer<Rectangle2D> draw) {
    HexGrid grid = model.grid();
    int end = Math.min(range.end(), shown.end());
    int from = Math.max(range.offset(), shown.offset());
    while (from < end) {
      int to = Math.min(end, (from / grid.bytesPerRow() + 1) * grid.bytesPerRow());
      draw.accept(
          new Rectangle2D(
              grid.xOf(from) + 1,
              grid.yOf(from, topRow) + 1,
              (to - from) * HexGrid.CELL_PIXELS - 2,
              HexGrid.ROW_PIXELS - 2));
      from = to;
    }
  }

  private static void fill(GraphicsContext graphics, Rectangle2D box) {
    graphics.fillRoundRect(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight(), 4, 4);
  }

  private void move(KeyEvent event) {
    if (event.isShortcutDown() && event.getCode() == KeyCode.C) {
      model.copy(side).ifPresent(Controls::copy);
      event.consume();
      return;
    }
    int row = model.grid().bytesPerRow();
    switch (event.getCode()) {
      case LEFT -> model.moveBy(side, -1);
      case RIGHT -> model.moveBy(side, 1);
      case UP -> model.moveBy(side, -row);
      case DOWN -> model.moveBy(side, row);
      case PAGE_UP -> model.moveBy(side, -row * model.grid().visibleRows());
      case PAGE_DOWN -> model.moveBy(side, row * model.grid().visibleRows());
      case HOME -> model.moveTo(side, 0);
      case END -> model.moveTo(side, Integer.MAX_VALUE);
      case OPEN_BRACKET -> model.previousDifference();
      case CLOSE_BRACKET -> model.nextDifference();
      default -> {
        return;
      }
    }
    event.consume();
  }

  private String title() {
    return frames.showsTwoRuns() ? FrameViewModel.titleOf(side) : "Frame";
  }
}
