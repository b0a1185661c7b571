package dev.reprise.views.picture;

/** A message that cannot be drawn. The text is for the user. */
final class Undrawable extends RuntimeException {
  private static final long serialVersionUID = 1;

  Undrawable(String message) {
    super(message, null, false, false);
  }
}
