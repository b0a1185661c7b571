package dev.reprise.mcap.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Compares protobuf, JSON and FlatBuffers topics of real recordings with other decoders' results.
 */
class SelfDescribingRecordingsTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Set<String> ENCODINGS = Set.of("protobuf", "json", "flatbuffer");
  private static final int LONGEST_WHOLE_ARRAY = 16;

  /** flatc prints doubles with 12 decimals. */
  private static final double FLATC_ROUNDING = 0.5e-12;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "explorer_demo",
        "osi_stop_line",
        "osi_stop_line_variations",
        "rerun_json_and_protobuf",
        "derived/flatbuffer_grid"
      })
  void everyFrameDecodesAndTheFirstAndLastMatch(String name) throws IOException {
    Path file = Frames.outsideData("recordings").resolve(name + ".mcap");
    JsonNode topics = JSON.readTree(Path.of(file + ".expected.json").toFile()).get("topics");
    Map<String, Integer> counts = new HashMap<>();
    try (Recording recording = Recordings.open(file);
        FrameCursor cursor =
            recording.read(
                FrameOrder.LOG_TIME, channel -> ENCODINGS.contains(channel.messageEncoding()))) {
      Decoders decoders = Decoders.of(recording, TypeCatalog.builtIn());
      for (Frame frame = cursor.next(); frame != null; frame = cursor.next()) {
        String topic = frame.channel().topic();
        Value.Struct fields = decoders.forChannel(frame.channel()).decode(frame.data()).fields();
        assertThat(fields.names()).as(topic).noneMatch(field -> field.startsWith("("));
        int count = counts.merge(topic, 1, Integer::sum);
        if (count == 1 || count == topics.get(topic).get("count").asInt()) {
          assertMatches(
              topic,
              JSON.readTree(DecoderChecks.json(fields)),
              topics.get(topic).at(count == 1 ? "/first/fields" : "/last/fields"),
              frame.channel().messageEncoding().equals("flatbuffer") ? FLATC_ROUNDING : 0);
        }
      }
    }
    assertThat(counts).isNotEmpty();
    topics
        .properties()
        .forEach(
            topic ->
                assertThat(counts.getOrDefault(topic.getKey(), 0))
                    .as(topic.getKey())
                    .isEqualTo(topic.getValue().get("count").asInt()));
  }

  private static void assertMatches(
      String path, JsonNode actual, JsonNode expected, double rounding) {
    if (actual.isArray()) {
      boolean cut = actual.size() > LONGEST_WHOLE_ARRAY;
      JsonNode head = cut ? expected.path("head") : expected;
      assertThat(actual.size())
          .as(path)
          .isEqualTo(cut ? expected.path("length").asInt() : expected.size());
      IntStream.range(0, head.size())
          .forEach(i -> assertMatches(path + "[" + i + "]", actual.get(i), head.get(i), rounding));
    } else if (actual.isObject()) {
      assertThat(actual.propertyStream().map(Map.Entry::getKey).sorted().toList())
          .as(path)
          .isEqualTo(expected.propertyStream().map(Map.Entry::getKey).sorted().toList());
      actual
          .properties()
          .forEach(
              field ->
                  assertMatches(
                      path + "." + field.getKey(),
                      field.getValue(),
                      expected.get(field.getKey()),
                      rounding));
    } else if (actual.isDouble() && expected.isNumber()) {
      // The expected files write -0.0 as 0, and whole floats as integers.
      assertThat(actual.doubleValue() + 0.0)
          .as(path)
          .isCloseTo(expected.doubleValue() + 0.0, within(rounding));
    } else {
      assertThat(actual.toString()).as(path).isEqualTo(expected.toString());
    }
  }
}
