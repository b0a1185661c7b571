package dev.reprise.engine.inspect.picture;

/** A message that cannot be drawn. The text is for the user. */
public final class UndrawableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UndrawableException(String message) {
    super(message, null, false, false);
  }
}
