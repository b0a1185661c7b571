package dev.reprise.node.internal;

import dev.reprise.node.Message;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The base of every generated message class. */
public abstract class GeneratedMessage implements Message {
  /** Protected and a field, so that it can never collide with a generated accessor. */
  protected final Fields fields;

  protected GeneratedMessage(Fields fields) {
    this.fields = fields;
  }

  final Fields fields() {
    return fields;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof GeneratedMessage that
        && getClass().isInstance(that)
        && Arrays.deepEquals(comparable(fields.values()), comparable(that.fields.values()));
  }

  @Override
  public final int hashCode() {
    return Arrays.deepHashCode(comparable(fields.values()));
  }

  /** The same values with arrays in place of lists, which the deep methods of Arrays skip. */
  private static Object[] comparable(Object[] values) {
    Object[] result = new Object[values.length];
    for (int i = 0; i < values.length; i++) {
      Object value = values[i] instanceof List<?> list ? list.toArray() : values[i];
      result[i] = value instanceof Object[] nested ? comparable(nested) : value;
    }
    return result;
  }
}
