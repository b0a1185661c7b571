package dev.reprise.mcap.container.mcap;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.mcap.container.HeapLimit;
import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.io.LittleEndian;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** Reads a record's fields in turn, checking each length against what remains. */
final class RecordFields {
  /** About what a string costs on the heap, with its share of a map, beyond its characters. */
  private static final int OBJECT_BYTES = 64;

  private final MemorySegment content;
  private final FilePosition place;
  private long contentOffset;
  private long heldBytes;

  RecordFields(MemorySegment content, FilePosition place) {
    this.content = content;
    this.place = place;
  }

  int u8() {
    return Byte.toUnsignedInt(content.get(ValueLayout.JAVA_BYTE, take(1)));
  }

  int u16() {
    return Short.toUnsignedInt(content.get(LittleEndian.SHORT, take(2)));
  }

  int bits32() {
    return content.get(LittleEndian.INT, take(4));
  }

  long u32() {
    return Integer.toUnsignedLong(bits32());
  }

  long u64() {
    return content.get(LittleEndian.LONG, take(8));
  }

  MemorySegment slice(long length) {
    return content.asSlice(take(length), length);
  }

  MemorySegment rest() {
    return slice(remainingBytes());
  }

  byte[] bytes() {
    MemorySegment field = slice(u32());
    hold(field.byteSize());
    return field.toArray(ValueLayout.JAVA_BYTE);
  }

  String string() {
    return new String(bytes(), UTF_8);
  }

  Map<String, String> stringMap() {
    return map(RecordFields::string, RecordFields::string);
  }

  Map<Integer, Long> numbersByChannel() {
    return map(RecordFields::u16, RecordFields::u64);
  }

  private <K, V> Map<K, V> map(Function<RecordFields, K> key, Function<RecordFields, V> value) {
    RecordFields entries = new RecordFields(slice(u32()), place);
    Map<K, V> map = new LinkedHashMap<>();
    while (entries.remainingBytes() > 0) {
      map.put(key.apply(entries), value.apply(entries));
    }
    return Collections.unmodifiableMap(map);
  }

  long remainingBytes() {
    return content.byteSize() - contentOffset;
  }

  private void hold(long fieldBytes) {
    heldBytes += OBJECT_BYTES + fieldBytes;
    place.requireRoom(HeapLimit.DEFINITIONS, "The schema, channel or metadata", heldBytes);
  }

  private long take(long length) {
    if (Long.compareUnsigned(length, remainingBytes()) > 0) {
      throw place.damaged(
          "a field needs %s bytes where %s remain"
              .formatted(Long.toUnsignedString(length), remainingBytes()));
    }
    contentOffset += length;
    return contentOffset - length;
  }
}
