package dev.reprise.mcap.encoding.cdr;

import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.mcap.schema.idl.IdlMapping;
import dev.reprise.mcap.schema.idl.IdlText;
import dev.reprise.mcap.schema.idl.IdlType;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Decodes both versions of extended CDR, in every encapsulation and either byte order. */
public final class CdrDecoder implements Decoder {
  public static final String MESSAGE_ENCODING = "cdr";
  public static final String MSG_SCHEMA_ENCODING = "ros2msg";

  private record Reading(@Nullable DecodedFrame frame, boolean exact, String problem) {}

  private final MessageType type;
  private final IdlType root;
  private final boolean fromIdl;

  /**
   * @throws SchemaException if CDR cannot hold the type
   */
  public CdrDecoder(MessageType type) {
    this(type, IdlMapping.fromMessage(type), false);
  }

  private CdrDecoder(MessageType type, IdlType root, boolean fromIdl) {
    this.fromIdl = fromIdl;
    this.type = type;
    this.root = root;
  }

  /**
   * For an omgidl or ros2idl schema.
   *
   * @throws SchemaException naming the line
   */
  public static CdrDecoder ofIdl(String typeName, String text) {
    IdlType root = IdlText.parse(typeName, text);
    return new CdrDecoder(IdlMapping.toMessage(root), root, true);
  }

  @Override
  public MessageType type() {
    return type;
  }

  /**
   * False for IDL types, which may hold unions, whose discriminators decide how the rest is read.
   */
  @Override
  public boolean hasPlainNumbers(MemorySegment frame) {
    return !fromIdl
        && frame.byteSize() >= Encapsulation.BYTES
        && Bits.read(Primitive.UINT16, frame, 0, ByteOrder.BIG_ENDIAN)
            == Encapsulation.PLAIN_LITTLE_ENDIAN;
  }

  @Override
  public DecodedFrame decode(MemorySegment frame) {
    var standard = new Dialect(0);
    Reading chosen = read(frame, standard);
    for (int answers = 1; standard.mattered() && answers < Dialect.COUNT; answers++) {
      var dialect = new Dialect(answers);
      Reading other = read(frame, dialect);
      if (other.exact() && !dialect.repeatsAnother()) {
        if (chosen.exact()) {
          throw new DecodeException(
              type.name()
                  + ": the frame can be read in two ways, as XCDR2 writers disagree on maps, arrays"
                  + " of enums and types without @final, @appendable or @mutable");
        }
        chosen = other;
      }
    }
    DecodedFrame decoded = chosen.frame();
    if (decoded == null) {
      throw new DecodeException(chosen.problem());
    }
    return decoded;
  }

  private Reading read(MemorySegment frame, Dialect dialect) {
    try {
      var reader = new FrameReader(frame, Encapsulation.of(frame), root, dialect);
      return new Reading(reader.read(), reader.fitExactly(), "");
    } catch (FieldFault fault) {
      return new Reading(null, false, fault.describe(type.name()));
    } catch (DecodeException refused) {
      return new Reading(null, false, String.valueOf(refused.getMessage()));
    }
  }
}
