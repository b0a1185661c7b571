package dev.reprise.views.fields;

import dev.reprise.views.frame.FieldRow;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.TreeTableCell;
import org.jspecify.annotations.Nullable;

/** Says whether a differing row fails: in words where there is room, and else by a sign. */
final class VerdictCell extends TreeTableCell<FieldRow, FieldRow> {
  private final ObservableValue<Boolean> roomy;

  VerdictCell(ObservableValue<Boolean> roomy) {
    this.roomy = roomy;
    roomy.addListener((_, _, _) -> show());
  }

  @Override
  protected void updateItem(@Nullable FieldRow row, boolean empty) {
    super.updateItem(row, empty);
    show();
  }

  private void show() {
    String words = isEmpty() || getItem() == null ? "" : words(getItem());
    setText(roomy.getValue() || words.isEmpty() ? words : words.substring(0, 1));
    setAccessibleText(words);
  }

  private static String words(FieldRow row) {
    return switch (row.mark()) {
      case SAME -> "";
      case TOLERATED -> "≈ " + (row.reason().isEmpty() ? "passes" : row.reason());
      case DIFFERS -> "≠ differs";
      case FAILS -> ("◆ fails " + row.reason()).strip();
    };
  }
}
