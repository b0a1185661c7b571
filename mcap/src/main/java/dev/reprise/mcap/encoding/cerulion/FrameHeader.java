package dev.reprise.mcap.encoding.cerulion;

import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.WireReader;
import dev.reprise.mcap.encoding.value.WireWriter;
import dev.reprise.mcap.schema.Primitive;
import java.util.ArrayList;
import java.util.List;

/** The bytes that precede every payload. */
final class FrameHeader {
  static final int BYTES = 32;

  /** With the step tag that releases after 1.0 add. */
  static final int TAGGED_BYTES = 40;

  private static final int SCHEMA_HASH = 0;
  private static final int TOTAL_SIZE = 8;
  private static final int TABLE_OFFSET = 12;
  private static final int TABLE_COUNT = 16;
  private static final int SEQUENCE = 20;
  private static final int TIMESTAMP = 24;
  private static final int STEP_TAG = 32;

  private static final List<String> TAGGED_NAMES =
      List.of(
          "schema_hash",
          "total_size",
          "offset_table_offset",
          "offset_table_count",
          "sequence",
          "timestamp_ns",
          "step_tag");
  private static final List<String> NAMES = TAGGED_NAMES.subList(0, TAGGED_NAMES.size() - 1);

  private FrameHeader() {}

  /** Fills in the header of a frame whose payload is complete. The sequence wraps at 32 bits. */
  static void write(
      WireWriter out, long hash, Layout.Message layout, long sequence, long timestampNs) {
    out.putLong(SCHEMA_HASH, hash);
    out.putInt(TOTAL_SIZE, out.sizeBytes());
    out.putInt(TABLE_OFFSET, BYTES + layout.fixedBytes());
    out.putInt(TABLE_COUNT, layout.variableCount());
    out.putInt(SEQUENCE, (int) sequence);
    out.putLong(TIMESTAMP, timestampNs);
  }

  /** Refuses a header that disagrees with the type or with the frame's size. */
  static Value.Struct read(WireReader in, Descriptor descriptor, Layout.Message layout) {
    int headerBytes = descriptor.headerBytes();
    if (in.sizeBytes() < headerBytes) {
      throw new FieldFault(
          "the frame has %d bytes, too few for its %d-byte header"
              .formatted(in.sizeBytes(), headerBytes));
    }
    Value.Scalar hash = in.scalar(Primitive.UINT64, SCHEMA_HASH);
    if (hash.bits() != descriptor.schemaHash()) {
      throw new FieldFault(
          "schema_hash at byte 0 is %016x, but this type's is %016x"
              .formatted(hash.bits(), descriptor.schemaHash()));
    }
    List<Value> values = new ArrayList<>(TAGGED_NAMES.size());
    values.add(hash);
    addExpected(values, in, TOTAL_SIZE, in.sizeBytes());
    addExpected(values, in, TABLE_OFFSET, headerBytes + layout.fixedBytes());
    addExpected(values, in, TABLE_COUNT, layout.variableCount());
    values.add(in.scalar(Primitive.UINT32, SEQUENCE));
    values.add(in.scalar(Primitive.UINT64, TIMESTAMP));
    if (headerBytes == TAGGED_BYTES) {
      values.add(in.scalar(Primitive.UINT64, STEP_TAG));
    }
    return new Value.Struct(
        headerBytes == TAGGED_BYTES ? TAGGED_NAMES : NAMES, values, 0, headerBytes);
  }

  private static void addExpected(
      List<Value> values, WireReader in, int frameOffset, int expected) {
    Value.Scalar stored = in.scalar(Primitive.UINT32, frameOffset);
    if (stored.bits() != expected) {
      throw new FieldFault(
          "%s at byte %d is %d, but should be %d"
              .formatted(NAMES.get(values.size()), frameOffset, stored.bits(), expected));
    }
    values.add(stored);
  }
}
