package dev.reprise.mcap.encoding.flatbuffer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Builds FlatBuffers front to back, unaligned. A slot is null, inline bytes, or a part to point at.
 */
final class Flat {
  /** Writes itself and returns where an offset to it must point. */
  interface Part {
    int write(ByteBuffer out);
  }

  private Flat() {}

  static byte[] bytes(Part root) {
    ByteBuffer out = ByteBuffer.allocate(1 << 15).order(ByteOrder.LITTLE_ENDIAN);
    slots(out, root);
    return Arrays.copyOf(out.array(), out.position());
  }

  static byte[] le(int sizeBytes, long value) {
    return Arrays.copyOf(
        ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(value).array(), sizeBytes);
  }

  static Part table(Object... slots) {
    return out -> {
      int vtableOffset = out.position();
      out.putShort((short) (4 + 2 * slots.length)).putShort((short) 0);
      int size = 4;
      for (Object slot : slots) {
        out.putShort((short) (slot == null ? 0 : size));
        size += slot == null ? 0 : slot instanceof byte[] inline ? inline.length : 4;
      }
      int offset = out.putShort(vtableOffset + 2, (short) size).position();
      slots(out.putInt(offset - vtableOffset), slots);
      return offset;
    };
  }

  static Part vector(Object... elements) {
    return counted(elements.length, elements);
  }

  static Part counted(int count, Object... content) {
    return out -> {
      int offset = out.position();
      slots(out.putInt(count), content);
      return offset;
    };
  }

  static Part text(String text) {
    return counted(text.length(), text.getBytes(UTF_8), le(1, 0));
  }

  /** The same part in two neighbouring slots is written once. */
  private static void slots(ByteBuffer out, Object... slots) {
    int[] offsets = new int[slots.length];
    for (int i = 0; i < slots.length; i++) {
      offsets[i] = out.position();
      out.put(slots[i] instanceof byte[] inline ? inline : new byte[slots[i] == null ? 0 : 4]);
    }
    int target = 0;
    for (int i = 0; i < slots.length; i++) {
      if (slots[i] instanceof Part part) {
        target = i > 0 && part.equals(slots[i - 1]) ? target : part.write(out);
        out.putInt(offsets[i], target - offsets[i]);
      }
    }
  }
}
