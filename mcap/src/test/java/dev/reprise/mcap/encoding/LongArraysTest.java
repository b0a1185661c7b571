package dev.reprise.mcap.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.ListValue;
import com.google.protobuf.StructProto;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.cerulion.CerulionEncoder;
import dev.reprise.mcap.encoding.json.JsonDecoder;
import dev.reprise.mcap.encoding.protobuf.ProtobufDecoder;
import dev.reprise.mcap.encoding.ros1.Ros1Decoder;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.mcap.schema.MessageType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Arrays that are too long to be held give the same elements, at the same bytes. */
class LongArraysTest {
  private static final int COUNT = 70_000;

  private static void assertCountsUp(Decoder decoder, byte[] frame, String array, String field) {
    Value.Struct fields = DecoderChecks.fields(decoder, frame);
    List<Value> elements = ((Value.Sequence) fields.get(array)).elements();
    assertThat(elements.size()).isEqualTo(COUNT);
    assertThat(elements.getLast()).as("decoded again").isNotSameAs(elements.getLast());
    for (int i : new int[] {COUNT - 1, 1, 64, 33_333}) {
      String path = array + "[" + i + "]." + field;
      var number = (Value.Scalar) Values.find(fields, path);
      assertThat(number.asDouble()).isEqualTo(i);
      assertThat(Values.at(fields, number.offset()).path()).isEqualTo(path);
    }
  }

  @Test
  void cdrAndCerulion() {
    for (String first : List.of("uint8 a", "string a")) {
      MessageType type = Frames.type("I[] items", "MSG: p/I", first, "float64 x");
      Object a = first.startsWith("string") ? "ab" : (Object) 1L;
      Object[] message = {
        IntStream.range(0, COUNT).mapToObj(i -> new Object[] {a, (double) i}).toList()
      };
      assertCountsUp(
          new CdrDecoder(type), new CdrEncoder(type).encode(message, 0, 0), "items", "x");
      assertCountsUp(
          Frames.cerulionDecoder(type),
          new CerulionEncoder(type).encode(message, 0, 0),
          "items",
          "x");
    }
  }

  @Test
  void ros1() {
    ByteBuffer frame =
        ByteBuffer.allocate(4 + 4 * COUNT).order(ByteOrder.LITTLE_ENDIAN).putInt(COUNT);
    IntStream.range(0, COUNT).forEach(frame::putInt);
    assertCountsUp(
        new Ros1Decoder("p/T", "I[] items\n" + "=".repeat(80) + "\nMSG: p/I\nint32 x"),
        frame.array(),
        "items",
        "x");
  }

  @Test
  void json() {
    String text =
        IntStream.range(0, COUNT)
            .mapToObj(i -> "{\"s\":\"é\\n\", \"x\":" + i + "}")
            .collect(joining(", ", "{\"items\":[", "]}"));
    assertCountsUp(JsonDecoder.of(null), text.getBytes(UTF_8), "items", "x");
  }

  @Test
  void protobuf() {
    ListValue.Builder list = ListValue.newBuilder();
    IntStream.range(0, COUNT).forEach(i -> list.addValuesBuilder().setNumberValue(i));
    byte[] schema =
        FileDescriptorSet.newBuilder()
            .addFile(StructProto.getDescriptor().toProto())
            .build()
            .toByteArray();
    assertCountsUp(
        ProtobufDecoder.of("google.protobuf.ListValue", schema),
        list.build().toByteArray(),
        "values",
        "number_value");
  }
}
