package dev.reprise.mcap.encoding.value;

/** One frame does not fit its type. The message names the field and the byte. */
public final class DecodeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public DecodeException(String message) {
    super(message);
  }
}
