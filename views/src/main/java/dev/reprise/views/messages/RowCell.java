package dev.reprise.views.messages;

import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.meaning.LogEntry;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/**
 * A line's time, level, node and run, over its text. A bar in a run's colour marks a difference.
 */
final class RowCell extends ListCell<Row> {
  static final int HEIGHT_PIXELS = 38;
  private static final int LINE_CHARACTERS = 400;
  private static final int TIP_CHARACTERS = 2000;

  private final Inspection inspection;
  private final ObservableValue<Palette> palette;
  private final Rectangle bar = new Rectangle(3, HEIGHT_PIXELS - 4);
  private final Label time = Controls.label("", "detail");
  private final Label level = new Label();
  private final Label node = Controls.label("", "detail");
  private final Label mark = new Label();
  private final Label text = new Label();
  private final HBox content;
  private final Tooltip tip = new Tooltip();

  RowCell(Inspection inspection, ObservableValue<Palette> palette) {
    this.inspection = inspection;
    this.palette = palette;
    Stream.of(time, level, mark).forEach(label -> label.setMinWidth(USE_PREF_SIZE));
    node.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
    node.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(node, Priority.ALWAYS);
    VBox lines = new VBox(new HBox(8, time, level, node, mark), text);
    lines.setAlignment(Pos.CENTER_LEFT);
    HBox.setHgrow(lines, Priority.ALWAYS);
    content = new HBox(7, bar, lines);
    content.setAlignment(Pos.CENTER_LEFT);
    content.prefWidthProperty().bind(widthProperty().subtract(16));
    setPrefWidth(0);
    tip.setWrapText(true);
    tip.setMaxWidth(700);
  }

  /** As it is copied. */
  static String describe(Row row, Inspection inspection) {
    LogEntry entry = row.line().entry();
    return Phrases.join(
        "  ",
        inspection.time(row.line().timeNs()),
        entry.level().name(),
        Printable.line(entry.node()),
        Printable.block(entry.text(), "  "),
        row.mark().isEmpty() ? "" : "(" + row.mark() + ")");
  }

  @Override
  protected void updateItem(@Nullable Row row, boolean empty) {
    super.updateItem(row, empty);
    if (empty || row == null) {
      setGraphic(null);
      setTooltip(null);
      setAccessibleText(null);
      return;
    }
    LogEntry entry = row.line().entry();
    Color run = palette.getValue().of(row.line().side());
    bar.setFill(row.presence().differs() ? run : Color.TRANSPARENT);
    bar.setOpacity(row.presence() == Row.Presence.ONE_RUN ? 1 : 0.4);
    time.setText(inspection.time(row.line().timeNs()));
    level.setText(entry.level().name());
    level.getStyleClass().setAll("label", "level", entry.level().name().toLowerCase(Locale.ROOT));
    node.setText(Printable.line(entry.node()));
    mark.setText(row.mark());
    mark.getStyleClass()
        .setAll("label", row.presence() == Row.Presence.ONE_RUN ? "run-mark" : "detail");
    text.setText(
        Printable.line(
            Printable.cut(entry.text(), LINE_CHARACTERS).strip().replaceAll("\\R", " ↵ ")));
    String whole = Printable.cut(describe(row, inspection), TIP_CHARACTERS);
    tip.setText(whole + "\n" + Printable.line(row.line().topic()));
    setTooltip(tip);
    setAccessibleText(whole);
    setGraphic(content);
  }
}
