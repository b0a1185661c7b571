package dev.reprise.views.plot;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.theme.Palette;
import java.util.List;
import javafx.scene.paint.Color;

/** How one run of a line is drawn. */
record Pen(Color colour, double widthPixels) {
  /** They start with red, green and blue, as x, y and z are drawn in robotics. */
  private static final List<String> ON_LIGHT =
      List.of("#c4401c", "#00997a", "#1769d6", "#a8439c", "#6b6b00", "#24292f");

  private static final List<String> ON_DARK =
      List.of("#ff8360", "#2fd1a6", "#62a8ff", "#e58fdb", "#c3c75a", "#c9d1d9");

  /**
   * One curve has the colours of the runs, and several have a colour each. The baseline is wide and
   * pale, so that it shows on both sides of the candidate where they are equal.
   */
  static Pen of(Chart chart, Line line, Side side, Palette palette) {
    boolean twoRuns = line.curves().baseline().size() > 0 && line.curves().candidate().size() > 0;
    boolean one = chart.isXy() || chart.lines().size() == 1;
    Color colour = one ? palette.of(side) : colourOf(chart.lines().indexOf(line), palette);
    return twoRuns && side == Side.BASELINE
        ? new Pen(colour.interpolate(palette.background(), one ? 0.25 : 0.6), one ? 3.5 : 4.5)
        : new Pen(colour, 1.4);
  }

  /** For a legend that tells the runs apart, whatever their lines' colours. */
  Pen inGrey(Palette palette) {
    return new Pen(
        palette.text().interpolate(palette.background(), widthPixels > 2 ? 0.6 : 0), widthPixels);
  }

  /** After the sixth, the colours repeat in a lighter shade. */
  static Color colourOf(int place, Palette palette) {
    List<String> colours = palette.background().getBrightness() > 0.5 ? ON_LIGHT : ON_DARK;
    return Color.web(colours.get(place % colours.size()))
        .interpolate(palette.background(), place / colours.size() % 2 * 0.4);
  }
}
