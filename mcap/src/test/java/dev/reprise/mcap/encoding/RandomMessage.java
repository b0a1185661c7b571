package dev.reprise.mcap.encoding;

import static dev.reprise.mcap.schema.FieldType.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** A random type and a value of it, both fixed by the seed. */
final class RandomMessage {
  private static final List<Primitive> PRIMITIVES = List.of(Primitive.values());

  final MessageType type;
  final Object[] fields;

  /** Path to bits, text or item count: what decoding must give. */
  final Map<String, Object> expected = new HashMap<>();

  private final Random random;
  private int typeCount;

  RandomMessage(long seed) {
    random = new Random(seed);
    type = messageType(0);
    fields = (Object[]) value(FieldType.Nested.of(type), "");
  }

  /** The same form as {@link #expected}, exact to the bit. */
  static Map<String, Object> flatten(Value.Struct root) {
    Map<String, Object> leaves = new HashMap<>();
    flatten(root, "", leaves);
    return leaves;
  }

  private static void flatten(Value value, String path, Map<String, Object> leaves) {
    switch (value) {
      case Value.Scalar scalar -> leaves.put(path, scalar.bits());
      case Value.Text text ->
          leaves.put(path, HexFormat.of().formatHex(text.utf8().toArray(ValueLayout.JAVA_BYTE)));
      case Value.Packed packed -> {
        leaves.put(path, packed.size());
        IntStream.range(0, packed.size())
            .forEach(i -> flatten(packed.get(i), path + "[" + i + "]", leaves));
      }
      case Value.Sequence sequence -> {
        leaves.put(path, sequence.elements().size());
        IntStream.range(0, sequence.elements().size())
            .forEach(i -> flatten(sequence.elements().get(i), path + "[" + i + "]", leaves));
      }
      case Value.Struct struct ->
          struct.names().forEach(name -> flatten(struct.get(name), path + "." + name, leaves));
      case Value.Null _ -> throw new AssertionError("neither codec has a null");
    }
  }

  private MessageType messageType(int depth) {
    List<MessageType.Field> members = new ArrayList<>();
    for (int i = random.nextInt(1, 6); i > 0; i--) {
      members.add(new MessageType.Field("f" + i, fieldType(depth)));
    }
    if (random.nextInt(6) == 0) {
      members.add(
          random.nextInt(members.size()),
          new MessageType.Field(
              "nothing", FieldType.Nested.of(new MessageType("p/Nothing", List.of(), List.of()))));
    }
    return new MessageType((random.nextBoolean() ? "p/T" : "T") + typeCount++, members, List.of());
  }

  private FieldType fieldType(int depth) {
    FieldType element =
        switch (random.nextInt(depth < 3 ? 10 : 8)) {
          case 0 -> FieldType.Text.PLAIN;
          case 1 -> new FieldType.Text(random.nextBoolean(), 6, NONE);
          case 2 -> new FieldType.Text(false, NONE, 6);
          case 8, 9 -> FieldType.Nested.of(messageType(depth + 1));
          default -> new FieldType.Scalar(PRIMITIVES.get(random.nextInt(PRIMITIVES.size())));
        };
    return switch (random.nextInt(12)) {
      case 0, 1 -> new FieldType.ArrayOf(element);
      case 2, 3 -> new FieldType.ArrayOf(element, random.nextInt(1, 3), NONE);
      case 4 -> new FieldType.ArrayOf(element, NONE, 2);
      case 5 -> FieldType.ArrayOf.BYTES;
      default -> element;
    };
  }

  private Object value(FieldType of, String path) {
    return switch (of) {
      case FieldType.Scalar scalar -> number(scalar.primitive(), path);
      case FieldType.Text _ -> {
        String text = List.of("", "a", "né", "sixsix", "😀").get(random.nextInt(5));
        expected.put(path, HexFormat.of().formatHex(text.getBytes(UTF_8)));
        yield text;
      }
      case FieldType.ArrayOf array -> {
        int count = array.fixedLength() == NONE ? random.nextInt(3) : array.fixedLength();
        expected.put(path, count);
        List<Object> items =
            IntStream.range(0, count)
                .mapToObj(i -> value(array.element(), path + "[" + i + "]"))
                .toList();
        yield array.element() instanceof FieldType.Scalar scalar
            ? pack(scalar.primitive(), items)
            : items;
      }
      case FieldType.Nested nested ->
          nested.type().fields().stream()
              .map(field -> value(field.type(), path + "." + field.name()))
              .toArray();
      case FieldType.Untyped _ -> throw new AssertionError("never generated");
    };
  }

  private Object number(Primitive primitive, String path) {
    long any = random.nextInt(4) == 0 ? 0 : random.nextLong();
    long bits =
        switch (primitive) {
          case BOOL -> any & 1;
          case INT8, INT16, INT32 -> any >> (64 - 8 * primitive.sizeBytes());
          case FLOAT32 ->
              Integer.toUnsignedLong(Float.floatToIntBits(Float.intBitsToFloat((int) any)));
          case FLOAT64 -> Double.doubleToLongBits(Double.longBitsToDouble(any));
          default -> any >>> (64 - 8 * primitive.sizeBytes());
        };
    expected.put(path, bits);
    return switch (primitive) {
      case BOOL -> bits == 1;
      case FLOAT32 -> Float.intBitsToFloat((int) bits);
      case FLOAT64 -> Double.longBitsToDouble(bits);
      case UINT32, INT64, UINT64 -> bits;
      default -> (int) bits;
    };
  }

  private static Object pack(Primitive primitive, List<Object> items) {
    return switch (primitive) {
      case BOOL -> items;
      case FLOAT64 -> items.stream().mapToDouble(Double.class::cast).toArray();
      case UINT32, INT64, UINT64 -> items.stream().mapToLong(Long.class::cast).toArray();
      case UINT8 -> {
        byte[] bytes = new byte[items.size()];
        IntStream.range(0, bytes.length)
            .forEach(i -> bytes[i] = ((Integer) items.get(i)).byteValue());
        yield bytes;
      }
      case FLOAT32 -> {
        float[] floats = new float[items.size()];
        IntStream.range(0, floats.length).forEach(i -> floats[i] = (Float) items.get(i));
        yield floats;
      }
      default -> items.stream().mapToInt(Integer.class::cast).toArray();
    };
  }
}
