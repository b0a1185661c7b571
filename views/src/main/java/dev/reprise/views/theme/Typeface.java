package dev.reprise.views.theme;

import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;

/** A font for text on a canvas, which does not shorten or measure text by itself. */
public record Typeface(Font font) {
  public static final Typeface PLAIN = new Typeface(Font.font(12));
  public static final Typeface SMALL = new Typeface(Font.font(11));
  public static final Typeface MONO = new Typeface(Font.font("Monospaced", 12));
  public static final Typeface MONO_BOLD =
      new Typeface(Font.font("Monospaced", FontWeight.BOLD, 12));

  public double width(String text) {
    Text measured = new Text(text);
    measured.setFont(font);
    return measured.getLayoutBounds().getWidth();
  }

  /** Cuts the start, since names differ most at their ends, and by whole parts where it can. */
  public String fit(String text, double width) {
    String shown = text;
    int kept = text.length();
    while (kept > 0 && width(shown) > width) {
      kept = Math.min(kept - 1, (int) (kept * width / width(shown)));
      shown = "…" + text.substring(text.length() - Math.max(0, kept));
    }
    return kept == text.length()
        ? text
        : shown.replaceFirst("^…(?:[^/]*(?=/.)|[^./]*\\.(?=\\D)|[^./_]*_(?=.))", "…");
  }
}
