package dev.reprise.mcap.encoding.cerulion;

import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.FieldInput;
import dev.reprise.mcap.encoding.value.WireWriter;
import dev.reprise.mcap.schema.MessageType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes Cerulion 1.0 frames, with variable data in declaration order. */
public final class CerulionEncoder implements Encoder {
  private static final int EXPECTED_BYTES_PER_VARIABLE_FIELD = 48;

  private final Layout.Message layout;
  private final long hash;
  private final int expectedBytes;
  private final Schema schema;

  /**
   * @throws SchemaException if no frame could hold the type
   */
  public CerulionEncoder(MessageType type) {
    layout = Layouts.of(type);
    hash = SchemaHash.of(type);
    expectedBytes =
        FrameHeader.BYTES
            + layout.tableEnd()
            + layout.variableCount() * EXPECTED_BYTES_PER_VARIABLE_FIELD;
    schema =
        new Schema(
            type.name(), Descriptor.ENCODING, Descriptor.of(hash, layout.fixedBytes()).encode());
  }

  @Override
  public String messageEncoding() {
    return Descriptor.ENCODING;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public byte[] encode(@Nullable Object[] fields, long sequence, long timestampNs) {
    var out = new WireWriter(expectedBytes);
    out.reserve(FrameHeader.BYTES);
    try {
      putBody(out, out.reserve(layout.tableEnd()), layout, fields);
    } catch (FieldFault fault) {
      throw new IllegalArgumentException(fault.describe(schema.name()), fault);
    }
    FrameHeader.write(out, hash, layout, sequence, timestampNs);
    return out.finish();
  }

  /** The fixed section and table are already reserved; variable data goes at the frame's end. */
  private static void putBody(
      WireWriter out, int bodyStart, Layout.Message message, @Nullable Object value) {
    List<Layout.Member> members = message.members();
    @Nullable Object[] fields = FieldInput.fields(value, members.size());
    for (int i = 0; i < fields.length; i++) {
      Layout.Member member = members.get(i);
      int frameOffset = bodyStart + member.bodyOffset();
      try {
        if (member.layout().isFixed()) {
          putFixed(out, frameOffset, member.layout(), fields[i]);
        } else {
          int dataStart = append(out, bodyStart, member.layout(), fields[i]);
          out.putInt(frameOffset, dataStart - bodyStart);
          out.putInt(frameOffset + Integer.BYTES, out.sizeBytes() - dataStart);
        }
      } catch (FieldFault fault) {
        throw fault.inField(member.name());
      }
    }
  }

  private static void putFixed(
      WireWriter out, int frameOffset, Layout layout, @Nullable Object value) {
    if (value == null) {
      return;
    }
    switch (layout) {
      case Layout.Numeric number -> out.putScalar(frameOffset, number.primitive(), value);
      case Layout.Utf8 text -> out.putBytes(frameOffset, FieldInput.utf8(text.type(), value));
      case Layout.Repeated array ->
          putElements(
              out, frameOffset, array.element(), value, FieldInput.count(array.type(), value));
      case Layout.Message message -> putBody(out, frameOffset, message, value);
    }
  }

  private static void putElements(
      WireWriter out, int frameOffset, Layout element, @Nullable Object array, int count) {
    if (element instanceof Layout.Numeric number) {
      out.putPacked(frameOffset, number.primitive(), array);
      return;
    }
    int index = 0;
    for (Object item : FieldInput.elements(array, count)) {
      try {
        putFixed(out, frameOffset + index * element.sizeBytes(), element, item);
      } catch (FieldFault fault) {
        throw fault.inElement(index);
      }
      index++;
    }
  }

  /** Appends a variable value and returns where it starts. */
  private static int append(WireWriter out, int bodyStart, Layout layout, @Nullable Object value) {
    int dataStart = out.sizeBytes();
    switch (layout) {
      case Layout.Utf8 text -> {
        byte[] utf8 = FieldInput.utf8(text.type(), value);
        out.putBytes(out.reserve(utf8.length), utf8);
      }
      case Layout.Message message -> putBody(out, out.reserve(message.tableEnd()), message, value);
      case Layout.Repeated array -> {
        return appendArray(out, bodyStart, array, value);
      }
      case Layout.Numeric _ -> throw new AssertionError("a number is always fixed");
    }
    return dataStart;
  }

  /** An empty array takes no bytes at all: no alignment and no count. */
  private static int appendArray(
      WireWriter out, int bodyStart, Layout.Repeated array, @Nullable Object value) {
    int count = FieldInput.count(array.type(), value);
    if (count == 0) {
      return out.sizeBytes();
    }
    Layout element = array.element();
    if (element.sizeBytes() == 0) {
      throw new FieldFault("has " + count + " items of no size, whose number a frame cannot store");
    }
    if (element.isFixed()) {
      out.align(bodyStart, array.alignment());
      int dataStart = out.reserve((long) count * element.sizeBytes());
      putElements(out, dataStart, element, value, count);
      return dataStart;
    }
    int dataStart = out.reserve(Integer.BYTES);
    out.putInt(dataStart, count);
    int index = 0;
    for (Object item : FieldInput.elements(value, count)) {
      try {
        int lengthOffset = out.reserve(Integer.BYTES);
        int itemStart = append(out, out.sizeBytes(), element, item);
        out.putInt(lengthOffset, out.sizeBytes() - itemStart);
      } catch (FieldFault fault) {
        throw fault.inElement(index);
      }
      index++;
    }
    return dataStart;
  }
}
