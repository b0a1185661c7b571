package dev.reprise.engine.workspace.binding;

import dev.reprise.engine.meaning.Times;
import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.RecordedTypes;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fills a node's message type from a decoded frame of any encoding. Fields match by name, and those
 * that the node's type lacks are passed over. Fields that a standard type gained after the frame's
 * ROS distribution are zero.
 */
public final class FieldBinding {

  private FieldBinding() {}

  /** The first field that frames of the offered type could not fill, described; or nothing. */
  public static Optional<String> mismatch(MessageType wanted, MessageType offered, String path) {
    List<String> names = offered.fields().stream().map(MessageType.Field::name).toList();
    for (MessageType.Field field : wanted.fields()) {
      int index = indexOf(names, field.name());
      if (index < 0 && RecordedTypes.onlyGainedFields(offered, wanted)) {
        continue;
      }
      Optional<String> problem =
          index < 0
              ? Optional.of("it has no field `" + path + field.name() + "`")
              : mismatch(field.type(), offered.fields().get(index).type(), path + field.name());
      if (problem.isPresent()) {
        return problem;
      }
    }
    return Optional.empty();
  }

  /**
   * @param struct null for a message that the frame leaves out, whose fields are zero or empty
   * @throws DecodeException if a value is not of the wanted kind
   */
  public static Object[] bind(MessageType wanted, Value.@Nullable Struct struct) {
    Object[] values = new Object[wanted.fields().size()];
    for (int i = 0; i < values.length; i++) {
      MessageType.Field field = wanted.fields().get(i);
      Value value = null;
      if (struct != null) {
        boolean inPlace = i < struct.names().size() && struct.names().get(i).equals(field.name());
        int index = inPlace ? i : indexOf(struct.names(), field.name());
        value = index < 0 ? null : struct.values().get(index);
        if (value == null && struct.get("(raw bytes of " + field.name() + ")") != null) {
          throw new DecodeException(
              "field `" + field.name() + "` is in an encoding of its writer's own");
        }
      }
      values[i] = bind(field.type(), value instanceof Value.Null ? null : value, field.name());
    }
    return values;
  }

  private static Optional<String> mismatch(FieldType wanted, FieldType offered, String path) {
    if (wanted instanceof FieldType.Nested want && offered instanceof FieldType.Nested offer) {
      return mismatch(want.type(), offer.type(), path + ".");
    }
    if (wanted instanceof FieldType.ArrayOf want && offered instanceof FieldType.ArrayOf offer) {
      return mismatch(want.element(), offer.element(), path);
    }
    boolean fits =
        offered instanceof FieldType.Untyped
            || (wanted instanceof FieldType.Text && offered instanceof FieldType.Text)
            || (wanted instanceof FieldType.Scalar want
                && offered instanceof FieldType.Scalar offer
                && (want.primitive().isFloat() || !offer.primitive().isFloat()));
    return fits
        ? Optional.empty()
        : Optional.of(
            "its field `" + path + "` is " + offered.describe() + ", not " + wanted.describe());
  }

  private static Object bind(FieldType wanted, @Nullable Value value, String name) {
    return switch (wanted) {
      case FieldType.Scalar scalar when value == null ->
          number(scalar.primitive(), new Value.Scalar(Primitive.UINT8, 0, 0, 0), name);
      case FieldType.Scalar scalar when value instanceof Value.Scalar given ->
          number(scalar.primitive(), given, name);
      case FieldType.Text _ when value == null -> "";
      case FieldType.Text _ when value instanceof Value.Text given -> given.text();
      case FieldType.Nested nested when value == null -> bind(nested.type(), null);
      case FieldType.Nested nested when value instanceof Value.Struct given ->
          bind(nested.type(), given);
      case FieldType.ArrayOf array when value == null ->
          array(array.element(), Math.max(0, array.fixedLength()), _ -> null, name);
      case FieldType.ArrayOf array when value instanceof Value.Packed given ->
          packed(array.element(), given, name);
      case FieldType.ArrayOf array when value instanceof Value.Sequence given ->
          array(array.element(), given.elements().size(), given.elements()::get, name);
      default -> throw new DecodeException("field `" + name + "` is not a " + wanted.describe());
    };
  }

  private static Object packed(FieldType element, Value.Packed given, String name) {
    if (element instanceof FieldType.Scalar scalar && scalar.primitive() == given.primitive()) {
      MemorySegment elements = given.elements();
      switch (given.primitive()) {
        case UINT8 -> {
          return elements.toArray(ValueLayout.JAVA_BYTE);
        }
        case FLOAT32 -> {
          return elements.toArray(ValueLayout.JAVA_FLOAT_UNALIGNED.withOrder(given.order()));
        }
        case FLOAT64 -> {
          return elements.toArray(ValueLayout.JAVA_DOUBLE_UNALIGNED.withOrder(given.order()));
        }
        default -> {}
      }
    }
    return array(element, given.size(), given::get, name);
  }

  private static Object array(
      FieldType element, int size, IntFunction<@Nullable Value> at, String name) {
    if (!(element instanceof FieldType.Scalar scalar) || scalar.primitive() == Primitive.BOOL) {
      return IntStream.range(0, size).mapToObj(i -> bind(element, at.apply(i), name)).toList();
    }
    Class<?> component =
        switch (scalar.primitive()) {
          case UINT8 -> byte.class;
          case UINT32, INT64, UINT64 -> long.class;
          case FLOAT32 -> float.class;
          case FLOAT64 -> double.class;
          default -> int.class;
        };
    Object array = java.lang.reflect.Array.newInstance(component, size);
    for (int i = 0; i < size; i++) {
      Object number = bind(element, at.apply(i), name);
      java.lang.reflect.Array.set(
          array, i, component == byte.class ? (Object) ((Integer) number).byteValue() : number);
    }
    return array;
  }

  private static Object number(Primitive wanted, Value.Scalar given, String name) {
    return switch (wanted) {
      case BOOL -> given.bits() != 0;
      case FLOAT32 -> (float) given.asDouble();
      case FLOAT64 -> given.asDouble();
      case UINT32, INT64, UINT64 -> integer(wanted, given, name);
      default -> (int) integer(wanted, given, name);
    };
  }

  private static long integer(Primitive wanted, Value.Scalar given, String name) {
    if (given.primitive() == wanted) {
      return given.bits();
    }
    boolean isFloat = given.primitive().isFloat();
    if (!isFloat
        || (Double.isFinite(given.asDouble()) && given.asDouble() == Math.rint(given.asDouble()))) {
      BigInteger exact =
          isFloat
              ? new BigDecimal(given.asDouble()).toBigInteger()
              : Bits.toInteger(given.primitive(), given.bits());
      int width = wanted.sizeBytes() * Byte.SIZE;
      if (wanted.spelling().startsWith("u")
          ? exact.signum() >= 0 && exact.bitLength() <= width
          : exact.bitLength() < width) {
        return exact.longValue();
      }
    }
    throw new DecodeException(
        "field `"
            + name
            + "` holds "
            + Values.show(given)
            + ", which is not a "
            + wanted.spelling());
  }

  private static int indexOf(List<String> offered, String wanted) {
    int exact = offered.indexOf(wanted);
    if (exact >= 0) {
      return exact;
    }

    return IntStream.range(0, offered.size())
        .filter(
            i ->
                offered.get(i).equalsIgnoreCase(wanted)
                    || Times.areSamePart(wanted, offered.get(i)))
        .findFirst()
        .orElse(-1);
  }
}
