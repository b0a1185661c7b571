package dev.reprise.mcap.encoding.ros1;

import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.ElementList;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.WireReader;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.NestedTypes;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.Ros1Text;
import dev.reprise.mcap.schema.SchemaException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** Decodes ROS 1 messages: little-endian, with no header, alignment or string terminator. */
public final class Ros1Decoder implements Decoder {
  public static final String MESSAGE_ENCODING = "ros1";
  public static final String SCHEMA_ENCODING = "ros1msg";

  private final MessageType type;
  private final IdentityHashMap<MessageType, List<String>> fieldNames = new IdentityHashMap<>();

  /**
   * @throws SchemaException naming the line
   */
  public Ros1Decoder(String typeName, String text) {
    this(Ros1Text.parse(typeName, text));
  }

  public Ros1Decoder(MessageType type) {
    this.type = type;
    for (MessageType part : NestedTypes.of(type)) {
      fieldNames.put(part, part.fields().stream().map(MessageType.Field::name).toList());
    }
  }

  @Override
  public MessageType type() {
    return type;
  }

  @Override
  public boolean hasPlainNumbers(MemorySegment frame) {
    return true;
  }

  @Override
  public DecodedFrame decode(MemorySegment frame) {
    try {
      return new Cursor(new WireReader(frame, ByteOrder.LITTLE_ENDIAN)).frame();
    } catch (FieldFault fault) {
      throw new DecodeException(fault.describe(type.name()));
    }
  }

  private final class Cursor {
    private final WireReader in;
    private int frameOffset;

    Cursor(WireReader in) {
      this.in = in;
    }

    DecodedFrame frame() {
      Value.Struct fields = message(type);
      if (frameOffset < in.sizeBytes()) {
        Value rest = in.raw(frameOffset, in.sizeBytes() - frameOffset);
        fields = fields.plus(DecodedFrame.TRAILING_BYTES, rest).spanning(0, in.sizeBytes());
      }
      return in.finish(fields, Value.Struct.NO_HEADER);
    }

    private Value.Struct message(MessageType message) {
      int startOffset = frameOffset;
      in.expectValues(message.fields().size(), frameOffset);
      Value[] values = new Value[message.fields().size()];
      for (int i = 0; i < values.length; i++) {
        MessageType.Field field = message.fields().get(i);
        try {
          values[i] = value(field.type());
        } catch (FieldFault fault) {
          throw fault.inField(field.name());
        }
      }
      return new Value.Struct(
          Objects.requireNonNull(fieldNames.get(message)),
          List.of(values),
          startOffset,
          frameOffset - startOffset);
    }

    private Value value(FieldType field) {
      int startOffset = frameOffset;
      Value value =
          switch (field) {
            case FieldType.Scalar scalar -> in.scalar(scalar.primitive(), frameOffset);
            case FieldType.Text _ -> {
              long lengthBytes = count();
              yield new Value.Text(
                  in.slice(frameOffset, lengthBytes),
                  startOffset,
                  Integer.BYTES + (int) lengthBytes);
            }
            case FieldType.ArrayOf array -> array(array);
            case FieldType.Nested nested -> message(nested.type());
            case FieldType.Untyped _ -> throw new FieldFault("ROS 1 cannot hold an untyped value");
          };
      frameOffset = startOffset + value.length();
      return value;
    }

    private Value array(FieldType.ArrayOf array) {
      int startOffset = frameOffset;
      long count = array.fixedLength() == FieldType.NONE ? count() : array.fixedLength();
      if (array.element() instanceof FieldType.Scalar scalar) {
        return in.packed(
            scalar.primitive(), startOffset, frameOffset, count * scalar.primitive().sizeBytes());
      }
      // An empty message takes no bytes, so the count alone proves nothing: grow as items are read.
      in.expectValues(count, frameOffset);
      var elements = new ElementList(in);
      while (elements.size() < count) {
        try {
          int elementOffset = frameOffset;
          elements.add(value(array.element()), elementOffset);
        } catch (FieldFault fault) {
          throw fault.inElement(elements.size());
        }
      }
      return new Value.Sequence(
          elements.finish(place -> valueAt(array.element(), (int) place)),
          startOffset,
          frameOffset - startOffset);
    }

    private Value valueAt(FieldType field, int valueOffset) {
      var cursor = new Cursor(in.fresh());
      cursor.frameOffset = valueOffset;
      return cursor.value(field);
    }

    private long count() {
      long count = in.bits(Primitive.UINT32, frameOffset);
      frameOffset += Integer.BYTES;
      return count;
    }
  }
}
