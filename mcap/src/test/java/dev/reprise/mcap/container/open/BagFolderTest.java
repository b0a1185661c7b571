package dev.reprise.mcap.container.open;

import static dev.reprise.mcap.container.open.Layout.HEADER;
import static dev.reprise.mcap.container.open.Layout.MAGIC;
import static dev.reprise.mcap.container.open.Layout.at;
import static dev.reprise.mcap.container.open.Layout.bytes;
import static dev.reprise.mcap.container.open.Layout.channel;
import static dev.reprise.mcap.container.open.Layout.chunk;
import static dev.reprise.mcap.container.open.Layout.finished;
import static dev.reprise.mcap.container.open.Layout.mcap;
import static dev.reprise.mcap.container.open.Layout.message;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BagFolderTest {
  private static final String METADATA =
      """
      rosbag2_bagfile_information:
        version: 9
        message_count: 5
        compression_mode: ""
        relative_file_paths: [bag_0.mcap, bag_1.mcap]
        topics_with_message_count:
          - {topic_metadata: {name: /a}, message_count: 4}
          - {topic_metadata: {name: /tf_static}, message_count: 1}
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeSplitBag() throws IOException {
    Files.write(
        folder.resolve("bag_0.mcap"),
        mcap(channel(2, "/tf_static"), chunk(message(2, 2), at(1), at(3))));
    Files.write(
        folder.resolve("bag_1.mcap"),
        finished(bytes(MAGIC, HEADER, channel(7, "/a"), chunk(message(7, 2), message(7, 4)))));
    describe(METADATA);
  }

  private Path describe(String metadata) throws IOException {
    return Files.writeString(folder.resolve("metadata.yaml"), metadata);
  }

  @Test
  void readsThePartsAsOneRecordingWithEqualChannelsMerged() {
    try (Recording recording = Recordings.open(folder)) {
      assertThat(recording.info().container()).isEqualTo("rosbag2 folder (2 MCAP files)");
      assertThat(recording.info().frameCounts()).containsExactly(4L, 1L);
      assertThat(recording.info().files()).hasSize(3).contains(folder.resolve("metadata.yaml"));
      Reading reading = Reading.of(recording.readAll(FrameOrder.LOG_TIME)).clean();
      assertThat(reading.frames())
          .map(frame -> frame.channel().topic() + frame.logTimeNs())
          .containsExactly("/a1", "/tf_static2", "/a2", "/a3", "/a4");
      assertThat(recording.frameAt(reading.frames().getLast().locator()).logTimeNs()).isEqualTo(4);
    }
  }

  @Test
  void opensThroughItsMetadataAsAnEditorSavedIt() throws IOException {
    Path metadata =
        describe(
            "\uFEFF# edited\r\n" + METADATA.replace("\n", "\r\n").replace("[bag_0", "[bag/bag_0"));
    assertThat(Recordings.looksLikeRecording(folder)).isTrue();
    assertThat(Reading.of(metadata, FrameOrder.FILE).clean().logTimes())
        .containsExactly(2L, 1L, 3L, 2L, 4L);
  }

  @Test
  void warnsOfAPartOpenedAloneAndOfAFileLeftOut() throws IOException {
    Files.write(folder.resolve("baseline.mcap"), mcap());
    try (Recording part = Recordings.open(folder.resolve("bag_1.mcap"));
        Recording whole = Recordings.open(folder)) {
      assertThat(part.info().warnings()).singleElement().asString().contains("part 2 of 2");
      assertThat(whole.info().warnings())
          .singleElement()
          .asString()
          .contains("baseline.mcap is not listed");
      assertThat(whole.info().damage()).isNull();
    }
  }

  @Test
  void anUnlistedPartIsDamageAndAConvertedOneIsNot() throws IOException {
    Files.write(folder.resolve("bag_1.db3"), new byte[1]);
    Reading.of(folder, FrameOrder.FILE).clean();
    Files.write(folder.resolve("bag_2.mcap.zstd"), new byte[1]);
    assertThat(Reading.of(folder, FrameOrder.FILE).failure())
        .contains("does not list bag_2.mcap.zstd");
  }

  @Test
  void aMissingPartIsDamage() throws IOException {
    Files.delete(folder.resolve("bag_1.mcap"));
    Reading reading = Reading.of(folder, FrameOrder.FILE);
    assertThat(reading.frames()).hasSize(3);
    assertThat(reading.failure()).contains("bag_1.mcap, which is missing");
  }

  @Test
  void aCountThatDiffersIsDamage() throws IOException {
    describe(METADATA.replace("count: 4", "count: 6"));
    assertThat(Reading.of(folder, FrameOrder.FILE).failure())
        .contains("declares 6 messages on /a, but the bag's files hold 4");
    describe(METADATA.replace("count: 5", "count: 6"));
    assertThat(Reading.of(folder, FrameOrder.FILE).failure())
        .contains("declares 6 messages in all");
  }

  @Test
  void saysWhatIsWrongWithTheMetadata() throws IOException {
    Map<String, String> causes =
        Map.of(
            "",
            "has no rosbag2_bagfile_information",
            "a: [",
            "not valid YAML",
            METADATA.replace("count: 5", "count: many"),
            "\"many\", not a count",
            METADATA.replace("bag_1", "bag_0"),
            "repeated entry",
            METADATA.replace("\"\"", "MESSAGE"),
            "Only zstd, by file or by message",
            METADATA + "#".repeat(4 << 20),
            "limit of 4 MiB");
    for (Map.Entry<String, String> cause : causes.entrySet()) {
      describe(cause.getKey());
      assertThatThrownBy(() -> Recordings.open(folder))
          .isInstanceOf(RecordingException.class)
          .hasMessageContainingAll(folder.toString(), cause.getValue());
    }
  }
}
