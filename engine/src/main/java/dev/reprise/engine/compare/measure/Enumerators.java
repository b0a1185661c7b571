package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.verdict.SchemaChange;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The names of a field's numbers.
 *
 * @param declared whether the field's type is an enum; otherwise the names are constants of its
 *     message, which is how .msg files spell one
 */
record Enumerators(SortedMap<String, Long> numbers, boolean declared) {

  /**
   * A constant belongs to the integer fields whose name its own begins with, and to those of its
   * type. Where the message has neither, it belongs to all its integer fields.
   */
  static Enumerators of(MessageType owner, MessageType.Field field) {
    SortedMap<String, Long> numbers = new TreeMap<>();
    if (!(element(field.type()) instanceof FieldType.Scalar scalar)) {
      return new Enumerators(numbers, false);
    }
    if (!scalar.enumerators().isEmpty()) {
      return new Enumerators(new TreeMap<>(scalar.enumerators()), true);
    }
    for (MessageType.Constant constant : owner.constants()) {
      if (scalar.primitive().isInteger()
          && constant.value() instanceof Long number
          && (fits(constant, field)
              || owner.fields().stream().noneMatch(other -> fits(constant, other)))) {
        numbers.put(constant.name(), number);
      }
    }
    return new Enumerators(numbers, false);
  }

  /**
   * The first name that stands for another number, or has gone. A new name is no change. Nor is a
   * missing constant whose number has no new name, since definitions are often stored without them.
   */
  Optional<SchemaChange> changeTo(Enumerators candidate, String path) {
    Map<Long, String> newNames = new HashMap<>();
    candidate.numbers.forEach(
        (name, number) -> {
          if (!numbers.containsKey(name)) {
            newNames.putIfAbsent(number, name);
          }
        });
    for (Map.Entry<String, Long> before : numbers.entrySet()) {
      String name = before.getKey();
      Long now = candidate.numbers.get(name);
      String newName = newNames.get(before.getValue());
      String after = null;
      if (now != null) {
        after = now.equals(before.getValue()) ? null : describe(name, now);
      } else if (newName != null) {
        after = describe(newName, before.getValue());
      } else if (declared) {
        after = "a type without " + name;
      }
      if (after != null) {
        return Optional.of(new SchemaChange(path, describe(name, before.getValue()), after));
      }
    }
    return Optional.empty();
  }

  private static String describe(String name, long number) {
    return "enum with " + name + " = " + number;
  }

  private static boolean fits(MessageType.Constant constant, MessageType.Field field) {
    return element(field.type()) instanceof FieldType.Scalar scalar
        && scalar.primitive().isInteger()
        && ((constant.type() instanceof FieldType.Scalar own
                && own.primitive() == scalar.primitive())
            || constant.name().startsWith(field.name().toUpperCase(Locale.ROOT) + "_"));
  }

  private static FieldType element(FieldType type) {
    return type instanceof FieldType.ArrayOf array ? element(array.element()) : type;
  }
}
