package dev.reprise.mcap.container;

/** A recording cannot be read or written. The message is for users: what, where, what to do. */
public class RecordingException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public RecordingException(String message) {
    super(message);
  }

  public RecordingException(String message, Throwable cause) {
    super(message, cause);
  }
}
