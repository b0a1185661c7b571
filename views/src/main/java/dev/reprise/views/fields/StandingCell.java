package dev.reprise.views.fields;

import dev.reprise.views.frame.FieldRow;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.TreeTableCell;
import org.jspecify.annotations.Nullable;

/** Says whether a differing row fails. On the selected failing row it offers a tolerance. */
final class StandingCell extends TreeTableCell<FieldRow, FieldRow> {
  private final FieldActions actions;
  private final ObservableValue<FieldRow> selected;
  private final Button tolerate = new Button("Tolerate this");

  StandingCell(FieldActions actions, ObservableValue<FieldRow> selected) {
    this.actions = actions;
    this.selected = selected;
    tolerate.getStyleClass().add("tolerate");
    tolerate.setFocusTraversable(false);
    tolerate.setMinWidth(USE_PREF_SIZE);
    tolerate.setOnAction(_ -> actions.tolerate(getItem()));
    setContentDisplay(ContentDisplay.RIGHT);
    selected.addListener((_, _, _) -> offer());
  }

  @Override
  protected void updateItem(@Nullable FieldRow row, boolean empty) {
    super.updateItem(row, empty);
    setText(empty || row == null ? null : words(row));
    offer();
  }

  private void offer() {
    FieldRow row = getItem();
    setGraphic(
        !isEmpty() && row != null && row.equals(selected.getValue()) && actions.canTolerate(row)
            ? tolerate
            : null);
  }

  private static String words(FieldRow row) {
    return switch (row.standing()) {
      case SAME -> "";
      case TOLERATED -> "≈ " + (row.reason().isEmpty() ? "passes" : row.reason());
      case DIFFERS -> "≠ differs";
      case FAILS -> ("◆ fails " + row.reason()).strip();
    };
  }
}
