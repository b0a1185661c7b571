package dev.reprise.views.plot;

import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The pinned charts, and below them one for the selected field. */
public final class PlotView extends ScrollPane {
  private final PlotViewModel model;
  private final ObservableValue<Palette> palette;
  private final VBox column = new VBox();
  private final Label empty =
      Controls.label(
          "Select a number, in Fields or in Topics, to plot it over time. A message such as a"
              + " position plots all its numbers, a quaternion its roll, pitch and yaw, and an"
              + " array its elements.",
          "remark");
  private final Map<Chart, ChartPane> panes = new HashMap<>();

  /** The chart that last had the focus, until another field is selected. */
  private @Nullable Chart used;

  public PlotView(PlotViewModel model, ObservableValue<Palette> palette) {
    this.model = model;
    this.palette = palette;
    Controls.addStylesheet(this, "plot.css");
    getStyleClass().add("plot");
    empty.setWrapText(true);
    setContent(column);
    setFocusTraversable(true);
    setAccessibleText("Plots");
    setFitToWidth(true);
    setFitToHeight(true);
    setHbarPolicy(ScrollBarPolicy.NEVER);
    model.revisionProperty().subscribe(_ -> refresh());
    palette.addListener((_, _, _) -> refresh());
  }

  /** The keys then act on the chart that was used last. */
  @Override
  public void requestFocus() {
    current().ifPresentOrElse(ChartPane::focusPlot, super::requestFocus);
  }

  public boolean isPossible(PlotAction action) {
    return current()
        .map(ChartPane::chart)
        .filter(
            chart -> action.isPossible(model, chart) || (action.needsValues() && !chart.isRead()))
        .isPresent();
  }

  public boolean isOn(PlotAction action) {
    return current().filter(pane -> action.isOn(pane.chart())).isPresent();
  }

  /** On the chart that was used last, which also takes the keyboard. */
  public void run(PlotAction action) {
    current()
        .ifPresent(
            pane -> {
              pane.focusPlot();
              pane.run(action);
            });
  }

  public boolean hasSeveralLines() {
    return current().filter(pane -> pane.chart().lines().size() > 1).isPresent();
  }

  public void focusLegend() {
    current().ifPresent(ChartPane::focusLegend);
  }

  Optional<ChartPane> current() {
    return Optional.ofNullable(panes.get(used))
        .or(() -> model.charts().reversed().stream().findFirst().map(panes::get));
  }

  private void refresh() {
    boolean hadFocus = isFocusWithin();
    panes.keySet().retainAll(model.charts());
    List<ChartPane> shown =
        model.charts().stream().map(chart -> panes.computeIfAbsent(chart, this::pane)).toList();
    List<Node> children = column.getChildren();
    if (shown.isEmpty() && !children.contains(empty)) {
      column.getChildren().setAll(empty);
    } else if (!shown.isEmpty() && !children.equals(shown)) {
      // Panes that stay are not taken out, so they keep the keyboard.
      children.retainAll(shown);
      for (int place = 0; place < shown.size(); place++) {
        if (children.indexOf(shown.get(place)) != place) {
          children.remove(shown.get(place));
          children.add(place, shown.get(place));
        }
      }
      if (hadFocus && shown.stream().noneMatch(Node::isFocusWithin)) {
        current().ifPresent(ChartPane::focusPlot);
      }
    }
    if (model.shownProperty().get()) {
      shown.forEach(pane -> pane.refresh(palette.getValue()));
    }
  }

  private ChartPane pane(Chart chart) {
    ChartPane pane = new ChartPane(model, chart, palette.getValue());
    VBox.setVgrow(pane, Priority.ALWAYS);
    pane.focusWithinProperty().addListener((_, _, within) -> used = within ? chart : used);
    used = chart;
    // The selected field's chart comes last, and may lie below those that are pinned.
    setVvalue(getVmax());
    return pane;
  }
}
