package dev.reprise.mcap.container.mcap.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.TreeMap;
import net.openhft.chronicle.bytes.Bytes;

/**
 * Records being put together off the heap. Chronicle's native byte order is little-endian on every
 * platform it supports.
 */
final class RecordBuffer implements AutoCloseable {
  private final Bytes<?> bytes = OffHeap.elastic(4096);
  private long contentOffset;

  /** Starts a record, whose length {@link #end} fills in. */
  RecordBuffer begin(int opcode) {
    u8(opcode).u64(0);
    contentOffset = sizeBytes();
    return this;
  }

  void end() {
    bytes.writeLong(contentOffset - Long.BYTES, sizeBytes() - contentOffset);
  }

  RecordBuffer u8(int value) {
    bytes.writeByte((byte) value);
    return this;
  }

  RecordBuffer u16(int value) {
    bytes.writeShort((short) value);
    return this;
  }

  RecordBuffer u32(long value) {
    bytes.writeInt((int) value);
    return this;
  }

  RecordBuffer u64(long value) {
    bytes.writeLong(value);
    return this;
  }

  RecordBuffer string(String text) {
    return prefixed(text.getBytes(UTF_8));
  }

  RecordBuffer prefixed(byte[] data) {
    return u32(data.length).raw(MemorySegment.ofArray(data));
  }

  /** Sorted by key, so that equal maps give equal bytes. */
  RecordBuffer stringMap(Map<String, String> map) {
    long entriesOffset = u32(0).sizeBytes();
    new TreeMap<>(map).forEach((key, value) -> string(key).string(value));
    bytes.writeInt(entriesOffset - Integer.BYTES, (int) (sizeBytes() - entriesOffset));
    return this;
  }

  RecordBuffer raw(MemorySegment data) {
    room(data.byteSize()).copyFrom(data);
    advance(data.byteSize());
    return this;
  }

  /** Space after the end, to fill before calling {@link #advance}. */
  MemorySegment room(long length) {
    bytes.ensureCapacity(sizeBytes() + length);
    return view(sizeBytes() + length).asSlice(sizeBytes());
  }

  void advance(long length) {
    bytes.writeSkip(length);
  }

  /** Valid only until the next change, which may move the memory. */
  MemorySegment content() {
    return view(sizeBytes());
  }

  private MemorySegment view(long length) {
    return MemorySegment.ofAddress(bytes.addressForRead(0)).reinterpret(length);
  }

  long sizeBytes() {
    return bytes.writePosition();
  }

  void truncate(long sizeBytes) {
    bytes.writePosition(sizeBytes);
  }

  RecordBuffer clear() {
    bytes.clear();
    return this;
  }

  @Override
  public void close() {
    bytes.releaseLast();
  }
}
