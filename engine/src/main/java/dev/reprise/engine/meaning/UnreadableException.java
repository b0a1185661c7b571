package dev.reprise.engine.meaning;

/** A message that does not hold what its type promises. The text is for the user. */
public final class UnreadableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UnreadableException(String message) {
    super(message, null, false, false);
  }
}
