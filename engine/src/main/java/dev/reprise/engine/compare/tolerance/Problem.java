package dev.reprise.engine.compare.tolerance;

import dev.reprise.mcap.schema.yaml.YamlException;
import dev.reprise.mcap.schema.yaml.YamlNode;

/**
 * Something to say about a place in a tolerance file.
 *
 * @param line from 1, as is the column; 0 for the file as a whole
 */
public record Problem(Severity severity, int line, int column, String message) {

  public enum Severity {
    ERROR,
    WARNING,
    /** Valid here, but Cerulion 1.0 would refuse it. */
    PORTABILITY
  }

  static Problem of(YamlException error) {
    return new Problem(Severity.ERROR, error.line(), error.column(), error.problem());
  }

  static Problem at(YamlNode node, Severity severity, String message) {
    return new Problem(severity, node.line(), node.column(), message);
  }

  public String describe(String fileName) {
    return fileName + (line == 0 ? "" : ":" + line + ":" + column) + ": " + message;
  }
}
