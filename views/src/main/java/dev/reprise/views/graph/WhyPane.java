package dev.reprise.views.graph;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Tweaks;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.views.model.Wording;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Glyphs;
import dev.reprise.views.theme.NameLabel;
import dev.reprise.views.theme.Palette;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The lines that explain the selection. A click or Enter on one selects it. */
final class WhyPane extends BorderPane {
  private final WhyViewModel model;
  private final ListView<WhyViewModel.Line> list = new ListView<>();

  WhyPane(WhyViewModel model, ObservableValue<Palette> palette) {
    this.model = model;
    Label title = Controls.label("Why?", "node-name");
    title.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(title, Priority.ALWAYS);
    Button walk = new Button("Go to the cause");
    walk.setId("walk");
    walk.disableProperty().bind(model.walkableProperty().isEqualTo(false));
    walk.setOnAction(
        _ -> {
          model.walkToCause();
          list.requestFocus();
        });
    HBox head = new HBox(title, walk);
    head.getStyleClass().add("why-head");
    list.setId("why");
    list.setAccessibleText("Where the selected frame came from");
    list.getStyleClass().add(Tweaks.EDGE_TO_EDGE);
    list.setCellFactory(_ -> new LineCell(palette));
    list.setOnKeyPressed(
        key -> {
          WhyViewModel.Line line = list.getSelectionModel().getSelectedItem();
          if (key.getCode() == KeyCode.ENTER && line != null) {
            model.choose(line);
            key.consume();
          }
        });
    palette.addListener((_, _, _) -> list.refresh());
    model
        .linesProperty()
        .subscribe(
            lines -> {
              list.getItems().setAll(lines);
              follow();
            });
    setTop(head);
    setCenter(list);
  }

  String text() {
    return list.getItems().stream().map(WhyViewModel.Line::text).collect(joining("\n"));
  }

  private void follow() {
    list.getSelectionModel().clearSelection();
    list.getItems().stream()
        .filter(line -> line.event() != null && line.event().equals(model.selected()))
        .findFirst()
        .ifPresent(list.getSelectionModel()::select);
  }

  private final class LineCell extends ListCell<WhyViewModel.Line> {
    private final ObservableValue<Palette> palette;

    LineCell(ObservableValue<Palette> palette) {
      this.palette = palette;
      setPrefWidth(0);
      setOnMouseClicked(_ -> Optional.ofNullable(getItem()).ifPresent(model::choose));
    }

    @Override
    protected void updateItem(WhyViewModel.@Nullable Line line, boolean empty) {
      super.updateItem(line, empty);
      if (empty || line == null) {
        setGraphic(null);
        setAccessibleText(null);
        return;
      }
      Canvas glyph = new Canvas(line.event() == null ? 0 : 17, 16);
      if (line.mark() != null) {
        Glyphs.draw(glyph.getGraphicsContext2D(), palette.getValue(), line.mark(), 7, 8);
      }
      VBox words = new VBox();
      if (!line.title().isEmpty()) {
        words
            .getChildren()
            .add(new NameLabel(line.title(), line.event() == null ? "why-heading" : "why-title"));
      }
      if (!line.detail().isEmpty()) {
        Label detail =
            Controls.label(
                Wording.breakable(Printable.line(line.detail())),
                line.event() == null ? "why-title" : "detail");
        detail.setWrapText(true);
        detail.setMinHeight(USE_PREF_SIZE);
        words.getChildren().add(detail);
      }
      words.prefWidthProperty().bind(list.widthProperty().subtract(28 + glyph.getWidth()));
      words.maxWidthProperty().bind(words.prefWidthProperty());
      setGraphic(new HBox(glyph, words));
      setAccessibleText(line.text());
    }
  }
}
