package dev.reprise.views.fields;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.frame.FieldRow;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.theme.Controls;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** What can be done with a row: by its menu, a key or a button. */
final class FieldActions {
  private final FrameViewModel frames;
  private @Nullable BiConsumer<String, String> onTolerate;
  private @Nullable BiConsumer<String, String> onPlot;

  FieldActions(FrameViewModel frames) {
    this.frames = frames;
  }

  void setOnTolerate(BiConsumer<String, String> action) {
    onTolerate = action;
  }

  void setOnPlot(BiConsumer<String, String> action) {
    onPlot = action;
  }

  /** A name in parentheses is not one of the message's fields, so no rule can be written on it. */
  boolean canTolerate(FieldRow row) {
    return onTolerate != null
        && frames.inspection().candidate() != null
        && row.differs()
        && !row.field().startsWith("(");
  }

  boolean canPlot(FieldRow row) {
    return onPlot != null
        && frames.inspection().baseline() != null
        && (row.isNumber() || !row.isLeaf())
        && !row.isRange()
        && !row.field().startsWith("(");
  }

  void tolerate(FieldRow row) {
    if (canTolerate(row)) {
      requireNonNull(onTolerate).accept(frames.topic(), row.field());
    }
  }

  void plot(FieldRow row) {
    if (canPlot(row)) {
      requireNonNull(onPlot).accept(frames.topic(), row.path());
    }
  }

  /** The path and each shown column, with tabs between them. Text is not shortened. */
  void copy(FieldRow row) {
    StringJoiner line = new StringJoiner("\t").add(row.path());
    for (Side side : Side.values()) {
      if (frames.pair().frame(side) != null) {
        line.add(row.wholeText(side));
      }
    }
    if (!row.delta().isEmpty()) {
      line.add(row.delta());
    }
    Controls.copy(line.toString());
  }

  /** Returns whether the key is one of this view's. */
  boolean handle(KeyEvent key, FieldRow row) {
    if (key.isAltDown() || key.isShiftDown()) {
      return false;
    }
    switch (key.getCode()) {
      case KeyCode code when code == KeyCode.C && key.isShortcutDown() -> copy(row);
      case KeyCode code when code == KeyCode.T && !key.isShortcutDown() -> tolerate(row);
      case KeyCode code when code == KeyCode.P && !key.isShortcutDown() -> plot(row);
      default -> {
        return false;
      }
    }
    return true;
  }

  ContextMenu menu(ObservableValue<FieldRow> selected) {
    MenuItem tolerate = item("Tolerate this (T)", selected, this::tolerate);
    MenuItem plot = item("Plot this (P)", selected, this::plot);
    MenuItem copy = item("Copy", selected, this::copy);
    ContextMenu menu = new ContextMenu(tolerate, plot, copy);
    menu.setOnShowing(
        _ -> {
          FieldRow row = selected.getValue();
          tolerate.setDisable(row == null || !canTolerate(row));
          plot.setDisable(row == null || !canPlot(row));
          copy.setDisable(row == null);
        });
    return menu;
  }

  private static MenuItem item(
      String title, ObservableValue<FieldRow> selected, Consumer<FieldRow> action) {
    MenuItem item = new MenuItem(title);
    item.setOnAction(_ -> Optional.ofNullable(selected.getValue()).ifPresent(action));
    return item;
  }
}
