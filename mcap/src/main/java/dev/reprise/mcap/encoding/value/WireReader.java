package dev.reprise.mcap.encoding.value;

import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;

/** One frame while it is decoded: checked access to its bytes, and the padding found so far. */
public final class WireReader {
  // Values that take no bytes, or wrap one another, must not let a small frame fill the heap.
  private static final int VALUES_PER_BYTE = 8;
  private static final int SPARE_VALUES = 4096;

  // The most stored bytes of array elements that are kept decoded, and the least that each element
  // counts as.
  private static final int MOST_HELD_BYTES = 1 << 20;
  private static final int LEAST_ELEMENT_BYTES = 16;

  private final MemorySegment frame;
  private final int sizeBytes;
  private final ByteOrder order;

  /** Each is an offset in its upper half and a length in its lower. */
  private long[] padding = {};

  private int paddingCount;
  private long heldBytes;
  private long valuesLeft;

  public WireReader(MemorySegment frame, ByteOrder order) {
    if (frame.byteSize() > WireWriter.MAX_FRAME_BYTES) {
      throw new DecodeException("the frame has " + frame.byteSize() + " bytes; the limit is 1 GiB");
    }
    this.frame = frame;
    this.sizeBytes = (int) frame.byteSize();
    this.order = order;
    this.valuesLeft = (long) VALUES_PER_BYTE * sizeBytes + SPARE_VALUES;
  }

  /** A new reader of the same frame, for decoding a part of it again. */
  public WireReader fresh() {
    return new WireReader(frame, order);
  }

  public int sizeBytes() {
    return sizeBytes;
  }

  /** Throws a {@link FieldFault} unless the bytes lie before the end given. */
  public static void require(int frameOffset, long lengthBytes, int endOffset) {
    if (lengthBytes > endOffset - frameOffset) {
      throw new FieldFault(
          "needs %d bytes at byte %d, but only %d are left"
              .formatted(lengthBytes, frameOffset, endOffset - frameOffset));
    }
  }

  /** To be called before allocating for that many values. */
  public void expectValues(long count, int frameOffset) {
    valuesLeft -= count;
    if (valuesLeft < 0) {
      throw new DecodeException(
          "at byte %d, the type asks for more values than a frame of %d bytes can justify"
              .formatted(frameOffset, sizeBytes));
    }
  }

  /** Counts an array element, and says whether the frame's elements still fit in memory. */
  boolean canHold(Value element) {
    heldBytes += Math.max(LEAST_ELEMENT_BYTES, element.length());
    return heldBytes <= MOST_HELD_BYTES;
  }

  public long bits(Primitive primitive, int frameOffset) {
    require(frameOffset, primitive.sizeBytes(), sizeBytes);
    return Bits.read(primitive, frame, frameOffset, order);
  }

  public Value.Scalar scalar(Primitive primitive, int frameOffset) {
    return new Value.Scalar(
        primitive, bits(primitive, frameOffset), frameOffset, primitive.sizeBytes());
  }

  public MemorySegment slice(int frameOffset, long lengthBytes) {
    require(frameOffset, lengthBytes, sizeBytes);
    return frame.asSlice(frameOffset, lengthBytes);
  }

  /**
   * @param startOffset where the array's count is, or its first element if it has none
   */
  public Value.Packed packed(
      Primitive primitive, int startOffset, int elementsOffset, long lengthBytes) {
    MemorySegment elements = slice(elementsOffset, lengthBytes);
    return new Value.Packed(
        primitive,
        elements,
        order,
        elementsOffset,
        startOffset,
        elementsOffset - startOffset + (int) lengthBytes);
  }

  /** Bytes that the type does not explain. */
  public Value.Packed raw(int frameOffset, int lengthBytes) {
    return packed(Primitive.UINT8, frameOffset, frameOffset, lengthBytes);
  }

  public void addPadding(int frameOffset, int lengthBytes) {
    if (lengthBytes > 0) {
      require(frameOffset, lengthBytes, sizeBytes);
      if (paddingCount == padding.length) {
        padding = Arrays.copyOf(padding, paddingCount + paddingCount / 2 + 4);
      }
      padding[paddingCount++] = ((long) frameOffset << Integer.SIZE) | lengthBytes;
    }
  }

  public int paddingCount() {
    return paddingCount;
  }

  /** Takes back what was added since {@link #paddingCount} gave this number. */
  public void forgetPaddingFrom(int count) {
    paddingCount = count;
  }

  public DecodedFrame finish(Value.Struct fields, Value.Struct header) {
    Arrays.sort(padding, 0, paddingCount);
    return new DecodedFrame(fields, header, new Ranges(padding, paddingCount));
  }

  private static final class Ranges extends AbstractList<ByteRange> implements RandomAccess {
    private final long[] packed;
    private final int size;

    Ranges(long[] packed, int size) {
      this.packed = packed;
      this.size = size;
    }

    @Override
    public ByteRange get(int index) {
      long range = packed[Objects.checkIndex(index, size)];
      return new ByteRange((int) (range >> Integer.SIZE), (int) range);
    }

    @Override
    public int size() {
      return size;
    }
  }
}
