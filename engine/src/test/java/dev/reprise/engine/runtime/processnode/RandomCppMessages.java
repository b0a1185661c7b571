package dev.reprise.engine.runtime.processnode;

import static java.util.stream.Collectors.joining;

import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Random definitions, random values of them, and the C++ that assigns such a value by field name.
 */
final class RandomCppMessages {
  private static final List<String> ELEMENTS =
      List.of(
          "bool",
          "byte",
          "char",
          "int8",
          "uint8",
          "int16",
          "uint16",
          "int32",
          "uint32",
          "int64",
          "uint64",
          "float32",
          "float64",
          "string",
          "string<=6",
          "wstring",
          "std_msgs/Empty",
          "std_msgs/Header");
  private static final Set<String> RESERVED =
      Set.of("class", "new", "not", "errno", "linux", "this");
  private static final List<String> NAMES =
      List.of(
          "class", "new", "not", "errno", "linux", "this", "std", "message", "name", "a",
          "reprise");

  private final Random random;

  RandomCppMessages(long seed) {
    random = new Random(seed);
  }

  /** The definition of T{index}, which may hold the types before it. */
  String definition(int index) {
    List<String> names = new ArrayList<>(NAMES);
    Collections.shuffle(names, random);
    return names.stream()
        .map(
            name ->
                (index > 0 && random.nextInt(8) == 0 ? "T" + random.nextInt(index) : pick(ELEMENTS))
                    + pick(List.of("", "", "[]", "[2]", "[<=2]"))
                    + " "
                    + name)
        .collect(joining("\n"));
  }

  /**
   * As an encoder takes it. The statements that make {@code target} equal to it go to {@code cpp}.
   */
  Object value(FieldType type, String target, StringBuilder cpp) {
    return switch (type) {
      case FieldType.Scalar scalar -> number(scalar.primitive(), target, cpp);
      case FieldType.Text _ -> {
        String text = pick(List.of("", "a", "né", "sixsix", "😀"));
        cpp.append(target + " = \"" + text + "\";\n");
        yield text;
      }
      case FieldType.Nested nested -> fields(nested.type(), target, cpp);
      case FieldType.ArrayOf array -> {
        int count = array.fixedLength() == FieldType.NONE ? random.nextInt(3) : array.fixedLength();
        if (array.fixedLength() == FieldType.NONE) {
          cpp.append(target + ".resize(" + count + ");\n");
        }
        List<Object> items =
            IntStream.range(0, count)
                .mapToObj(i -> value(array.element(), target + "[" + i + "]", cpp))
                .toList();
        yield array.element() instanceof FieldType.Scalar scalar
            ? packed(scalar.primitive(), items)
            : items;
      }
      case FieldType.Untyped _ -> throw new AssertionError("never generated");
    };
  }

  Object[] fields(MessageType type, String target, StringBuilder cpp) {
    return type.fields().stream()
        .map(
            field ->
                value(
                    field.type(),
                    target + "." + field.name() + (RESERVED.contains(field.name()) ? "_" : ""),
                    cpp))
        .toArray();
  }

  private Object number(Primitive primitive, String target, StringBuilder cpp) {
    long any = random.nextLong();
    int unused = Long.SIZE - Byte.SIZE * primitive.sizeBytes();
    Object value =
        switch (primitive) {
          case BOOL -> any < 0;
          case FLOAT32 -> (float) random.nextGaussian();
          case FLOAT64 -> random.nextGaussian();
          case INT8, INT16, INT32 -> (int) (any >> unused);
          case UINT8, UINT16 -> (int) (any >>> unused);
          default -> any >>> unused;
        };
    String suffix = primitive == Primitive.FLOAT32 ? "f" : "";
    cpp.append(
        target
            + " = "
            + (primitive == Primitive.UINT64 ? Long.toUnsignedString(any) + "u" : value + suffix)
            + ";\n");
    return value;
  }

  private static Object packed(Primitive primitive, List<Object> items) {
    Class<?> element =
        switch (primitive) {
          case BOOL -> Object.class;
          case UINT8 -> byte.class;
          case FLOAT32 -> float.class;
          case FLOAT64 -> double.class;
          case UINT32, INT64, UINT64 -> long.class;
          default -> int.class;
        };
    Object array = java.lang.reflect.Array.newInstance(element, items.size());
    for (int i = 0; i < items.size(); i++) {
      Object item = items.get(i);
      java.lang.reflect.Array.set(
          array, i, element == byte.class ? (Object) ((Integer) item).byteValue() : item);
    }
    return primitive == Primitive.BOOL ? items : array;
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
