package dev.reprise.views.theme;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.model.Mark;
import javafx.scene.paint.Color;

/**
 * Every colour that is drawn on a canvas, with the AtlantaFX theme that colours the controls to
 * match. Views observe one palette, so another theme is another instance.
 *
 * <p>The baseline is blue and the candidate orange. No mark has either colour.
 */
public record Palette(
    String controlsStylesheet,
    Color background,
    Color subtle,
    Color border,
    Color text,
    Color mutedText,
    Color accent,
    Color baseline,
    Color candidate,
    Color cause,
    Color downstream,
    Color unpaired,
    Color tolerated,
    Color headerBytes,
    Color fieldBytes,
    Color paddingBytes) {

  public static final Palette LIGHT =
      new Palette(
          new PrimerLight().getUserAgentStylesheet(),
          Color.WHITE,
          Color.web("#f6f8fa"),
          Color.web("#d8dee4"),
          Color.web("#24292f"),
          Color.web("#57606a"),
          Color.web("#0969da"),
          Color.web("#1d3f9e"),
          Color.web("#de7900"),
          Color.web("#cf222e"),
          Color.web("#ad2f84"),
          Color.web("#8f5ce8"),
          Color.web("#0f7b4f"),
          Color.web("#f3e8ff"),
          Color.web("#e3f1fd"),
          Color.web("#e6e9ed"));

  public static final Palette DARK =
      new Palette(
          new PrimerDark().getUserAgentStylesheet(),
          Color.web("#0d1117"),
          Color.web("#161b22"),
          Color.web("#30363d"),
          Color.web("#c9d1d9"),
          Color.web("#8b949e"),
          Color.web("#58a6ff"),
          Color.web("#5b8cff"),
          Color.web("#ffc53d"),
          Color.web("#ff6b61"),
          Color.web("#e667b0"),
          Color.web("#e2c5ff"),
          Color.web("#3fb950"),
          Color.web("#2a2044"),
          Color.web("#12263f"),
          Color.web("#262c34"));

  /** The stylesheet for a scene that holds views. It names only the theme's colours. */
  public static String viewsStylesheet() {
    return requireNonNull(Palette.class.getResource("views.css")).toExternalForm();
  }

  public Color of(Mark mark) {
    return switch (mark) {
      case CAUSE -> cause;
      case DOWNSTREAM -> downstream;
      case MISSING, EXTRA, RETIMED -> unpaired;
      case TOLERATED -> tolerated;
      case LEFT_OUT -> mutedText;
    };
  }

  public Color of(Side side) {
    return side == Side.BASELINE ? baseline : candidate;
  }

  public static Color faded(Color color, double opacity) {
    return color.deriveColor(0, 1, 1, opacity);
  }
}
