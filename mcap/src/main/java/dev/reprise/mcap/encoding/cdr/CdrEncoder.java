package dev.reprise.mcap.encoding.cdr;

import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.FieldInput;
import dev.reprise.mcap.encoding.value.WireWriter;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.NestedTypes;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.SchemaException;
import java.nio.charset.StandardCharsets;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Encodes plain little-endian CDR, as ROS 2 does. A wstring is written, and declared, as a string,
 * which every viewer can read, unless the frames are {@link #forRos for ROS 2 itself}.
 */
public final class CdrEncoder implements Encoder {
  private static final byte[] LITTLE_ENDIAN_HEADER = {0, 1, 0, 0};
  private static final int EXPECTED_BYTES = 128;

  private interface Step {
    void write(WireWriter out, @Nullable Object value);
  }

  private final String typeName;
  private final boolean keepsWide;
  private final Step root;
  private final Schema schema;

  /**
   * @throws SchemaException if the type cannot be a ROS 2 message
   */
  public CdrEncoder(MessageType type) {
    this(type, false);
  }

  private CdrEncoder(MessageType type, boolean keepsWide) {
    this.keepsWide = keepsWide;
    NestedTypes.checkDepth(type);
    typeName = type.name();
    root = message(type, new IdentityHashMap<>());
    schema = keepsWide ? RosSchema.asRecorded(type) : RosSchema.of(type);
  }

  /** Writes a wstring as Fast DDS and Cyclone DDS do: four bytes for each UTF-16 unit. */
  public static CdrEncoder forRos(MessageType type) {
    return new CdrEncoder(type, true);
  }

  @Override
  public String messageEncoding() {
    return CdrDecoder.MESSAGE_ENCODING;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public byte[] encode(@Nullable Object[] fields, long sequence, long timestampNs) {
    var out = new WireWriter(EXPECTED_BYTES);
    out.putBytes(out.reserve(CdrCursor.HEADER_BYTES), LITTLE_ENDIAN_HEADER);
    try {
      root.write(out, fields);
    } catch (FieldFault fault) {
      throw new IllegalArgumentException(fault.describe(typeName), fault);
    }
    return out.finish();
  }

  private Step message(MessageType type, IdentityHashMap<MessageType, Step> compiled) {
    Step known = compiled.get(type);
    if (known != null) {
      return known;
    }
    Step[] steps =
        type.fields().stream().map(field -> compile(field.type(), compiled)).toArray(Step[]::new);
    Step step =
        (out, value) -> {
          @Nullable Object[] fields = FieldInput.fields(value, steps.length);
          if (steps.length == 0) {
            // DDS has no empty structs, so ROS 2 gives one a byte.
            out.reserve(1);
          }
          for (int i = 0; i < steps.length; i++) {
            try {
              steps[i].write(out, fields[i]);
            } catch (FieldFault fault) {
              throw fault.inField(type.fields().get(i).name());
            }
          }
        };
    compiled.put(type, step);
    return step;
  }

  private Step compile(FieldType type, IdentityHashMap<MessageType, Step> compiled) {
    return switch (type) {
      case FieldType.Scalar(Primitive primitive, _, _) ->
          (out, value) -> out.putScalar(reserveAligned(out, primitive, 1), primitive, value);
      case FieldType.Text text when text.wide() && keepsWide ->
          (out, value) -> {
            String units = new String(FieldInput.utf8(text, value), StandardCharsets.UTF_8);
            out.putInt(reserveAligned(out, Primitive.UINT32, 1), units.length());
            units.chars().forEach(unit -> out.putInt(out.reserve(Integer.BYTES), unit));
          };
      case FieldType.Text text ->
          (out, value) -> {
            byte[] utf8 = FieldInput.utf8(text, value);
            out.putInt(reserveAligned(out, Primitive.UINT32, 1), utf8.length + 1);
            out.putBytes(out.reserve(utf8.length + 1L), utf8);
          };
      case FieldType.ArrayOf array when array.element() instanceof FieldType.Scalar scalar ->
          (out, value) -> {
            int count = writeCount(out, array, value);
            if (count > 0) {
              out.putPacked(
                  reserveAligned(out, scalar.primitive(), count), scalar.primitive(), value);
            }
          };
      case FieldType.ArrayOf array -> sequence(array, compile(array.element(), compiled));
      case FieldType.Nested nested -> message(nested.type(), compiled);
      case FieldType.Untyped _ -> throw new SchemaException("CDR cannot hold an untyped value");
    };
  }

  private static Step sequence(FieldType.ArrayOf array, Step element) {
    return (out, value) -> {
      int index = 0;
      for (Object item : FieldInput.elements(value, writeCount(out, array, value))) {
        try {
          element.write(out, item);
        } catch (FieldFault fault) {
          throw fault.inElement(index);
        }
        index++;
      }
    };
  }

  private static int writeCount(WireWriter out, FieldType.ArrayOf array, @Nullable Object value) {
    int count = FieldInput.count(array, value);
    if (array.fixedLength() == FieldType.NONE) {
      out.putInt(reserveAligned(out, Primitive.UINT32, 1), count);
    }
    return count;
  }

  private static int reserveAligned(WireWriter out, Primitive primitive, int count) {
    out.align(CdrCursor.HEADER_BYTES, primitive.sizeBytes());
    return out.reserve((long) count * primitive.sizeBytes());
  }
}
