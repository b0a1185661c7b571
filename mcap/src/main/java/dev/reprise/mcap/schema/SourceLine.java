package dev.reprise.mcap.schema;

import java.io.Serializable;

/**
 * Where a definition, or one of its members, was written.
 *
 * @param line from 1; or 0 for the source as a whole
 */
public record SourceLine(String source, int line) implements Serializable {
  SchemaException error(String problem) {
    return new SchemaException(this, problem, null);
  }

  @Override
  public String toString() {
    return line == 0 ? source : source + ":" + line;
  }
}
