package dev.reprise.mcap.types;

/** A definition is invalid or incomplete. The message names the type or file, and the line. */
public final class SchemaException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SchemaException(String message) {
    super(message);
  }
}
