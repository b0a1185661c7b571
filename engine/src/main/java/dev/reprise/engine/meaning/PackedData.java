package dev.reprise.engine.meaning;

import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * A message's {@code data} as rows of points, pixels or cells, each of the same size.
 *
 * @param stored the field as it was decoded: an array of bytes, or Base64 text
 * @param rowBytes from the start of one row to the next
 */
public record PackedData(
    Value stored,
    MemorySegment bytes,
    ByteOrder order,
    int rows,
    int columns,
    int elementBytes,
    int rowBytes) {
  /** The codes of sensor_msgs/PointField, from 1. */
  private static final List<Primitive> ROS_TYPES =
      List.of(
          Primitive.INT8,
          Primitive.UINT8,
          Primitive.INT16,
          Primitive.UINT16,
          Primitive.INT32,
          Primitive.UINT32,
          Primitive.FLOAT32,
          Primitive.FLOAT64);

  /** The codes of foxglove.PackedElementField, from 1. */
  private static final List<Primitive> FOXGLOVE_TYPES =
      List.of(
          Primitive.UINT8,
          Primitive.INT8,
          Primitive.UINT16,
          Primitive.INT16,
          Primitive.UINT32,
          Primitive.INT32,
          Primitive.FLOAT32,
          Primitive.FLOAT64);

  /**
   * @param rowBytes raised to what a row's elements take, if it is less
   * @param noun what the elements are, in the plural
   * @throws UnreadableException if the bytes are too few
   */
  static PackedData of(
      MessageFields message,
      MemorySegment bytes,
      long rows,
      long columns,
      long elementBytes,
      long rowBytes,
      String noun) {
    Value stored =
        Objects.requireNonNullElse(message.message().get(Meaning.DATA), new Value.Null(0, 0));
    if (rows <= 0 || columns <= 0) {
      return new PackedData(stored, bytes, message.order(), 0, 0, 0, 0);
    }
    double usedBytes = (double) columns * (double) elementBytes;
    double stepBytes =
        rows == 1
            ? Math.clamp((double) bytes.byteSize(), 0, Math.max((double) rowBytes, 0))
            : (double) rowBytes;
    stepBytes = Math.max(stepBytes, usedBytes);
    if (elementBytes <= 0
        || (double) (rows - 1) * stepBytes + usedBytes > (double) bytes.byteSize()) {
      throw new UnreadableException(
          String.format(
              Locale.ROOT,
              "data has %,d B, which is not %,d × %,d %s of %d B.",
              bytes.byteSize(),
              columns,
              rows,
              noun,
              elementBytes));
    }
    return new PackedData(
        stored,
        bytes,
        message.order(),
        (int) rows,
        (int) columns,
        (int) elementBytes,
        (int) stepBytes);
  }

  public int elements() {
    return rows * columns;
  }

  /** Where an element starts in the bytes. */
  public int byteOf(int element) {
    return rowBytes == columns * elementBytes
        ? element * elementBytes
        : element / columns * rowBytes + element % columns * elementBytes;
  }

  /** Where a byte of the data lies in the frame. In Base64 text, where the text starts. */
  public int frameOffsetOf(long dataByte) {
    return stored instanceof Value.Packed packed
        ? packed.elementsOffset() + (int) dataByte
        : stored.offset();
  }

  public boolean hasSameLayout(PackedData other) {
    return bytes.byteSize() == other.bytes.byteSize()
        && columns == other.columns
        && elementBytes == other.elementBytes
        && rowBytes == other.rowBytes;
  }

  /**
   * The first byte that none of the fields covers, and that differs; or -1.
   *
   * @param other of the same layout
   */
  public long firstUnequalGap(List<PackedField> fields, PackedData other) {
    BitSet gaps = new BitSet();
    gaps.set(0, elementBytes);
    fields.forEach(
        field ->
            gaps.clear(
                field.startByte(),
                field.startByte() + field.perElement() * field.primitive().sizeBytes()));
    int[] inElement = gaps.stream().toArray();
    for (long row = 0; row < rows; row++) {
      long usedEnd = row * rowBytes + (long) columns * elementBytes;
      for (long start = row * rowBytes;
          inElement.length > 0 && start < usedEnd;
          start += elementBytes) {
        for (int gap : inElement) {
          if (bytes.get(ValueLayout.JAVA_BYTE, start + gap)
              != other.bytes.get(ValueLayout.JAVA_BYTE, start + gap)) {
            return start + gap;
          }
        }
      }
      long end = Math.min((row + 1) * rowBytes, bytes.byteSize());
      long afterRow = MemorySegment.mismatch(bytes, usedEnd, end, other.bytes, usedEnd, end);
      if (afterRow >= 0) {
        return usedEnd + afterRow;
      }
    }
    return -1;
  }

  /** Whether bytes follow the last row. */
  public boolean hasSurplus() {
    return bytes.byteSize() > (long) rows * rowBytes;
  }

  /**
   * The field that a PointField or a PackedElementField describes.
   *
   * @param ros whether it has ROS's codes for types, and not Foxglove's
   * @throws UnreadableException if it is no number within an element
   */
  PackedField field(MessageFields description, boolean ros) {
    List<Primitive> types = ros ? ROS_TYPES : FOXGLOVE_TYPES;
    String name = description.text("name");
    long code = description.whole(ros ? "datatype" : "type");
    long offset = description.whole("offset");
    long count = Math.clamp(description.whole("count"), 1, Integer.MAX_VALUE);
    if (code < 1
        || code > types.size()
        || offset < 0
        || (elements() > 0
            && offset > elementBytes - count * types.get((int) code - 1).sizeBytes())) {
      throw new UnreadableException(
          String.format(
              Locale.ROOT,
              "The field %.40s, of type %d at offset %d, is no number within a point of %d B.",
              name,
              code,
              offset,
              elementBytes));
    }
    Primitive type = types.get((int) code - 1);
    // PCL declares a packed colour as a float, whose value says nothing of the colour.
    boolean colour = type == Primitive.FLOAT32 && (name.equals("rgb") || name.equals("rgba"));
    return new PackedField(name, colour ? Primitive.UINT32 : type, this, (int) offset, (int) count);
  }
}
