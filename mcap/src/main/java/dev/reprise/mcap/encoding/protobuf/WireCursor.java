package dev.reprise.mcap.encoding.protobuf;

import com.google.protobuf.WireFormat;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.WireReader;
import dev.reprise.mcap.schema.NestedTypes;
import dev.reprise.mcap.schema.Primitive;

/** Reads the wire format within a frame or one length-delimited part of it. */
final class WireCursor {
  private static final int MAX_VARINT_SHIFT = 63;

  private final WireReader frame;
  private final int endOffset;
  private int frameOffset;

  WireCursor(WireReader frame, int startOffset, int endOffset) {
    this.frame = frame;
    this.frameOffset = startOffset;
    this.endOffset = endOffset;
  }

  WireReader frame() {
    return frame;
  }

  int frameOffset() {
    return frameOffset;
  }

  int remainingBytes() {
    return endOffset - frameOffset;
  }

  /** Unlike the library's reader, this refuses bits past the 64th, which that one drops. */
  long varint() {
    int startOffset = frameOffset;
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      long part = frame.bits(Primitive.UINT8, skip(1));
      if (shift == MAX_VARINT_SHIFT && part > 1) {
        throw new FieldFault("the varint at byte " + startOffset + " has more than 64 bits");
      }
      value |= (part & 0x7f) << shift;
      if (part < 0x80) {
        return value;
      }
    }
  }

  int tag() {
    int startOffset = frameOffset;
    long tag = varint();
    if (!Primitive.UINT32.holds(tag) || WireFormat.getTagFieldNumber((int) tag) == 0) {
      throw new FieldFault("the tag at byte " + startOffset + " has no valid field number");
    }
    return (int) tag;
  }

  long fixed(Primitive primitive) {
    return frame.bits(primitive, skip(primitive.sizeBytes()));
  }

  /** Steps over a length and that many bytes, and returns a cursor on those. */
  WireCursor delimited() {
    long lengthBytes = varint();
    if (lengthBytes < 0) {
      throw new FieldFault("the length before byte " + frameOffset + " is negative");
    }
    int startOffset = skip(lengthBytes);
    return new WireCursor(frame, startOffset, frameOffset);
  }

  /** Steps over the value of the tag just read. */
  void skipValue(int tag, int depth) {
    switch (WireFormat.getTagWireType(tag)) {
      case WireFormat.WIRETYPE_VARINT -> varint();
      case WireFormat.WIRETYPE_FIXED64 -> skip(Long.BYTES);
      case WireFormat.WIRETYPE_FIXED32 -> skip(Integer.BYTES);
      case WireFormat.WIRETYPE_LENGTH_DELIMITED -> delimited();
      case WireFormat.WIRETYPE_START_GROUP -> {
        requireDepth(depth + 1);
        for (int inner = tag(); inner != endOfGroup(tag); inner = tag()) {
          skipValue(inner, depth + 1);
        }
      }
      default ->
          throw new FieldFault(
              "wire type %d cannot start a field, before byte %d"
                  .formatted(WireFormat.getTagWireType(tag), frameOffset));
    }
  }

  static int endOfGroup(int startTag) {
    return startTag - WireFormat.WIRETYPE_START_GROUP + WireFormat.WIRETYPE_END_GROUP;
  }

  void requireDepth(int depth) {
    if (depth > NestedTypes.MAX_DEPTH) {
      throw new DecodeException(
          "at byte %d, messages are nested more than %d levels deep"
              .formatted(frameOffset, NestedTypes.MAX_DEPTH));
    }
  }

  private int skip(long lengthBytes) {
    WireReader.require(frameOffset, lengthBytes, endOffset);
    int startOffset = frameOffset;
    frameOffset += (int) lengthBytes;
    return startOffset;
  }
}
