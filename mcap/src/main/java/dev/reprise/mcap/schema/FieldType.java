package dev.reprise.mcap.schema;

import java.util.Map;
import java.util.function.Supplier;

/** The type of a field, in terms that every encoding can be described in. */
public sealed interface FieldType {
  /** A length or bound that the type does not have. */
  int NONE = -1;

  /** A spelling that is equal exactly when two types hold the same kind of value. */
  String describe();

  /**
   * @param spelling as written where ROS tells it apart ({@code byte}, {@code char})
   * @param enumerators the number of each name; empty unless the schema declares it an enum
   */
  record Scalar(Primitive primitive, String spelling, Map<String, Long> enumerators)
      implements FieldType {
    public Scalar(Primitive primitive, String spelling) {
      this(primitive, spelling, Map.of());
    }

    public Scalar(Primitive primitive, Map<String, Long> enumerators) {
      this(primitive, primitive.spelling(), enumerators);
    }

    public Scalar(Primitive primitive) {
      this(primitive, primitive.spelling());
    }

    @Override
    public String describe() {
      return primitive.spelling();
    }
  }

  /**
   * @param bound the N of {@code string<=N}, or {@link #NONE}
   * @param fixedBytes the N of {@code string_fixed[N]}, or {@link #NONE}
   */
  record Text(boolean wide, int bound, int fixedBytes) implements FieldType {
    public static final Text PLAIN = new Text(false, NONE, NONE);

    @Override
    public String describe() {
      return wide ? "wstring" : "string";
    }
  }

  /**
   * Cerulion's {@code bytes} is an array of a uint8 spelled {@code bytes}.
   *
   * @param fixedLength the N of {@code T[N]}, or {@link #NONE}
   * @param bound the N of {@code T[<=N]}, or {@link #NONE}
   */
  record ArrayOf(FieldType element, int fixedLength, int bound) implements FieldType {
    public static final ArrayOf BYTES = new ArrayOf(new Scalar(Primitive.UINT8, "bytes"));

    public ArrayOf(FieldType element) {
      this(element, NONE, NONE);
    }

    @Override
    public String describe() {
      return element.describe() + (fixedLength == NONE ? "[]" : "[" + fixedLength + "]");
    }
  }

  /**
   * A message inside a message. It is looked up late because some encodings allow recursive types.
   *
   * @param writtenName as the definition spells it, which Cerulion's hash depends on
   */
  record Nested(String writtenName, Supplier<MessageType> lookup) implements FieldType {
    /** A type that is already known. Two of these are equal when their types are. */
    public static Nested of(String writtenName, MessageType type) {
      return new Nested(writtenName, new KnownType(type));
    }

    public static Nested of(MessageType type) {
      return of(type.name(), type);
    }

    public MessageType type() {
      return lookup.get();
    }

    @Override
    public String describe() {
      return type().name();
    }
  }

  /** A value whose type only the data tells, as in JSON. */
  record Untyped() implements FieldType {
    @Override
    public String describe() {
      return "any";
    }
  }
}
