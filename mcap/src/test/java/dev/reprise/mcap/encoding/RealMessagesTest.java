package dev.reprise.mcap.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.ValueJson;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.NestedTypes;
import dev.reprise.mcap.schema.RecordedTypes;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares with what Foxglove's decoders made of real recordings. */
class RealMessagesTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int LONGEST_WHOLE_ARRAY = 16;

  private static List<Path> recordings() throws IOException {
    try (Stream<Path> all = Files.walk(Frames.outsideData("recordings"))) {
      return all.filter(path -> path.toString().endsWith(".mcap")).sorted().toList();
    }
  }

  private static boolean isRos(Channel channel) {
    return channel.schema() != null
        && Set.of("ros2msg", "ros2idl", "omgidl", "ros1msg").contains(channel.schema().encoding());
  }

  @Test
  void firstAndLastMessagesMatch() throws IOException {
    int compared = 0;
    for (Path file : recordings()) {
      JsonNode topics = JSON.readTree(Path.of(file + ".expected.json").toFile()).get("topics");
      try (Recording recording = Recordings.open(file)) {
        Decoders decoders = Decoders.of(recording, TypeCatalog.builtIn());
        for (List<Frame> frames : rosFramesByTopic(recording).values()) {
          JsonNode expected = topics.get(frames.getFirst().channel().topic());
          String where = file.getFileName() + " " + frames.getFirst().channel().topic();
          Decoding decoding = decoders.forChannel(frames.getFirst().channel());
          if (expected.get("first").has("decodeError")) {
            // The schema is blank or incomplete.
            assertThat(decoding.decoder() == null || decoding.isSupplied()).as(where).isTrue();
            continue;
          }
          assertThat(decoding.problem()).as(where).isEmpty();
          frames.forEach(
              frame ->
                  assertThat(decoding.decode(frame.data()).fields().names())
                      .as(where)
                      .doesNotContain(DecodedFrame.TRAILING_BYTES));
          assertMatches(
              where,
              jsonOf(decoding.decode(frames.getFirst().data())),
              expected.at("/first/fields"));
          assertMatches(
              where, jsonOf(decoding.decode(frames.getLast().data())), expected.at("/last/fields"));
          compared++;
        }
      }
    }
    assertThat(compared).isEqualTo(106);
  }

  @Test
  void builtInTypesHaveTheRecordedFields() throws IOException {
    Set<String> compared = new TreeSet<>();
    Set<String> different = new TreeSet<>();
    for (Path file : recordings()) {
      try (Recording recording = Recordings.open(file)) {
        Decoders decoders = Decoders.of(recording, TypeCatalog.builtIn());
        for (Channel channel : recording.info().channels()) {
          Decoder decoder =
              isRos(channel) && channel.messageEncoding().equals("cdr")
                  ? decoders.forChannel(channel).decoder()
                  : null;
          for (MessageType recorded :
              decoder == null ? List.<MessageType>of() : NestedTypes.of(decoder.type())) {
            if (TypeCatalog.builtIn().names().contains(recorded.name())) {
              compared.add(recorded.name());
              if (!RecordedTypes.isStandard(recorded)) {
                different.add(file.getFileName() + " " + recorded.name());
              }
            }
          }
        }
      }
    }
    assertThat(different).isEmpty();
    assertThat(compared)
        .hasSizeGreaterThan(30)
        .contains("sensor_msgs/LaserScan", "nav_msgs/Odometry");
  }

  private static Map<String, List<Frame>> rosFramesByTopic(Recording recording) {
    Map<String, List<Frame>> frames = new TreeMap<>();
    try (FrameCursor cursor = recording.read(FrameOrder.LOG_TIME, RealMessagesTest::isRos)) {
      for (Frame frame = cursor.next(); frame != null; frame = cursor.next()) {
        frames.computeIfAbsent(frame.channel().topic(), _ -> new ArrayList<>()).add(frame.copy());
      }
    }
    return frames;
  }

  private static JsonNode jsonOf(DecodedFrame frame) throws IOException {
    var text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      ValueJson.write(json, frame.fields());
    }
    return JSON.readTree(text.toString());
  }

  private static void assertMatches(String path, JsonNode actual, JsonNode expected) {
    if (actual.isArray() && actual.size() > LONGEST_WHOLE_ARRAY) {
      assertThat(actual.size()).as(path).isEqualTo(expected.get("length").asInt());
      IntStream.range(0, LONGEST_WHOLE_ARRAY)
          .forEach(
              i -> assertMatches(path + "[" + i + "]", actual.get(i), expected.get("head").get(i)));
    } else if (actual.isContainerNode()) {
      assertThat(actual.getNodeType()).as(path).isEqualTo(expected.getNodeType());
      assertThat(actual.size()).as(path).isEqualTo(expected.size());
      actual
          .properties()
          .forEach(
              field ->
                  assertMatches(
                      path + "." + field.getKey(),
                      field.getValue(),
                      expected.path(field.getKey())));
      IntStream.range(0, actual.isArray() ? actual.size() : 0)
          .forEach(i -> assertMatches(path + "[" + i + "]", actual.get(i), expected.get(i)));
    } else if (actual.isDouble() && expected.isNumber()) {
      // The expected files write -0.0 as 0, and whole floats as integers.
      assertThat(actual.doubleValue() + 0.0).as(path).isEqualTo(expected.doubleValue() + 0.0);
    } else {
      assertThat(actual.toString()).as(path).isEqualTo(expected.toString());
    }
  }
}
