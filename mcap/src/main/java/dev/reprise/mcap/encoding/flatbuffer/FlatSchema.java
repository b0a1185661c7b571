package dev.reprise.mcap.encoding.flatbuffer;

import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What decoding needs from a reflection schema.
 *
 * @param unions for each union's index among the enums, its members by tag
 * @param identifier the four characters that may follow the root offset, or empty
 */
record FlatSchema(
    List<Composite> composites,
    Map<Integer, Map<Long, Kind>> unions,
    int rootIndex,
    String identifier) {
  /** The type of a field or element. */
  sealed interface Kind {}

  /**
   * @param labels empty unless it is an enum
   */
  record Numeric(Primitive primitive, Map<Long, String> labels) implements Kind {}

  record Characters() implements Kind {}

  /** A table or a struct. */
  record Reference(int compositeIndex) implements Kind {}

  record Union(int enumIndex) implements Kind {}

  record VectorOf(Kind element) implements Kind {}

  record FixedArray(Kind element, int count) implements Kind {}

  /**
   * @param structOffset where it lies, if its owner is a struct
   * @param defaultBits null unless an absent field has a value
   */
  record Member(
      String name,
      Kind kind,
      int id,
      int structOffset,
      @Nullable Long defaultBits,
      boolean deprecated) {}

  /**
   * @param members in order of id
   */
  record Composite(String name, boolean isStruct, int structBytes, List<Member> members) {}

  Composite composite(Reference reference) {
    return composites.get(reference.compositeIndex());
  }

  MessageType rootType() {
    List<MessageType> types = new ArrayList<>();
    for (Composite composite : composites) {
      types.add(
          new MessageType(
              composite.name(),
              composite.members().stream()
                  .filter(member -> !member.deprecated())
                  .map(
                      member ->
                          new MessageType.Field(member.name(), fieldType(member.kind(), types)))
                  .toList(),
              List.of()));
    }
    return types.get(rootIndex);
  }

  private FieldType fieldType(Kind kind, List<MessageType> types) {
    return switch (kind) {
      case Numeric numeric ->
          new FieldType.Scalar(
              numeric.primitive(),
              numeric.labels().entrySet().stream()
                  .collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey, Math::min)));
      case Characters _ -> FieldType.Text.PLAIN;
      case Reference reference ->
          new FieldType.Nested(
              composite(reference).name(), () -> types.get(reference.compositeIndex()));
      case Union _ -> new FieldType.Untyped();
      case VectorOf vector -> new FieldType.ArrayOf(fieldType(vector.element(), types));
      case FixedArray array ->
          new FieldType.ArrayOf(fieldType(array.element(), types), array.count(), FieldType.NONE);
    };
  }
}
