package dev.reprise.engine.inspect.picture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Decoded messages, made without an encoding. */
public final class Messages {
  private Messages() {}

  /** Names and values by turns: numbers, strings, bytes, messages and lists of those. */
  public static MessageFields of(Object... namesAndValues) {
    List<String> names = new ArrayList<>();
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      names.add((String) namesAndValues[i]);
      values.add(value(namesAndValues[i + 1]));
    }
    return new MessageFields(new Value.Struct(names, values, 0, 0));
  }

  private static Value value(Object plain) {
    return switch (plain) {
      case Value decoded -> decoded;
      case Number number ->
          new Value.Scalar(Primitive.FLOAT64, Double.doubleToLongBits(number.doubleValue()), 0, 0);
      case String text -> new Value.Text(MemorySegment.ofArray(text.getBytes(UTF_8)), 0, 0);
      case byte[] bytes ->
          new Value.Packed(
              Primitive.UINT8, MemorySegment.ofArray(bytes), ByteOrder.LITTLE_ENDIAN, 0, 0, 0);
      case List<?> list -> new Value.Sequence(list.stream().map(Messages::value).toList(), 0, 0);
      default -> ((MessageFields) plain).message();
    };
  }
}
