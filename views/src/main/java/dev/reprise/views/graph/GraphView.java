package dev.reprise.views.graph;

import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;

/** The diagram beside the explanation of the selected frame. */
public final class GraphView extends SplitPane {
  public GraphView(GraphViewModel model, ObservableValue<Palette> palette) {
    Controls.addStylesheet(this, "graph.css");
    getStyleClass().add("graph");

    BorderPane diagram = new BorderPane(new DiagramPane(model, palette));
    diagram.setTop(Controls.remark(model.remarkProperty()));
    WhyPane why = new WhyPane(model.why(), palette);
    getItems().addAll(diagram, why);
    setDividerPositions(0.67);
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        key ->
            Controls.copyOn(
                key, () -> Controls.hasFocusWithin(why, getScene()) ? why.text() : model.text()));
  }
}
