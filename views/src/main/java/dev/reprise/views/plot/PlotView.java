package dev.reprise.views.plot;

import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A plot for each pinned field, and one for the selected field. */
public final class PlotView extends ScrollPane {
  private final PlotViewModel model;
  private final ObservableValue<Palette> palette;
  private final VBox column = new VBox();
  private final Label empty =
      new Label("Select a numeric field, in Fields or in the tree, to plot it over time.");
  private final Map<Track, TrackPane> panes = new HashMap<>();

  public PlotView(PlotViewModel model, ObservableValue<Palette> palette) {
    this.model = model;
    this.palette = palette;
    Controls.addStylesheet(this, "plot.css");
    getStyleClass().add("plot");
    empty.getStyleClass().add("remark");
    setContent(column);
    setFitToWidth(true);
    setFitToHeight(true);
    setHbarPolicy(ScrollBarPolicy.NEVER);
    model.rowsProperty().subscribe(this::show);
    model.influences().forEach(value -> value.addListener((_, _, _) -> refresh()));
    palette.addListener((_, _, _) -> refresh());
  }

  private void show(List<PlotViewModel.Row> rows) {
    Set<Track> wanted = rows.stream().map(PlotViewModel.Row::track).collect(Collectors.toSet());
    panes.forEach(
        (track, pane) -> {
          if (!wanted.contains(track)) {
            pane.close();
          }
        });
    panes.keySet().retainAll(wanted);
    List<Region> shown = new ArrayList<>();
    for (PlotViewModel.Row row : rows) {
      TrackPane pane = panes.computeIfAbsent(row.track(), this::pane);
      pane.showPinned(row.pinned());
      shown.add(pane);
    }
    // Panes that stay are not taken out, so they keep the keyboard.
    column.getChildren().retainAll(shown);
    for (int place = 0; place < shown.size(); place++) {
      if (column.getChildren().indexOf(shown.get(place)) != place) {
        column.getChildren().remove(shown.get(place));
        column.getChildren().add(place, shown.get(place));
      }
    }
    if (shown.isEmpty()) {
      column.getChildren().add(empty);
    }
    refresh();
  }

  private TrackPane pane(Track track) {
    TrackPane pane = new TrackPane(model, track, palette);
    VBox.setVgrow(pane, Priority.ALWAYS);
    // One track's data can widen the axis of all.
    track.curvesProperty().addListener((_, _, _) -> refresh());
    track.remarkProperty().addListener((_, _, _) -> pane.refresh());
    return pane;
  }

  private void refresh() {
    panes.values().forEach(TrackPane::refresh);
  }
}
