package dev.reprise.engine.meaning;

import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a message's fields by path. An absent one is zero or empty, as in protobuf. */
public record MessageFields(Value.Struct message) {

  public boolean has(String path) {
    return Values.find(message, path) != null;
  }

  public double number(String path) {
    return Values.find(message, path) instanceof Value.Scalar scalar ? scalar.asDouble() : 0;
  }

  public long whole(String path) {
    return (long) number(path);
  }

  public String text(String path) {
    return Values.find(message, path) instanceof Value.Text text ? text.text() : "";
  }

  public boolean hasSameData(MessageFields other) {
    return bytes(Meaning.DATA).mismatch(other.bytes(Meaning.DATA)) < 0;
  }

  ByteOrder order() {
    return number("is_bigendian") == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
  }

  /** Decodes Base64 where the frame is JSON, which stores bytes that way. */
  public MemorySegment bytes(String path) {
    try {
      return switch (Values.find(message, path)) {
        case Value.Packed packed -> packed.elements();
        case Value.Text text -> MemorySegment.ofArray(Base64.getDecoder().decode(text.text()));
        case null, default -> {
          double[] numbers = numbers(path);
          byte[] bytes = new byte[numbers.length];
          for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) numbers[i];
          }
          yield MemorySegment.ofArray(bytes);
        }
      };
    } catch (IllegalArgumentException notBase64) {
      throw new UnreadableException(
          String.format(Locale.ROOT, "The text in %s is not Base64.", path));
    }
  }

  public double[] numbers(String path) {
    return elements(path)
        .mapToDouble(value -> value instanceof Value.Scalar scalar ? scalar.asDouble() : Double.NaN)
        .toArray();
  }

  public List<MessageFields> messages(String path) {
    return elements(path)
        .filter(Value.Struct.class::isInstance)
        .map(value -> new MessageFields((Value.Struct) value))
        .toList();
  }

  private Stream<Value> elements(String path) {
    return switch (Values.find(message, path)) {
      case Value.Packed packed -> IntStream.range(0, packed.size()).mapToObj(packed::get);
      case Value.Sequence sequence -> sequence.elements().stream();
      case null, default -> Stream.empty();
    };
  }
}
