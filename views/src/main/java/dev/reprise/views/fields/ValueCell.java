package dev.reprise.views.fields;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.frame.FieldRow;
import dev.reprise.views.theme.Typeface;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeTableCell;
import org.jspecify.annotations.Nullable;

/** A value exactly, or rounded where the column would cut off its end, which may be an exponent. */
final class ValueCell extends TreeTableCell<FieldRow, String> {
  private static final int PADDING_PIXELS = 16;

  private final Side side;
  private final Tooltip exact = new Tooltip();

  ValueCell(Side side) {
    this.side = side;
    widthProperty().addListener((_, _, _) -> show());
  }

  @Override
  protected void updateItem(@Nullable String text, boolean empty) {
    super.updateItem(text, empty);
    show();
  }

  private void show() {
    String text = isEmpty() ? null : getItem();
    TreeItem<FieldRow> item = text == null ? null : getTreeTableView().getTreeItem(getIndex());
    boolean fits =
        text == null
            || item == null
            || Typeface.MONO_BOLD.width(text) <= getWidth() - PADDING_PIXELS;
    setText(fits ? text : requireNonNull(item).getValue().shortText(side));
    setAccessibleText(text);
    exact.setText(text);
    setTooltip(fits ? null : exact);
  }
}
