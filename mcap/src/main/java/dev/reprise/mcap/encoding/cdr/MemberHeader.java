package dev.reprise.mcap.encoding.cdr;

import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import org.jspecify.annotations.Nullable;

/**
 * What precedes a member that is stored under its id: an EMHEADER, or version 1's parameter header.
 *
 * @param id negative for a parameter that only its vendor understands
 */
record MemberHeader(int id, boolean mustUnderstand, long lengthBytes, int frameOffset) {
  private static final int ID_MASK = 0x0fff_ffff;
  private static final int SHORT_ID_MASK = 0x3fff;
  private static final int PID_EXTENDED = 0x3f01;
  private static final int PID_LIST_END = 0x3f02;
  private static final int PID_IGNORE = 0x3f03;
  private static final int EXTENDED_BYTES = 8;

  /** Null where the enclosing length ends. */
  static @Nullable MemberHeader readVersion2(CdrCursor in) {
    if (in.remainingBytes() <= in.gapBefore(Primitive.UINT32)) {
      in.skipPadding(in.remainingBytes());
      return null;
    }
    Value.Scalar header = in.scalar(Primitive.UINT32);
    int word = (int) header.bits();
    int lengthCode = (word >>> 28) & 7;
    // From code 5 on, the next integer is also the start of the member itself.
    long lengthBytes =
        switch (lengthCode) {
          case 4 -> in.scalar(Primitive.UINT32).bits();
          case 5 -> 4 + in.peekLength();
          case 6 -> 4 + 4 * in.peekLength();
          case 7 -> 4 + 8 * in.peekLength();
          default -> 1L << lengthCode;
        };
    return new MemberHeader(word & ID_MASK, word < 0, lengthBytes, header.offset());
  }

  /** Null at the parameter that ends a list. */
  static @Nullable MemberHeader readVersion1(CdrCursor in) {
    while (true) {
      in.skipPadding(in.gapBefore(Primitive.UINT32));
      int start = in.frameOffset();
      int word = (int) in.scalar(Primitive.UINT16).bits();
      long lengthBytes = in.scalar(Primitive.UINT16).bits();
      int id = word & SHORT_ID_MASK;
      boolean vendors = (word & 0x8000) != 0;
      boolean mustUnderstand = (word & 0x4000) != 0;
      if (!vendors && id == PID_IGNORE) {
        in.skipPadding((int) lengthBytes);
        continue;
      }
      if (!vendors && id == PID_LIST_END) {
        requireLength(lengthBytes, 0, start);
        return null;
      }
      if (!vendors && id == PID_EXTENDED) {
        requireLength(lengthBytes, EXTENDED_BYTES, start);
        int extended = (int) in.scalar(Primitive.UINT32).bits();
        id = extended & ID_MASK;
        vendors = extended < 0;
        mustUnderstand = (extended & 0x4000_0000) != 0;
        lengthBytes = in.scalar(Primitive.UINT32).bits();
      }
      in.restartAlignment();
      return new MemberHeader(vendors ? ~id : id, mustUnderstand, lengthBytes, start);
    }
  }

  String describe() {
    return id < 0 ? "vendor member " + ~id : "member " + id;
  }

  private static void requireLength(long stored, int expected, int frameOffset) {
    if (stored != expected) {
      throw new FieldFault(
          "the parameter at byte %d has length %d, but should have %d"
              .formatted(frameOffset, stored, expected));
    }
  }
}
