package dev.reprise.views.log;

import atlantafx.base.theme.Tweaks;
import dev.reprise.views.theme.Controls;
import javafx.collections.ListChangeListener;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;

/** The log, scrolled to its end. */
public final class LogView extends ListView<String> {
  public LogView(LogViewModel model) {
    super(model.lines());
    setId("log");
    setAccessibleText("Log");
    getStyleClass().addAll(Tweaks.EDGE_TO_EDGE, "log");
    setFixedCellSize(19);
    Label empty = Controls.label("What the compiler and the nodes print appears here.", "remark");
    setPlaceholder(empty);
    model
        .lines()
        .addListener(
            (ListChangeListener<String>) _ -> scrollTo(Math.max(0, model.lines().size() - 1)));
  }
}
