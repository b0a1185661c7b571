package dev.reprise.mcap.encoding.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.ElementList;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.WireReader;
import dev.reprise.mcap.encoding.value.WireWriter;
import dev.reprise.mcap.schema.NestedTypes;
import dev.reprise.mcap.schema.Primitive;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One JSON frame while it is decoded. */
final class JsonFrame {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(NestedTypes.MAX_DEPTH)
                  .maxStringLength(WireWriter.MAX_FRAME_BYTES)
                  .build())
          .build();
  private static final MemorySegment BYTE_ORDER_MARK =
      MemorySegment.ofArray("\uFEFF".getBytes(UTF_8));
  private static final Set<String> RESERVED_KEYS =
      Set.of(JsonDecoder.VALUE, DecodedFrame.TRAILING_BYTES);
  private static final int MAX_KEYS = 500_000;

  private final WireReader frame;
  private final JsonParser parser;
  private final int textOffset;

  private JsonFrame(WireReader frame, JsonParser parser, int textOffset) {
    this.frame = frame;
    this.parser = parser;
    this.textOffset = textOffset;
  }

  static DecodedFrame read(MemorySegment bytes) {
    var frame = new WireReader(bytes, ByteOrder.LITTLE_ENDIAN);
    long mismatch = bytes.mismatch(BYTE_ORDER_MARK);
    int textOffset = mismatch == BYTE_ORDER_MARK.byteSize() ? (int) mismatch : 0;
    requireUtf8(bytes);
    try (JsonParser parser = parserOf(bytes.asSlice(textOffset))) {
      return frame.finish(new JsonFrame(frame, parser, textOffset).root(), Value.Struct.NO_HEADER);
    } catch (JsonProcessingException e) {
      String place =
          e.getLocation() == null
              ? ""
              : " at byte " + (textOffset + e.getLocation().getByteOffset());
      throw new FieldFault("cannot read the JSON" + place + ": " + e.getOriginalMessage());
    } catch (IOException e) {
      throw new FieldFault("cannot read the JSON: " + e.getMessage());
    }
  }

  /** Jackson reads some invalid sequences as if they were valid ones. */
  private static void requireUtf8(MemorySegment bytes) {
    ByteBuffer rest = bytes.asByteBuffer();
    CharBuffer discarded = CharBuffer.allocate(Math.clamp(bytes.byteSize(), 2, 4096));
    CharsetDecoder decoder = UTF_8.newDecoder();
    CoderResult result;
    do {
      result = decoder.decode(rest, discarded.clear(), true);
    } while (result.isOverflow());
    if (result.isError()) {
      throw new FieldFault("the JSON is not valid UTF-8 at byte " + rest.position());
    }
  }

  private Value.Struct root() throws IOException {
    Value value = value(parser.nextToken());
    Value.Struct root = new Value.Struct(List.of(JsonDecoder.VALUE), List.of(value), 0, 0);
    if (value instanceof Value.Struct object) {
      root = object;
      for (String name : object.names()) {
        if (RESERVED_KEYS.contains(name)) {
          throw new FieldFault("the key `" + name + "` is reserved for Reprise's own use");
        }
      }
    }
    int restOffset = value.range().end();
    while (restOffset < frame.sizeBytes()
        && " \t\r\n".indexOf((int) frame.bits(Primitive.UINT8, restOffset)) >= 0) {
      restOffset++;
    }
    if (restOffset < frame.sizeBytes()) {
      root =
          root.plus(
              DecodedFrame.TRAILING_BYTES, frame.raw(restOffset, frame.sizeBytes() - restOffset));
    }
    return root.spanning(0, frame.sizeBytes());
  }

  private Value value(@Nullable JsonToken token) throws IOException {
    if (token == null) {
      throw new FieldFault("the frame's " + frame.sizeBytes() + " bytes hold no JSON value");
    }
    int offset = textOffset + (int) parser.currentTokenLocation().getByteOffset();
    return switch (token) {
      case START_OBJECT -> object(offset);
      case START_ARRAY -> array(offset);
      case VALUE_STRING -> text(offset);
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          number(offset, token == JsonToken.VALUE_NUMBER_INT);
      case VALUE_TRUE, VALUE_FALSE ->
          new Value.Scalar(
              Primitive.BOOL,
              token == JsonToken.VALUE_TRUE ? 1 : 0,
              offset,
              parser.getTextLength());
      case VALUE_NULL -> new Value.Null(offset, parser.getTextLength());
      default -> throw new FieldFault("expected a JSON value at byte " + offset);
    };
  }

  private Value object(int offset) throws IOException {
    List<String> names = new ArrayList<>();
    var values = new ElementList(frame);
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      if (names.size() == MAX_KEYS) {
        throw new FieldFault(
            "the object at byte " + offset + " has more than 500,000 keys, which is the limit");
      }
      names.add(parser.currentName());
      try {
        add(values, value(parser.nextToken()));
      } catch (FieldFault fault) {
        throw fault.inField(names.getLast());
      }
    }
    return new Value.Struct(
        List.copyOf(names), values.finish(this::valueAt), offset, lengthFrom(offset));
  }

  private Value array(int offset) throws IOException {
    var elements = new ElementList(frame);
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      try {
        add(elements, value(parser.currentToken()));
      } catch (FieldFault fault) {
        throw fault.inElement(elements.size());
      }
    }
    return new Value.Sequence(elements.finish(this::valueAt), offset, lengthFrom(offset));
  }

  private static void add(ElementList values, Value value) {
    values.add(value, ((long) value.offset() << Integer.SIZE) | value.length());
  }

  private Value valueAt(long place) {
    int offset = (int) (place >> Integer.SIZE);
    int length = (int) place;
    try (JsonParser again = parserOf(frame.slice(offset, length))) {
      return new JsonFrame(frame.fresh(), again, offset).value(again.nextToken());
    } catch (IOException e) {
      throw new IllegalStateException("JSON that was read once cannot be read again", e);
    }
  }

  /** A string with no escapes is its bytes in the frame, so a base64 image costs no memory. */
  private Value text(int offset) throws IOException {
    MemorySegment rest = frame.slice(offset + 1, frame.sizeBytes() - offset - 1);
    for (int length = 0; length < rest.byteSize(); length++) {
      int character = Byte.toUnsignedInt(rest.get(ValueLayout.JAVA_BYTE, length));
      if (character == '"') {
        return new Value.Text(rest.asSlice(0, length), offset, length + 2);
      }
      if (character == '\\' || character < ' ') {
        break;
      }
    }
    try {
      ByteBuffer utf8 = UTF_8.newEncoder().encode(CharBuffer.wrap(parser.getText()));
      return new Value.Text(MemorySegment.ofBuffer(utf8), offset, lengthFrom(offset));
    } catch (CharacterCodingException e) {
      throw new FieldFault("the string at byte " + offset + " holds half of a surrogate pair");
    }
  }

  private Value number(int offset, boolean isInteger) throws IOException {
    String written = parser.getText();
    Value.Scalar number = JsonNumbers.scalar(written, isInteger, offset);
    String exact = JsonNumbers.exactDigits(written, number);
    return new Value.Scalar(number.primitive(), number.bits(), exact, offset, number.length());
  }

  private int lengthFrom(int offset) {
    return textOffset + (int) parser.currentLocation().getByteOffset() - offset;
  }

  private static JsonParser parserOf(MemorySegment text) throws IOException {
    return JSON.createParser(new ByteBufferBackedInputStream(text.asByteBuffer()));
  }
}
