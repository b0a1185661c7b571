package dev.reprise.mcap.schema;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A message's fields in declaration order.
 *
 * @param name {@code pkg/Type} for ROS types (no {@code /msg/}), otherwise as its schema has it
 */
public record MessageType(String name, List<Field> fields, List<Constant> constants) {

  /**
   * @param defaultValue null for zero or empty; else a Boolean, Long (a uint64's bits), Double or
   *     String, or a List of one of those
   */
  public record Field(String name, FieldType type, @Nullable Object defaultValue) {
    public Field(String name, FieldType type) {
      this(name, type, null);
    }
  }

  /**
   * @param value a Boolean, Long (a uint64's bits), Double or String
   */
  public record Constant(String name, FieldType type, Object value) {}

  public Optional<Field> field(String fieldName) {
    return fields.stream().filter(field -> field.name().equals(fieldName)).findFirst();
  }
}
