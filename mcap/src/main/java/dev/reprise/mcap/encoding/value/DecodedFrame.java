package dev.reprise.mcap.encoding.value;

import java.util.List;

/**
 * A frame with every byte accounted for. A byte is a field's, padding, or structure (the header,
 * tags, length prefixes, offset tables). Bytes that are none of these, such as trailing ones,
 * appear in {@code fields} under a name in parentheses. So two frames with equal fields differ in
 * encoding alone, and a comparison of fields can miss nothing.
 *
 * @param header the named parts of the encoding's own header, such as {@code sequence}
 * @param padding bytes that the encoding says mean nothing
 */
public record DecodedFrame(Value.Struct fields, Value.Struct header, List<ByteRange> padding) {
  /** The field that holds whatever follows the last declared one. */
  public static final String TRAILING_BYTES = "(trailing bytes)";
}
