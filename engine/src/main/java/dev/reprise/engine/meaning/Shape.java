package dev.reprise.engine.meaning;

import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names and kinds of a message's fields, from its type or from one decoded value. */
record Shape(
    String typeName,
    List<String> names,
    Function<String, Shape.Kind> kinds,
    Function<String, Shape> members) {
  private static final Shape EMPTY = new Shape("", List.of(), _ -> Kind.OTHER, _ -> Shape.EMPTY);

  enum Kind {
    NUMBER,
    TEXT,
    BYTES,
    FLOATS,
    MESSAGE,
    MESSAGES,
    OTHER
  }

  static Shape of(FieldType type) {
    if (type instanceof FieldType.ArrayOf array) {
      return of(array.element());
    }
    return type instanceof FieldType.Nested nested ? of(nested.type()) : EMPTY;
  }

  static Shape of(MessageType type) {
    return new Shape(
        type.name(),
        type.fields().stream().map(MessageType.Field::name).toList(),
        name -> type.field(name).map(field -> kind(field.type())).orElse(Kind.OTHER),
        name -> type.field(name).map(field -> of(field.type())).orElse(EMPTY));
  }

  /** An array has the shape of its first element. */
  static Shape of(@Nullable Value value) {
    return switch (value) {
      case Value.Struct struct ->
          new Shape(
              "", struct.names(), name -> kind(struct.get(name)), name -> of(struct.get(name)));
      case Value.Sequence array when !array.elements().isEmpty() -> of(array.elements().getFirst());
      case null, default -> EMPTY;
    };
  }

  boolean has(String... wanted) {
    return names.containsAll(List.of(wanted));
  }

  boolean has(Kind kind, String... wanted) {
    return has(wanted) && Stream.of(wanted).allMatch(name -> kinds.apply(name) == kind);
  }

  /** The shape of a field that is a message, or of the elements of one that is an array. */
  Shape member(String name) {
    return members.apply(name);
  }

  private static Kind kind(FieldType type) {
    return switch (type) {
      case FieldType.Scalar scalar ->
          scalar.primitive() == Primitive.BOOL ? Kind.OTHER : Kind.NUMBER;
      case FieldType.Text _ -> Kind.TEXT;
      case FieldType.Nested _ -> Kind.MESSAGE;
      case FieldType.ArrayOf array when array.element() instanceof FieldType.Scalar scalar ->
          arrayOf(scalar.primitive());
      case FieldType.ArrayOf array ->
          array.element() instanceof FieldType.Nested ? Kind.MESSAGES : Kind.OTHER;
      case FieldType.Untyped _ -> Kind.OTHER;
    };
  }

  private static Kind kind(@Nullable Value value) {
    return switch (value) {
      case Value.Scalar scalar -> scalar.primitive() == Primitive.BOOL ? Kind.OTHER : Kind.NUMBER;
      case Value.Text _ -> Kind.TEXT;
      case Value.Struct _ -> Kind.MESSAGE;
      case Value.Packed packed -> arrayOf(packed.primitive());
      case Value.Sequence array when !array.elements().isEmpty() ->
          switch (array.elements().getFirst()) {
            case Value.Struct _ -> Kind.MESSAGES;
            case Value.Scalar scalar when scalar.primitive().isFloat() -> Kind.FLOATS;
            default -> Kind.OTHER;
          };
      case null, default -> Kind.OTHER;
    };
  }

  private static Kind arrayOf(Primitive element) {
    if (element.isFloat()) {
      return Kind.FLOATS;
    }
    return element == Primitive.UINT8 || element == Primitive.INT8 ? Kind.BYTES : Kind.OTHER;
  }
}
