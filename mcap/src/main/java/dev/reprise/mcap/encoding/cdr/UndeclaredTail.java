package dev.reprise.mcap.encoding.cdr;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.WireReader;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.RecordedTypes;
import dev.reprise.mcap.schema.TypeHash;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The bytes at the end of a CDR frame that were read as padding although its header does not say
 * so. They may as well be a small field that the stored definition lacks.
 */
public final class UndeclaredTail {

  /** The metadata of a channel whose definition was taken from the writer's own type support. */
  public static final Map<String, String> FROM_WRITER = Map.of("definition", "from the writer");

  private UndeclaredTail() {}

  /**
   * Whether the padding could be an undeclared field. False if the definition is known to be the
   * writer's: the channel says so, or it has the channel's type hash or, if the channel states
   * none, is a standard type's.
   */
  public static boolean mayHoldFields(Channel channel, MessageType definition) {
    if (channel.metadata().entrySet().containsAll(FROM_WRITER.entrySet())) {
      return false;
    }
    String stated = TypeHash.statedIn(channel.metadata());
    return !(stated == null
        ? RecordedTypes.isStandard(definition)
        : stated.equals(TypeHash.of(definition)));
  }

  public static boolean isZero(MemorySegment frame, DecodedFrame decoded) {
    return undeclaredPadding(frame, decoded).stream()
        .allMatch(
            range ->
                frame
                        .asSlice(range.offset(), range.length())
                        .mismatch(MemorySegment.ofArray(new byte[range.length()]))
                    < 0);
  }

  /** The same frame, with those bytes in the field {@link DecodedFrame#TRAILING_BYTES}. */
  public static DecodedFrame asField(MemorySegment frame, DecodedFrame decoded) {
    List<ByteRange> tail = undeclaredPadding(frame, decoded);
    if (tail.isEmpty()) {
      return decoded;
    }
    Value.Struct fields = decoded.fields();
    int kept = fields.names().size() - (trailingBytes(frame, fields) > 0 ? 1 : 0);
    List<String> names = new ArrayList<>(fields.names().subList(0, kept));
    List<Value> values = new ArrayList<>(fields.values().subList(0, kept));
    int startOffset = tail.getFirst().offset();
    int endOffset = declaredEnd(frame);
    names.add(DecodedFrame.TRAILING_BYTES);
    values.add(
        new WireReader(frame, ByteOrder.LITTLE_ENDIAN).raw(startOffset, endOffset - startOffset));
    return new DecodedFrame(
        new Value.Struct(names, values, fields.offset(), endOffset - fields.offset()),
        decoded.header(),
        decoded.padding().subList(0, countBefore(decoded.padding(), startOffset)));
  }

  /** The unbroken run of padding that ends where the trailing or the declared bytes begin. */
  private static List<ByteRange> undeclaredPadding(MemorySegment frame, DecodedFrame decoded) {
    List<ByteRange> padding = decoded.padding();
    int frameOffset = declaredEnd(frame) - trailingBytes(frame, decoded.fields());
    int end = countBefore(padding, frameOffset);
    int start = end;
    while (start > 0 && padding.get(start - 1).end() == frameOffset) {
      frameOffset = padding.get(--start).offset();
    }
    return padding.subList(start, end);
  }

  private static int countBefore(List<ByteRange> padding, int frameOffset) {
    int count = padding.size();
    while (count > 0 && padding.get(count - 1).offset() >= frameOffset) {
      count--;
    }
    return count;
  }

  private static int trailingBytes(MemorySegment frame, Value.Struct fields) {
    return fields.get(DecodedFrame.TRAILING_BYTES) instanceof Value.Packed bytes
            && bytes.range().end() == declaredEnd(frame)
        ? bytes.length()
        : 0;
  }

  private static int declaredEnd(MemorySegment frame) {
    return (int) frame.byteSize() - Encapsulation.of(frame).paddingBytes();
  }
}
