package dev.reprise.mcap.encoding.value;

/**
 * A problem with one value. Its field's path is added as it propagates out of a codec, so paths
 * cost nothing for valid frames.
 */
public final class FieldFault extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final StringBuilder path = new StringBuilder();

  public FieldFault(String problem) {
    super(problem, null, false, false);
  }

  public FieldFault inField(String name) {
    path.insert(0, "." + name);
    return this;
  }

  public FieldFault inElement(int index) {
    path.insert(0, "[" + index + "]");
    return this;
  }

  /** As in "pkg/Type, field poses[3].x: problem". */
  public String describe(String typeName) {
    return typeName + (path.isEmpty() ? "" : ", field " + path.substring(1)) + ": " + getMessage();
  }
}
