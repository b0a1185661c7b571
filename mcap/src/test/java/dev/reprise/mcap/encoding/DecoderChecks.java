package dev.reprise.mcap.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.ValueJson;
import dev.reprise.mcap.schema.MessageType;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** What the tests of every decoder ask of it. */
public final class DecoderChecks {
  private DecoderChecks() {}

  public static Value.Struct fields(Decoder decoder, byte[] frame) {
    return decoder.decode(MemorySegment.ofArray(frame)).fields();
  }

  public static String json(Value value) {
    var text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      ValueJson.write(json, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** The fields as JSON without its quotes. */
  public static String shown(Decoder decoder, byte[] frame) {
    return json(fields(decoder, frame)).replace("\"", "");
  }

  public static List<String> declared(MessageType type) {
    return type.fields().stream()
        .map(field -> field.type().describe() + " " + field.name())
        .toList();
  }

  public static byte[] mutated(byte[] sound, long seed) {
    var random = new Random(seed);
    byte[] bytes =
        Arrays.copyOf(
            sound, random.nextInt(4) == 0 ? 1 + random.nextInt(sound.length + 8) : sound.length);
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      bytes[random.nextInt(bytes.length)] =
          (byte) (random.nextBoolean() ? random.nextInt() : random.nextInt(24) - 2);
    }
    return bytes;
  }

  public static void assertRefusedOrInside(Decoder decoder, byte[] frame) {
    DecodedFrame decoded;
    try {
      decoded = decoder.decode(MemorySegment.ofArray(frame));
    } catch (DecodeException e) {
      assertThat(e.getMessage()).isNotBlank();
      return;
    }
    assertInside(decoded.fields(), frame.length);
    decoded.padding().forEach(range -> assertInside(range, frame.length));
  }

  private static void assertInside(Value value, int frameBytes) {
    assertInside(value.range(), frameBytes);
    if (value instanceof Value.Struct struct) {
      assertThat(struct.names()).doesNotHaveDuplicates();
      struct.values().forEach(child -> assertInside(child, frameBytes));
    } else if (value instanceof Value.Sequence sequence) {
      sequence.elements().forEach(child -> assertInside(child, frameBytes));
    }
  }

  private static void assertInside(ByteRange range, int frameBytes) {
    assertThat(range.offset()).isBetween(0, frameBytes);
    assertThat(range.length()).isBetween(0, frameBytes - range.offset());
  }
}
