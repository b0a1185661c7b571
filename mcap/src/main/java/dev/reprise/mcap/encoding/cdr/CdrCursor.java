package dev.reprise.mcap.encoding.cdr;

import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.ElementList;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.WireReader;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The reading position in one CDR frame, and the end of the part that is being read. */
final class CdrCursor {
  static final int HEADER_BYTES = Encapsulation.BYTES;

  private final WireReader in;
  private final Encapsulation encapsulation;
  private int frameOffset = HEADER_BYTES;
  private int originOffset = HEADER_BYTES;
  private int endOffset;

  CdrCursor(MemorySegment frame, Encapsulation encapsulation) {
    this.in = new WireReader(frame, encapsulation.order());
    this.encapsulation = encapsulation;
    this.endOffset = in.sizeBytes();
  }

  /** Where the next value begins, with the offset that its alignment counts from. */
  long place() {
    return ((long) originOffset << Integer.SIZE) | frameOffset;
  }

  /** Makes new cursors at earlier {@link #place}s of the part that is now being read. */
  LongFunction<CdrCursor> rewinder() {
    MemorySegment frame = in.slice(0, in.sizeBytes());
    Encapsulation layout = encapsulation;
    int partEnd = endOffset;
    return place -> {
      var cursor = new CdrCursor(frame, layout);
      cursor.originOffset = (int) (place >> Integer.SIZE);
      cursor.frameOffset = (int) place;
      cursor.endOffset = partEnd;
      return cursor;
    };
  }

  ElementList newElements() {
    return new ElementList(in);
  }

  int frameOffset() {
    return frameOffset;
  }

  int remainingBytes() {
    return endOffset - frameOffset;
  }

  /** Confines reading to the next bytes, until {@link #leave} is given what this returns. */
  int enter(long lengthBytes) {
    require(lengthBytes);
    int outerEnd = endOffset;
    endOffset = frameOffset + (int) lengthBytes;
    return outerEnd;
  }

  void leave(int outerEnd) {
    if (remainingBytes() > 0) {
      throw new FieldFault(
          "the value ends at byte %d, but its stored length runs to byte %d"
              .formatted(frameOffset, endOffset));
    }
    endOffset = outerEnd;
  }

  /** Version 1 counts alignment afresh after each parameter's header. */
  void restartAlignment() {
    originOffset = frameOffset;
  }

  void expectValues(long count) {
    in.expectValues(count, frameOffset);
  }

  void skipPadding(int lengthBytes) {
    require(lengthBytes);
    in.addPadding(frameOffset, lengthBytes);
    frameOffset += lengthBytes;
  }

  /** Whether what is left does no more than round up to 4 bytes. */
  boolean restOnlyAligns() {
    return remainingBytes() < 4 && endOffset % 4 == 0;
  }

  boolean nextAreZero(int lengthBytes) {
    return in.slice(frameOffset, lengthBytes).mismatch(MemorySegment.ofArray(new byte[lengthBytes]))
        < 0;
  }

  int gapBefore(Primitive primitive) {
    int alignment = Math.min(primitive.sizeBytes(), encapsulation.version2() ? 4 : 8);
    return (originOffset - frameOffset) & (alignment - 1);
  }

  long peekLength() {
    require(Integer.BYTES);
    return in.bits(Primitive.UINT32, frameOffset);
  }

  Value.Scalar scalar(Primitive primitive) {
    skipPadding(gapBefore(primitive));
    require(primitive.sizeBytes());
    Value.Scalar scalar = in.scalar(primitive, frameOffset);
    frameOffset += scalar.length();
    return scalar;
  }

  Value.Text text(boolean wide) {
    Value.Scalar prefix = scalar(Primitive.UINT32);
    long lengthBytes = prefix.bits();
    if (wide) {
      return wideText(prefix);
    }
    require(lengthBytes);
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

  /**
   * In version 1, Fast DDS and Cyclone DDS write a count, then four bytes for each UTF-16 unit.
   * Version 2 has a length in bytes, then two for each unit.
   */
  private Value.Text wideText(Value.Scalar prefix) {
    Primitive unit = encapsulation.version2() ? Primitive.UINT16 : Primitive.UINT32;
    long lengthBytes = encapsulation.version2() ? prefix.bits() : prefix.bits() * unit.sizeBytes();
    require(lengthBytes);
    var text = new StringBuilder();
    boolean valid = lengthBytes % unit.sizeBytes() == 0;
    for (int at = 0; valid && at < lengthBytes; at += unit.sizeBytes()) {
      long bits = in.bits(unit, frameOffset + at);
      valid = bits <= Character.MAX_VALUE;
      text.append((char) bits);
    }
    if (!valid || !StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
      throw new FieldFault("the wstring at byte " + prefix.offset() + " is not UTF-16");
    }
    frameOffset += (int) lengthBytes;
    return new Value.Text(
        MemorySegment.ofArray(text.toString().getBytes(StandardCharsets.UTF_8)),
        prefix.offset(),
        frameOffset - prefix.offset());
  }

  /**
   * @param prefix the first length or count that belongs to the array, if it has one
   */
  Value.Packed packed(Primitive primitive, long count, Value.@Nullable Scalar prefix) {
    if (count > 0) {
      skipPadding(gapBefore(primitive));
    }
    long lengthBytes = count * primitive.sizeBytes();
    require(lengthBytes);
    Value.Packed packed =
        in.packed(
            primitive, prefix == null ? frameOffset : prefix.offset(), frameOffset, lengthBytes);
    frameOffset += (int) lengthBytes;
    return packed;
  }

  Value.Packed raw(int lengthBytes) {
    return packed(Primitive.UINT8, lengthBytes, null);
  }

  DecodedFrame finish(Value.Struct fields) {
    return in.finish(fields, encapsulation.asHeader());
  }

  private void require(long lengthBytes) {
    WireReader.require(frameOffset, lengthBytes, endOffset);
  }
}
