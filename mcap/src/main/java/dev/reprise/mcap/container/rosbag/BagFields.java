package dev.reprise.mcap.container.rosbag;

import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.io.LittleEndian;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * A run of name=value fields, each with its length in front: a record's header, or a connection's.
 */
final class BagFields {
  /** Far above any real message definition; the fields are held on the heap. */
  static final int MAX_BYTES = 4 << 20;

  private final Map<String, byte[]> values = new HashMap<>();
  private final FilePosition place;

  BagFields(MemorySegment bytes, FilePosition place) {
    this.place = place;
    requireWithinLimit(bytes.byteSize(), place);
    for (long offset = 0; offset < bytes.byteSize(); ) {
      long room = bytes.byteSize() - offset - Integer.BYTES;
      long length = room < 0 ? 0 : Integer.toUnsignedLong(bytes.get(LittleEndian.INT, offset));
      if (length > room) {
        throw place.damaged("a field runs past the end of its header");
      }
      add(bytes.asSlice(offset + Integer.BYTES, length).toArray(ValueLayout.JAVA_BYTE));
      offset += Integer.BYTES + length;
    }
  }

  static void requireWithinLimit(long sizeBytes, FilePosition place) {
    if (sizeBytes > MAX_BYTES) {
      throw place.damaged("a header has %s bytes, over the limit of 4 MiB".formatted(sizeBytes));
    }
  }

  private void add(byte[] field) {
    for (int i = 0; i < field.length; i++) {
      if (field[i] == '=') {
        values.put(
            new String(field, 0, i, StandardCharsets.UTF_8),
            Arrays.copyOfRange(field, i + 1, field.length));
        return;
      }
    }
    throw place.damaged("a header field has no \"=\"");
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  byte[] bytes(String name) {
    byte[] value = values.get(name);
    if (value == null) {
      throw place.damaged("a header lacks its field \"" + name + "\"");
    }
    return value;
  }

  String text(String name) {
    return new String(bytes(name), StandardCharsets.UTF_8);
  }

  int u8(String name) {
    return Byte.toUnsignedInt(sized(name, 1).get(ValueLayout.JAVA_BYTE, 0));
  }

  long u32(String name) {
    return u32(sized(name, Integer.BYTES), 0);
  }

  long bits64(String name) {
    return sized(name, Long.BYTES).get(LittleEndian.LONG, 0);
  }

  long timeNs(String name) {
    return timeNs(sized(name, Long.BYTES), 0);
  }

  static long u32(MemorySegment bytes, long offset) {
    return Integer.toUnsignedLong(bytes.get(LittleEndian.INT, offset));
  }

  static long timeNs(MemorySegment bytes, long offset) {
    return u32(bytes, offset) * 1_000_000_000 + u32(bytes, offset + Integer.BYTES);
  }

  private MemorySegment sized(String name, int sizeBytes) {
    byte[] value = bytes(name);
    if (value.length != sizeBytes) {
      throw place.damaged(
          "the field \"%s\" has %s bytes instead of %s".formatted(name, value.length, sizeBytes));
    }
    return MemorySegment.ofArray(value);
  }
}
