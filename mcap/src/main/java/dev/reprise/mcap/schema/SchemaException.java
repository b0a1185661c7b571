package dev.reprise.mcap.schema;

import dev.reprise.mcap.schema.yaml.YamlException;
import org.jspecify.annotations.Nullable;

/** A definition is invalid or incomplete. The message names the type or file, and the line. */
public final class SchemaException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final @Nullable String unknownType;
  private final @Nullable SourceLine place;
  private final String problem;

  public SchemaException(String message) {
    this(null, message, null);
  }

  SchemaException(@Nullable SourceLine place, String problem, @Nullable String unknownType) {
    super(place == null ? problem : place + ": " + problem);
    this.place = place;
    this.problem = problem;
    this.unknownType = unknownType;
  }

  SchemaException(YamlException invalid) {
    super(invalid.getMessage());
    place = new SourceLine(invalid.sourceName(), invalid.line());
    problem = invalid.problem();
    unknownType = null;
  }

  public @Nullable SourceLine place() {
    return place;
  }

  /** The message without its place. */
  public String problem() {
    return problem;
  }

  /** The name that nothing defines, if that is the fault. */
  public @Nullable String unknownType() {
    return unknownType;
  }
}
