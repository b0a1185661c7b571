package dev.reprise.views.graph;

import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.geometry.Point2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.CubicCurveTo;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.Polygon;

/** The diagram, with a button for each node and topic so that the keyboard reaches them all. */
final class DiagramPane extends ScrollPane {
  private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");

  private record Target(boolean isNode, String name, Button button) {}

  private final GraphViewModel model;
  private final ObservableValue<Palette> palette;
  private final Pane sheet = new Pane();
  private final List<Target> targets = new ArrayList<>();

  DiagramPane(GraphViewModel model, ObservableValue<Palette> palette) {
    this.model = model;
    this.palette = palette;
    sheet.setPadding(new Insets(0, Diagram.MARGIN_PIXELS, Diagram.MARGIN_PIXELS, 0));
    setContent(sheet);
    setPannable(true);
    model.pictureProperty().subscribe(_ -> rebuild());
    palette.addListener((_, _, _) -> rebuild());
    model.selection().eventProperty().addListener((_, _, _) -> follow());
    viewportBoundsProperty().map(bounds -> bounds.getWidth()).addListener((_, _, _) -> follow());
  }

  private void rebuild() {
    GraphViewModel.Picture picture = model.pictureProperty().get();
    sheet.getChildren().clear();
    targets.clear();
    picture.diagram().edges().forEach(edge -> addEdge(edge, picture.ofTopic(edge.topic())));
    for (Diagram.Card card : picture.diagram().cards()) {
      String node = card.node();
      if (node != null) {
        GraphStatus status = picture.ofNode(node);

        String detail =
            Phrases.join(" · ", status.words(), picture.places().getOrDefault(node, ""));
        Button head = add(true, node, status, "node, " + detail);
        head.setGraphic(
            new HBox(
                3, glyph(status), new VBox(label(node, "node-name"), label(detail, "detail"))));
        head.getStyleClass().add("head");
        place(head, card.x(), card.y(), Diagram.HEAD_PIXELS);
      }
      for (int row = 0; row < card.topics().size(); row++) {
        String topic = card.topics().get(row);
        GraphStatus status = picture.ofTopic(topic);
        Button port =
            add(
                false,
                topic,
                status,
                (node == null ? "outside input, " : "topic, ") + status.words());
        port.setGraphic(glyph(status));
        port.setText(
            Printable.line(
                node == null ? topic : topic.replaceFirst(".*/" + Pattern.quote(node) + "/", "")));
        port.getStyleClass().add(node == null ? "outside" : "port");
        place(port, card.x(), card.topicY(row), Diagram.ROW_PIXELS);
      }
    }
    follow();
  }

  private Button add(boolean isNode, String name, GraphStatus status, String description) {
    Button button = new Button();
    button.getStyleClass().setAll("cell-button", status.styleClass());
    button.setMnemonicParsing(false);
    button.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
    button.setAccessibleText(Printable.line(name + ", " + description).replaceFirst(", $", ""));
    button.setTooltip(new Tooltip(button.getAccessibleText()));
    button.setOnAction(
        _ -> {
          if (isNode) {
            model.selectNode(name);
          } else {
            model.selectTopic(name);
          }
        });
    button
        .focusedProperty()
        .addListener(
            (_, _, focused) -> {
              if (focused) {
                reveal(button);
              }
            });
    targets.add(new Target(isNode, name, button));
    sheet.getChildren().add(button);
    return button;
  }

  private void addEdge(Diagram.Edge edge, GraphStatus status) {
    Point2D from = edge.points().getFirst();
    Path line = new Path(new MoveTo(from.getX(), from.getY()));
    for (Point2D to : edge.points().subList(1, edge.points().size())) {
      double middle = (from.getX() + to.getX()) / 2;
      line.getElements()
          .add(
              edge.backwards()
                  ? new LineTo(to.getX(), to.getY())
                  : new CubicCurveTo(
                      middle, from.getY(), middle - 6, to.getY(), to.getX(), to.getY()));
      from = to;
    }
    line.getStyleClass().addAll(edge.backwards() ? "back-edge" : "edge", status.styleClass());
    line.setOnMouseClicked(_ -> model.selectTopic(edge.topic()));
    Polygon tip = new Polygon(0, 0, -7, -4, -7, 4);
    tip.setLayoutX(from.getX());
    tip.setLayoutY(from.getY());
    tip.getStyleClass().addAll("tip", status.styleClass());
    sheet.getChildren().addAll(line, tip);
  }

  private void follow() {
    EventRef event = model.selection().event();
    for (Target target : targets) {
      boolean current =
          event != null
              && event.lane().name().equals(target.name())
              && target.isNode() == (event.lane() instanceof NodeLane);
      target.button().pseudoClassStateChanged(CURRENT, current);
      if (current) {
        reveal(target.button());
      }
    }
  }

  private void reveal(Button button) {
    setHvalue(
        scrolled(
            getHvalue(),
            button.getLayoutX(),
            button.getPrefWidth(),
            getViewportBounds().getWidth(),
            sheet.getWidth()));
    setVvalue(
        scrolled(
            getVvalue(),
            button.getLayoutY(),
            button.getPrefHeight(),
            getViewportBounds().getHeight(),
            sheet.getHeight()));
  }

  /** The nearest scroll position, from 0 to 1, that shows the span. */
  private static double scrolled(
      double now, double start, double length, double viewPixels, double sheetPixels) {
    double hidden = sheetPixels - viewPixels;
    if (hidden <= 0 || viewPixels == 0) {
      return 0;
    }
    double offset =
        Math.min(
            start - Diagram.MARGIN_PIXELS,
            Math.max(now * hidden, start + length + Diagram.MARGIN_PIXELS - viewPixels));
    return Math.clamp(offset / hidden, 0, 1);
  }

  private Canvas glyph(GraphStatus status) {
    Canvas glyph = new Canvas(status == GraphStatus.NOT_JUDGED ? 0 : 14, 16);
    status.draw(glyph.getGraphicsContext2D(), palette.getValue(), 7, 8);
    return glyph;
  }

  private static Label label(String text, String styleClass) {
    Label label = Controls.label(Printable.line(text), styleClass);
    label.setMaxWidth(Diagram.CARD_PIXELS - 24);
    return label;
  }

  private static void place(Button button, double x, double y, double heightPixels) {
    button.relocate(x, y);
    button.setPrefSize(Diagram.CARD_PIXELS, heightPixels);
    button.setMinSize(USE_PREF_SIZE, USE_PREF_SIZE);
  }
}
