package dev.reprise.views.picture;

import java.util.Locale;

/** A message that cannot be drawn. The text is for the user. */
final class Undrawable extends RuntimeException {
  private static final long serialVersionUID = 1;

  Undrawable(String format, Object... values) {
    super(String.format(Locale.ROOT, format, values), null, false, false);
  }
}
