package dev.reprise.mcap.schema;

import org.jspecify.annotations.Nullable;

/** A definition is invalid or incomplete. The message names the type or file, and the line. */
public final class SchemaException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final @Nullable String unknownType;

  public SchemaException(String message) {
    this(message, null);
  }

  SchemaException(String message, @Nullable String unknownType) {
    super(message);
    this.unknownType = unknownType;
  }

  /** The name that nothing defines, if that is the fault. */
  public @Nullable String unknownType() {
    return unknownType;
  }
}
