package dev.reprise.views.graph;

import static java.util.Objects.requireNonNull;

import dev.reprise.views.theme.Palette;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;

/** The diagram beside the explanation of the selected frame. */
public final class GraphView extends SplitPane {
  public GraphView(GraphViewModel model, ObservableValue<Palette> palette) {
    getStylesheets().add(requireNonNull(GraphView.class.getResource("graph.css")).toExternalForm());
    getStyleClass().add("graph");
    Label remark = new Label();
    remark.getStyleClass().add("remark");
    remark.setWrapText(true);
    remark.textProperty().bind(model.remarkProperty());
    remark.visibleProperty().bind(model.remarkProperty().isNotEmpty());
    remark.managedProperty().bind(remark.visibleProperty());
    BorderPane diagram = new BorderPane(new DiagramPane(model, palette));
    diagram.setTop(remark);
    WhyPane why = new WhyPane(model.why(), palette);
    getItems().addAll(diagram, why);
    setDividerPositions(0.67);
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.C && key.isShortcutDown()) {
            Clipboard.getSystemClipboard()
                .setContent(
                    Map.of(
                        DataFormat.PLAIN_TEXT,
                        Stream.iterate(
                                    getScene().getFocusOwner(),
                                    Objects::nonNull,
                                    node -> node.getParent())
                                .anyMatch(why::equals)
                            ? why.text()
                            : model.text()));
            key.consume();
          }
        });
  }
}
