package dev.reprise.views.tree;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.views.theme.Glyphs;
import dev.reprise.views.theme.NameLabel;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.theme.RowTreeCell;
import java.util.function.BooleanSupplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** A mark, a name, a type and a count. The type gives way first when the pane is narrow. */
final class EntryCell extends RowTreeCell<Entry> {
  private final ObservableValue<Palette> palette;
  private final BooleanSupplier showingMatches;
  private final Canvas glyph = new Canvas(13, 16);
  private final NameLabel name = new NameLabel();
  private final Label type = new Label();
  private final Label count = new Label();

  private final Tooltip tip = new Tooltip();

  EntryCell(ObservableValue<Palette> palette, BooleanSupplier showingMatches) {
    super(4);
    this.palette = palette;
    this.showingMatches = showingMatches;
    row.getChildren().addAll(glyph, name, type, count);

    type.getStyleClass().add("detail");
    type.setMinWidth(0);
    type.setPrefWidth(0);
    type.setMaxWidth(Double.MAX_VALUE);
    type.visibleProperty().bind(type.widthProperty().greaterThan(28));
    HBox.setHgrow(type, Priority.ALWAYS);
    count.getStyleClass().add("detail");
    count.setMinWidth(USE_PREF_SIZE);
  }

  @Override
  protected void updateItem(@Nullable Entry entry, boolean empty) {
    super.updateItem(entry, empty);
    if (empty || entry == null) {
      showRow(false);
      setTooltip(null);
      setAccessibleText(null);
      return;
    }
    boolean field = entry.kind() == Entry.Kind.FIELD;
    boolean match = showingMatches.getAsBoolean();
    name.setName(!field ? entry.lane() : match ? entry.field() : after('.', entry.field()));
    name.getStyleClass()
        .setAll(
            "label",
            entry.kind() == Entry.Kind.HEADING ? "heading" : entry.changed() ? "changed" : "name");
    type.setText(
        Printable.line(
            !match || entry.kind() == Entry.Kind.TOPIC
                ? after('/', entry.type())
                : field ? entry.lane() : "node"));
    type.setTextOverrun(match && field ? OverrunStyle.LEADING_ELLIPSIS : OverrunStyle.ELLIPSIS);
    count.setText(entry.count());
    GraphicsContext graphics = glyph.getGraphicsContext2D();
    graphics.clearRect(0, 0, glyph.getWidth(), glyph.getHeight());
    glyph.setManaged(entry.kind() != Entry.Kind.HEADING);
    if (entry.mark() != null) {
      Glyphs.draw(graphics, palette.getValue(), entry.mark(), 6, 8);
    } else if (entry.changed()) {
      graphics.setFill(palette.getValue().cause());
      graphics.fillText("≠", 1, 12);
    }
    tip.setText(entry.description());
    setTooltip(tip);
    setAccessibleText(entry.description());
    showRow(true);
  }

  private static String after(char separator, String text) {
    return text.substring(text.lastIndexOf(separator) + 1);
  }
}
