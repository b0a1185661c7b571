package dev.reprise.mcap.cdr;

import dev.reprise.mcap.types.FieldType;
import dev.reprise.mcap.types.Primitive;
import dev.reprise.mcap.value.Bits;
import dev.reprise.mcap.value.DecodedFrame;
import dev.reprise.mcap.value.FieldFault;
import dev.reprise.mcap.value.Value;
import dev.reprise.mcap.value.WireReader;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** The reading position in one CDR frame, under the rules that its header selects. */
final class CdrCursor {
  static final int HEADER_BYTES = 4;

  private static final List<String> HEADER_NAMES = List.of("representation", "options");
  private static final List<String> REPRESENTATIONS =
      List.of(
          "CDR_BE",
          "CDR_LE",
          "PL_CDR_BE",
          "PL_CDR_LE",
          "XML",
          "unknown",
          "CDR2_BE",
          "CDR2_LE",
          "D_CDR2_BE",
          "D_CDR2_LE",
          "PL_CDR2_BE",
          "PL_CDR2_LE");

  private final WireReader in;
  private final Value.Struct header;
  private final boolean version2;
  private int frameOffset = HEADER_BYTES;

  CdrCursor(MemorySegment frame) {
    if (frame.byteSize() < HEADER_BYTES) {
      throw new FieldFault(
          "the frame has " + frame.byteSize() + " bytes, too few for the 4-byte CDR header");
    }
    int id = (int) Bits.read(Primitive.UINT16, frame, 0, ByteOrder.BIG_ENDIAN);
    String name = id < REPRESENTATIONS.size() ? REPRESENTATIONS.get(id) : "unknown";
    if (!name.startsWith("CDR")) {
      throw new FieldFault(
          "the representation at byte 0 is %s (0x%04x); only plain CDR and plain XCDR2 are decoded"
              .formatted(name, id));
    }
    version2 = name.startsWith("CDR2");
    in =
        new WireReader(frame, name.endsWith("BE") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    long options = Bits.read(Primitive.UINT16, frame, 2, ByteOrder.BIG_ENDIAN);
    header =
        new Value.Struct(
            HEADER_NAMES,
            List.of(
                new Value.Scalar(Primitive.UINT16, id, name, 0, 2),
                new Value.Scalar(Primitive.UINT16, options, 2, 2)),
            0,
            HEADER_BYTES);
  }

  int frameOffset() {
    return frameOffset;
  }

  int remainingBytes() {
    return in.sizeBytes() - frameOffset;
  }

  /** XCDR2 puts the byte length before an array of anything but numbers. */
  boolean delimitsArrays() {
    return version2;
  }

  void expectValues(long count) {
    in.expectValues(count, frameOffset);
  }

  void skipPadding(int lengthBytes) {
    in.addPadding(frameOffset, lengthBytes);
    frameOffset += lengthBytes;
  }

  Value.Scalar scalar(Primitive primitive) {
    align(primitive);
    Value.Scalar scalar = in.scalar(primitive, frameOffset);
    frameOffset += scalar.length();
    return scalar;
  }

  Value.Text text(boolean wide) {
    Value.Scalar prefix = scalar(Primitive.UINT32);
    long lengthBytes = prefix.bits();
    if (wide && lengthBytes != 0) {
      throw new FieldFault(
          "the wstring at byte "
              + prefix.offset()
              + " cannot be decoded: middlewares disagree on how one is stored");
    }
    MemorySegment stored = in.slice(frameOffset, lengthBytes);
    frameOffset += (int) lengthBytes;
    // Some writers store the empty string without its NUL.
    if (lengthBytes > 0 && in.bits(Primitive.UINT8, frameOffset - 1) != 0) {
      throw new FieldFault("the string at byte " + prefix.offset() + " does not end in a NUL");
    }
    return new Value.Text(
        stored.asSlice(0, Math.max(0, lengthBytes - 1)),
        prefix.offset(),
        frameOffset - prefix.offset());
  }

  Value.Packed packed(Primitive primitive, int fixedLength) {
    Value.Scalar prefix = fixedLength == FieldType.NONE ? scalar(Primitive.UINT32) : null;
    long count = prefix == null ? fixedLength : prefix.bits();
    if (count > 0) {
      align(primitive);
    }
    Value.Packed packed =
        in.packed(
            primitive,
            prefix == null ? frameOffset : prefix.offset(),
            frameOffset,
            count * primitive.sizeBytes());
    frameOffset = packed.range().end();
    return packed;
  }

  /** What is left is padding only if it does no more than round the frame up to 4 bytes. */
  DecodedFrame finish(Value.Struct fields) {
    if (remainingBytes() < 4 && in.sizeBytes() % 4 == 0) {
      skipPadding(remainingBytes());
    }
    if (remainingBytes() == 0) {
      return in.finish(fields, header);
    }
    List<String> names = new ArrayList<>(fields.names());
    List<Value> values = new ArrayList<>(fields.values());
    names.add(DecodedFrame.TRAILING_BYTES);
    values.add(in.raw(frameOffset, remainingBytes()));
    return in.finish(
        new Value.Struct(names, values, HEADER_BYTES, in.sizeBytes() - HEADER_BYTES), header);
  }

  private void align(Primitive primitive) {
    int alignment = Math.min(primitive.sizeBytes(), version2 ? 4 : 8);
    skipPadding((HEADER_BYTES - frameOffset) & (alignment - 1));
  }
}
