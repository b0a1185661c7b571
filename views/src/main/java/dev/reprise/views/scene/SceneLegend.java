package dev.reprise.views.scene;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.scene.Note;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Wording;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import java.util.List;
import java.util.stream.DoubleStream;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.paint.CycleMethod;
import javafx.scene.paint.LinearGradient;
import javafx.scene.paint.Stop;
import javafx.scene.shape.Rectangle;

/** Names what is drawn, and says what could not be placed and why. */
final class SceneLegend extends VBox {
  /** Under which it is shown or hidden, like a layer. */
  static final String NAME = "Legend";

  private static final PseudoClass WARNS = PseudoClass.getPseudoClass("warns");
  private static final int MOST_ROWS = 8;
  private static final double SWATCH_PIXELS = 14;

  private List<LegendRow> rows = List.of();

  SceneLegend(SceneViewModel model, ObservableValue<Palette> palette) {
    setId("scene-legend");
    getStyleClass().add("scene-legend");
    setMouseTransparent(true);
    model
        .stateProperty()
        .subscribe(
            state -> {
              List<LegendRow> now =
                  LegendRow.of(state).stream()
                      .filter(row -> row.note().warns() || model.isLayerShown(NAME))
                      .toList();
              if (!now.equals(rows)) {
                rows = now;
                fill(palette.getValue());
              }
            });
    palette.subscribe(this::fill);
  }

  private void fill(Palette palette) {
    getChildren().clear();
    setVisible(!rows.isEmpty());
    if (rows.stream()
        .anyMatch(row -> row.sides().size() > 1 && row.swatch() != LegendRow.Swatch.HEAT)) {
      HBox key = new HBox(12);
      for (Side side : Side.values()) {
        key.getChildren()
            .add(
                name(
                    new LegendRow(
                        LegendRow.Swatch.LINE, List.of(side), Inspection.nameOf(side), Note.NONE),
                    palette));
      }
      getChildren().add(key);
    }
    for (LegendRow row : rows.stream().limit(MOST_ROWS).toList()) {
      if (!row.text().isEmpty()) {
        getChildren().add(name(row, palette));
      }
      if (!row.note().text().isEmpty()) {
        Label note = Controls.label(Printable.line(row.note().text()), "note");
        note.setWrapText(true);
        note.pseudoClassStateChanged(WARNS, row.note().warns());
        getChildren().add(note);
      }
    }
    if (rows.size() > MOST_ROWS) {
      getChildren()
          .add(Controls.label("and " + (rows.size() - MOST_ROWS) + " more, under Layers", "note"));
    }
  }

  private static Node name(LegendRow row, Palette palette) {
    Label name = new Label(Wording.breakable(row.text()));
    name.setWrapText(true);
    HBox line = new HBox(6, swatch(row, palette), name);
    line.setFillHeight(false);
    return line;
  }

  private static Node swatch(LegendRow row, Palette palette) {
    HBox box = new HBox();
    box.setAlignment(Pos.CENTER);
    box.setMinSize(SWATCH_PIXELS, SWATCH_PIXELS);
    if (row.swatch() == LegendRow.Swatch.HEAT) {
      List<Stop> stops =
          DoubleStream.of(0, 0.5, 1)
              .mapToObj(share -> new Stop(share, Pen.heat(share, palette)))
              .toList();
      box.getChildren()
          .add(
              new Rectangle(
                  SWATCH_PIXELS,
                  8,
                  new LinearGradient(0, 0, 1, 0, true, CycleMethod.NO_CYCLE, stops)));
      return box;
    }
    boolean line = row.swatch() == LegendRow.Swatch.LINE;
    List<Color> colours =
        row.sides().isEmpty()
            ? List.of(line ? palette.mutedText() : palette.text())
            : row.sides().stream().map(palette::of).toList();
    colours.forEach(
        colour ->
            box.getChildren()
                .add(
                    new Rectangle(
                        line ? SWATCH_PIXELS / colours.size() : 6, line ? 3 : 6, colour)));
    return box;
  }
}
