package dev.reprise.mcap.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.reprise.mcap.types.NestedTypes;
import dev.reprise.mcap.types.Primitive;
import dev.reprise.mcap.value.DecodedFrame;
import dev.reprise.mcap.value.FieldFault;
import dev.reprise.mcap.value.Value;
import dev.reprise.mcap.value.WireReader;
import dev.reprise.mcap.value.WireWriter;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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
      Set.of(JsonDecoder.VALUE, JsonDecoder.EXACT_NUMBERS, DecodedFrame.TRAILING_BYTES);
  private static final Value.Struct NO_HEADER = new Value.Struct(List.of(), List.of(), 0, 0);

  private final WireReader frame;
  private final JsonParser parser;
  private final int textOffset;
  private final Map<String, Value> exactNumbers = new TreeMap<>();

  private JsonFrame(WireReader frame, JsonParser parser, int textOffset) {
    this.frame = frame;
    this.parser = parser;
    this.textOffset = textOffset;
  }

  static DecodedFrame read(MemorySegment bytes) {
    var frame = new WireReader(bytes, ByteOrder.LITTLE_ENDIAN);
    long mismatch = bytes.mismatch(BYTE_ORDER_MARK);
    int textOffset = mismatch == BYTE_ORDER_MARK.byteSize() ? (int) mismatch : 0;
    byte[] text = bytes.asSlice(textOffset).toArray(ValueLayout.JAVA_BYTE);
    ByteBuffer checked = ByteBuffer.wrap(text);
    try (JsonParser parser = JSON.createParser(text)) {
      // Jackson reads some invalid sequences as if they were valid ones.
      UTF_8.newDecoder().decode(checked);
      return frame.finish(new JsonFrame(frame, parser, textOffset).root(), NO_HEADER);
    } catch (CharacterCodingException e) {
      throw new FieldFault(
          "the JSON is not valid UTF-8 at byte " + (textOffset + checked.position()));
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

  private Value.Struct root() throws IOException {
    Value value = value(parser.nextToken());
    List<String> names = new ArrayList<>();
    List<Value> values = new ArrayList<>();
    if (value instanceof Value.Struct object) {
      names.addAll(object.names());
      values.addAll(object.values());
      for (String name : names) {
        if (RESERVED_KEYS.contains(name)) {
          throw new FieldFault("the key `" + name + "` is reserved for Reprise's own use");
        }
      }
    } else {
      names.add(JsonDecoder.VALUE);
      values.add(value);
    }
    if (!exactNumbers.isEmpty()) {
      names.add(JsonDecoder.EXACT_NUMBERS);
      values.add(
          new Value.Struct(
              List.copyOf(exactNumbers.keySet()),
              List.copyOf(exactNumbers.values()),
              value.offset(),
              0));
    }
    int restOffset = value.range().end();
    while (restOffset < frame.sizeBytes()
        && " \t\r\n".indexOf((int) frame.bits(Primitive.UINT8, restOffset)) >= 0) {
      restOffset++;
    }
    if (restOffset < frame.sizeBytes()) {
      names.add(DecodedFrame.TRAILING_BYTES);
      values.add(frame.raw(restOffset, frame.sizeBytes() - restOffset));
    }
    return new Value.Struct(List.copyOf(names), List.copyOf(values), 0, frame.sizeBytes());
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
    List<Value> values = new ArrayList<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      names.add(parser.currentName());
      try {
        values.add(value(parser.nextToken()));
      } catch (FieldFault fault) {
        throw fault.inField(names.getLast());
      }
    }
    return new Value.Struct(List.copyOf(names), List.copyOf(values), offset, lengthFrom(offset));
  }

  private Value array(int offset) throws IOException {
    List<Value> elements = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      try {
        elements.add(value(parser.currentToken()));
      } catch (FieldFault fault) {
        throw fault.inElement(elements.size());
      }
    }
    return new Value.Sequence(List.copyOf(elements), offset, lengthFrom(offset));
  }

  private Value text(int offset) throws IOException {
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
    if (exact != null) {
      String pointer = parser.getParsingContext().pathAsPointer().toString();
      // Long keys above many numbers must not fill the heap with pointers.
      frame.expectValues(pointer.length() / 2, offset);
      exactNumbers.put(
          pointer,
          new Value.Text(MemorySegment.ofArray(exact.getBytes(UTF_8)), offset, written.length()));
    }
    return number;
  }

  private int lengthFrom(int offset) {
    return textOffset + (int) parser.currentLocation().getByteOffset() - offset;
  }
}
