package dev.reprise.mcap.encoding.cdr;

import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.idl.IdlType.Extensibility;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;

/**
 * What a frame's first four bytes say about the rest.
 *
 * @param layout how the outermost type is stored; version 1 stores an appendable one as final
 */
record Encapsulation(int id, String name, boolean version2, Extensibility layout, int options) {
  static final int BYTES = 4;
  static final int PLAIN_LITTLE_ENDIAN = 1;

  private static final List<String> HEADER_NAMES = List.of("representation", "options");

  static Encapsulation of(MemorySegment frame) {
    if (frame.byteSize() < BYTES) {
      throw new FieldFault(
          "the frame has " + frame.byteSize() + " bytes, too few for the 4-byte CDR header");
    }
    int id = (int) Bits.read(Primitive.UINT16, frame, 0, ByteOrder.BIG_ENDIAN);
    int options = (int) Bits.read(Primitive.UINT16, frame, 2, ByteOrder.BIG_ENDIAN);
    boolean big = id % 2 == 0;
    // RTPS and XTypes 1.3 number version 2 differently, and both numberings are in use.
    return switch (id & ~1) {
      case 0x00 ->
          new Encapsulation(id, big ? "CDR_BE" : "CDR_LE", false, Extensibility.FINAL, options);
      case 0x02 ->
          new Encapsulation(
              id, big ? "PL_CDR_BE" : "PL_CDR_LE", false, Extensibility.MUTABLE, options);
      case 0x06, 0x10 ->
          new Encapsulation(id, big ? "CDR2_BE" : "CDR2_LE", true, Extensibility.FINAL, options);
      case 0x08, 0x14 ->
          new Encapsulation(
              id, big ? "D_CDR2_BE" : "D_CDR2_LE", true, Extensibility.APPENDABLE, options);
      case 0x0a, 0x12 ->
          new Encapsulation(
              id, big ? "PL_CDR2_BE" : "PL_CDR2_LE", true, Extensibility.MUTABLE, options);
      default ->
          throw new FieldFault(
              "the representation at byte 0 is %s (0x%04x), which is not a kind of CDR"
                  .formatted(id == 4 ? "XML" : "unknown", id));
    };
  }

  ByteOrder order() {
    return id % 2 == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
  }

  /** How many bytes the writer says it added at the end. Many writers leave this at 0. */
  int paddingBytes() {
    return options & 3;
  }

  void requireFits(Extensibility declared) {
    boolean storedAsFinal = declared == Extensibility.APPENDABLE && !version2;
    if (declared != Extensibility.UNMARKED
        && layout != (storedAsFinal ? Extensibility.FINAL : declared)) {
      throw new FieldFault(
          "the representation at byte 0 is %s, but the schema's type is %s"
              .formatted(name, declared.name().toLowerCase(Locale.ROOT)));
    }
  }

  Value.Struct asHeader() {
    return new Value.Struct(
        HEADER_NAMES,
        List.of(
            new Value.Scalar(Primitive.UINT16, id, name, 0, 2),
            new Value.Scalar(Primitive.UINT16, options, 2, 2)),
        0,
        BYTES);
  }
}
