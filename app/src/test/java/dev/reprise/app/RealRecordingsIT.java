package dev.reprise.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reprise.engine.inspect.FramePrinter;
import dev.reprise.engine.inspect.RecordingSummary;
import dev.reprise.engine.inspect.SummaryReport;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What `bag info` and `bag cat` print, against an independent reader's results. */
class RealRecordingsIT {
  private static final ObjectMapper JSON = new ObjectMapper();

  static Stream<String> recordings() throws IOException {
    Path folder = Path.of(System.getProperty("reprise.data"), "recordings");
    if (!Files.isDirectory(folder)) {
      return Stream.of("(none)");
    }
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .map(file -> folder.relativize(file).toString())
          .filter(name -> name.endsWith(".expected.json"))
          .map(name -> name.replace(".expected.json", ""))
          .sorted()
          .toList()
          .stream();
    }
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void givesItsCountsHashesAndFirstAndLastMessages(String name) throws Exception {
    Path file = Path.of(Cli.recording(name));
    JsonNode expected = JSON.readTree(Path.of(file + ".expected.json").toFile()).get("topics");
    try (Recording recording = Recordings.open(file)) {
      JsonNode info =
          JSON.readTree(SummaryReport.json(RecordingSummary.of(recording, TypeCatalog.builtIn())));
      assertThat(
              info.get("topics")
                  .valueStream()
                  .map(topic -> topic.get("topic").asText() + " " + topic.get("count")))
          .containsExactlyInAnyOrderElementsOf(
              expected
                  .propertyStream()
                  .map(topic -> topic.getKey() + " " + topic.getValue().get("count"))
                  .toList());
      Map<String, List<String>> raw = cat(recording, FramePrinter.Style.RAW_JSON);
      Map<String, List<String>> decoded = cat(recording, FramePrinter.Style.JSON);
      for (Map.Entry<String, JsonNode> topic : expected.properties()) {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        for (String line : raw.getOrDefault(topic.getKey(), List.of())) {
          digest.update(JSON.readTree(line).get("data_base64").binaryValue());
        }
        assertThat(HexFormat.of().formatHex(digest.digest()))
            .as(topic.getKey())
            .isEqualTo(topic.getValue().get("payloadSha256").asText());
        if (topic.getValue().has("first")) {
          assertMessage(
              topic.getKey(),
              topic.getValue().get("first"),
              JSON.readTree(decoded.get(topic.getKey()).getFirst()));
          assertMessage(
              topic.getKey(),
              topic.getValue().get("last"),
              JSON.readTree(decoded.get(topic.getKey()).getLast()));
        }
      }
    }
  }

  private static Map<String, List<String>> cat(Recording recording, FramePrinter.Style style)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (FrameCursor frames = recording.readAll(FrameOrder.LOG_TIME);
        FramePrinter printer =
            new FramePrinter(out, Decoders.of(recording, TypeCatalog.builtIn()), style, _ -> {})) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        printer.print(frame);
      }
    }
    return out.toString(UTF_8)
        .lines()
        .collect(
            Collectors.groupingBy(
                line -> line.substring("{\"topic\":\"".length(), line.indexOf("\",\"log_time"))));
  }

  private static void assertMessage(String topic, JsonNode expected, JsonNode printed) {
    assertThat(printed.get("log_time").asLong())
        .as(topic)
        .isEqualTo(expected.get("logTime").asLong());
    // The independent reader has no fields where the bag lacks a definition. Ours are built in.
    assertThat(printed.has("data")).as(topic + " is decoded").isTrue();
    if (expected.has("fields")) {
      assertValue(topic, expected.get("fields"), printed.get("data"));
    }
  }

  private static void assertValue(String path, JsonNode expected, JsonNode printed) {
    if (printed.isArray()) {
      JsonNode head = expected.isArray() ? expected : expected.get("head");
      assertThat(printed.size())
          .as(path)
          .isEqualTo(expected.isArray() ? expected.size() : expected.get("length").asInt());
      IntStream.range(0, head.size())
          .forEach(i -> assertValue(path + "[" + i + "]", head.get(i), printed.get(i)));
    } else if (printed.isObject()) {
      assertThat(printed.propertyStream().map(Map.Entry::getKey))
          .as(path)
          .containsExactlyInAnyOrderElementsOf(expected::fieldNames);
      printed
          .properties()
          .forEach(
              field ->
                  assertValue(
                      path + "." + field.getKey(), expected.get(field.getKey()), field.getValue()));
    } else if (printed.isFloatingPointNumber() || expected.isFloatingPointNumber()) {
      // flatc prints twelve decimals.
      assertThat(printed.asDouble())
          .as(path)
          .isCloseTo(
              expected.asDouble(),
              org.assertj.core.data.Offset.offset(path.startsWith("/") ? 0 : 1e-12));
    } else {
      assertThat(printed.asText()).as(path).isEqualTo(expected.asText());
    }
  }
}
