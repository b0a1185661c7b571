package dev.reprise.mcap.encoding.flatbuffer;

import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.WireReader;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Checked access to one FlatBuffer. It limits the work that shared offsets can cause, and notes
 * which bytes were reached.
 */
final class FlatBytes {
  /** The size of an offset, and of a vector's count. */
  static final int OFFSET_BYTES = 4;

  /** Where a vtable's first slot is, after its own size and the table's. */
  static final int FIRST_SLOT = 4;

  static final int ABSENT = -1;

  private static final int BYTES_PER_VALUE = 8;
  private static final int SPARE_TABLES = 1024;
  private static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;

  /** A table's place, and its vtable's. */
  record Table(int offset, int sizeBytes, int vtableOffset, int vtableBytes) {}

  /**
   * @param offset where the count is
   */
  record Vector(int offset, int count, int elementBytes) {
    int elementOffset(int index) {
      return offset + OFFSET_BYTES + index * elementBytes;
    }
  }

  private final WireReader reader;
  private final BitSet reached = new BitSet();
  private final boolean notesReached;
  private int tablesLeft;
  private long layoutHash;

  FlatBytes(MemorySegment bytes) {
    this(new WireReader(bytes, ByteOrder.LITTLE_ENDIAN), true);
  }

  private FlatBytes(WireReader reader, boolean notesReached) {
    this.reader = reader;
    this.notesReached = notesReached;
    tablesLeft = reader.sizeBytes() / OFFSET_BYTES + SPARE_TABLES;
  }

  /** For decoding a part again, which need not note what it reaches. */
  FlatBytes fresh() {
    return new FlatBytes(reader.fresh(), false);
  }

  WireReader reader() {
    return reader;
  }

  /** A digest of where everything that was read lies. */
  long layoutHash() {
    return layoutHash;
  }

  void reach(int offset, long lengthBytes) {
    WireReader.require(offset, lengthBytes, reader.sizeBytes());
    reader.expectValues(lengthBytes / BYTES_PER_VALUE, offset);
    if (notesReached) {
      reached.set(offset, offset + (int) lengthBytes);
    }
    layoutHash = (Long.rotateLeft(layoutHash, 29) + offset) * HASH_MULTIPLIER;
  }

  long bits(Primitive primitive, int offset) {
    reach(offset, primitive.sizeBytes());
    return reader.bits(primitive, offset);
  }

  /** Where the offset that is stored here points. */
  int follow(int offset) {
    long distance = bits(Primitive.UINT32, offset);
    if (distance == 0) {
      throw new FieldFault("the offset at byte " + offset + " points at itself");
    }
    return inside(offset + distance, offset);
  }

  Table table(int offset) {
    if (--tablesLeft < 0) {
      throw new DecodeException(
          "at byte %d, shared offsets lead to more tables than %d bytes can justify"
              .formatted(offset, reader.sizeBytes()));
    }
    int vtableOffset = inside(offset - bits(Primitive.INT32, offset), offset);
    int vtableBytes = (int) reader.bits(Primitive.UINT16, vtableOffset);
    if (vtableBytes < FIRST_SLOT || vtableBytes % Short.BYTES != 0) {
      throw new FieldFault(
          "the vtable at byte %d cannot be %d bytes long".formatted(vtableOffset, vtableBytes));
    }
    reach(vtableOffset, vtableBytes);
    return new Table(
        offset,
        (int) reader.bits(Primitive.UINT16, vtableOffset + Short.BYTES),
        vtableOffset,
        vtableBytes);
  }

  static int slotCount(Table table) {
    return (table.vtableBytes() - FIRST_SLOT) / Short.BYTES;
  }

  /** Where the table stores the field with this id, or {@link #ABSENT}. */
  int field(Table table, int id) {
    long within =
        id >= 0 && id < slotCount(table)
            ? reader.bits(Primitive.UINT16, table.vtableOffset() + FIRST_SLOT + id * Short.BYTES)
            : 0;
    return within == 0 ? ABSENT : table.offset() + (int) within;
  }

  /** The elements are known to fit, but are not yet reached. */
  Vector vector(int offset, int elementBytes) {
    long count = bits(Primitive.UINT32, offset);
    WireReader.require(offset + OFFSET_BYTES, count * elementBytes, reader.sizeBytes());
    return new Vector(offset, (int) count, elementBytes);
  }

  Value.Text text(int offset) {
    Vector characters = vector(offset, 1);
    reach(characters.elementOffset(0), characters.count());
    if (bits(Primitive.UINT8, characters.elementOffset(characters.count())) != 0) {
      throw new FieldFault("the string at byte " + offset + " does not end with a zero byte");
    }
    return new Value.Text(
        reader.slice(characters.elementOffset(0), characters.count()),
        offset,
        OFFSET_BYTES + characters.count() + 1);
  }

  /** Returns the runs that nothing reached, except those of zeros, which it notes as padding. */
  List<Value> unreached() {
    List<Value> runs = new ArrayList<>();
    int start = reached.nextClearBit(0);
    while (start < reader.sizeBytes()) {
      int next = reached.nextSetBit(start);
      int end = next < 0 ? reader.sizeBytes() : next;
      if (IntStream.range(start, end)
          .allMatch(offset -> reader.bits(Primitive.UINT8, offset) == 0)) {
        reader.addPadding(start, end - start);
      } else {
        runs.add(reader.raw(start, end - start));
      }
      start = reached.nextClearBit(end);
    }
    return runs;
  }

  private int inside(long target, int offset) {
    if (target < 0 || target >= reader.sizeBytes()) {
      throw new FieldFault(
          "the offset at byte %d points at byte %d, outside the %d bytes there are"
              .formatted(offset, target, reader.sizeBytes()));
    }
    return (int) target;
  }
}
