package dev.reprise.views.plot;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;

/** A chart's values at the cursor, and what each colour means. A line's name shows or hides it. */
final class Legend extends FlowPane {
  private final PlotViewModel model;
  private final Chart chart;
  private final Readout readout;
  private final Label summary = Controls.label("", "readout");
  private final List<ToggleButton> switches = new ArrayList<>();
  private final HBox keys = new HBox(10);
  private List<Key> shownKeys = List.of();

  private record Key(String name, Pen pen) {}

  Legend(PlotViewModel model, Chart chart) {
    super(8, 0);
    this.model = model;
    this.chart = chart;
    readout = new Readout(model, chart);
    keys.setAlignment(Pos.CENTER_LEFT);
    summary.setWrapText(true);
    summary.maxWidthProperty().bind(widthProperty());
    getChildren().addAll(summary, keys);
  }

  void focusFirstLine() {
    switches.stream().findFirst().ifPresent(ToggleButton::requestFocus);
  }

  /** The switches stay the same controls, so that they keep the keyboard. */
  void refresh(Palette palette) {
    summary.setText(readout.summary());
    List<Line> lines = chart.lines();
    int wanted = lines.size() > 1 ? lines.size() : 0;
    while (switches.size() > wanted) {
      getChildren().remove(switches.removeLast());
    }
    while (switches.size() < wanted) {
      switches.add(lineSwitch(switches.size()));
      getChildren().add(switches.size(), switches.getLast());
    }
    for (int place = 0; place < wanted; place++) {
      Line line = lines.get(place);
      ToggleButton button = switches.get(place);
      button.setText(readout.of(line));
      button.setSelected(chart.shows(line));
      // It never narrows, or the others would jump about as its value changes.
      button.setMinWidth(button.getWidth());
      ((Rectangle) button.getGraphic())
          .setFill(chart.isXy() ? palette.mutedText() : Pen.colourOf(place, palette));
    }
    List<Key> now = keys(palette);
    if (!now.equals(shownKeys)) {
      shownKeys = now;
      keys.getChildren().setAll(now.stream().map(Legend::label).toList());
    }
  }

  private List<Key> keys(Palette palette) {
    List<Key> found = new ArrayList<>();
    List<Line> lines = chart.lines();
    for (Side side : model.showsTwoRuns() ? List.of(Side.values()) : List.<Side>of()) {
      lines.stream()
          .filter(line -> line.curves().of(side).size() > 0)
          .findFirst()
          .map(line -> Pen.of(chart, line, side, palette))
          .map(pen -> lines.size() == 1 || chart.isXy() ? pen : pen.inGrey(palette))
          .ifPresent(pen -> found.add(new Key(Inspection.nameOf(side), pen)));
    }
    if (!chart.isXy() && PlotAction.LARGEST_DIFFERENCE.isPossible(model, chart)) {
      if (chart.shownLines().stream().anyMatch(line -> line.curves().difference().hasAbsent())) {
        found.add(new Key("no partner", new Pen(palette.unpaired(), 4)));
      }
      Color band = Palette.faded(palette.tolerated(), 0.3);
      model
          .rule(chart)
          .ifPresent(
              rule ->
                  found.add(
                      new Key(
                          "rule: " + rule.describe(),
                          new Pen(band, model.band(chart).isPresent() ? 10 : 0))));
    }
    return found;
  }

  private ToggleButton lineSwitch(int place) {
    ToggleButton button = new ToggleButton("", new Rectangle(10, 3));
    button.getStyleClass().setAll("line-switch");
    button.setMnemonicParsing(false);
    button.setTooltip(
        new Tooltip("Show or hide this line" + (place < 9 ? " (" + (place + 1) + ")" : "")));
    button.setOnAction(_ -> chart.toggleLine(place));
    return button;
  }

  private static Label label(Key key) {
    Label label = Controls.label(key.name(), "readout");
    if (key.pen().widthPixels() > 0) {
      label.setGraphic(new Rectangle(12, Math.ceil(key.pen().widthPixels()), key.pen().colour()));
    }
    return label;
  }
}
