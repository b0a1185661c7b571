package dev.reprise.engine.inspect.search;

import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.FieldType;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Looks at strings, and at the names of enum constants.
 *
 * @param field the end of the paths to look at; empty for all
 */
record TextSearch(String field, Predicate<String> test) implements ValueQuery.Sought {
  /** In upper or lower case. */
  static TextSearch containing(String part) {
    String lower = ValueQuery.lower(part);
    return new TextSearch("", text -> ValueQuery.lower(text).contains(lower));
  }

  static TextSearch equalTo(String field, String whole) {
    return new TextSearch(field, whole::equals);
  }

  @Override
  public boolean suits(Decoder decoder) {
    return field.isEmpty()
        ? decoder.isOpen() || FieldTree.of(decoder).holds(TextSearch::mayBeText)
        : Place.mayHold(decoder, field);
  }

  private static boolean mayBeText(FieldType type) {
    return type instanceof FieldType.Text
        || type instanceof FieldType.Untyped
        || (type instanceof FieldType.Scalar scalar && !scalar.enumerators().isEmpty());
  }

  @Override
  public Optional<String> findIn(Value.Struct message) {
    return Place.find(
            message,
            place -> {
              String text =
                  switch (place.value()) {
                    case Value.Text string -> string.text();
                    case Value.Scalar constant when !constant.hasExtraDigits() -> constant.label();
                    default -> null;
                  };
              return text != null && place.endsWith(field, field.length()) && test.test(text);
            })
        .map(Place::path);
  }
}
