package dev.reprise.mcap.schema.yaml;

/** A YAML file is invalid. The message is {@code source:line:column: problem}. */
public final class YamlException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String sourceName;
  private final int line;
  private final int column;
  private final String problem;

  YamlException(String sourceName, int line, int column, String problem) {
    super(sourceName + (line == 0 ? "" : ":" + line + ":" + column) + ": " + problem);
    this.sourceName = sourceName;
    this.line = line;
    this.column = column;
    this.problem = problem;
  }

  /** A problem of the whole file, such as its size. */
  YamlException(String sourceName, String problem) {
    this(sourceName, 0, 0, problem);
  }

  public String sourceName() {
    return sourceName;
  }

  /** From 1; or 0, and left out of the message, for a problem of the whole file. */
  public int line() {
    return line;
  }

  public int column() {
    return column;
  }

  public String problem() {
    return problem;
  }
}
