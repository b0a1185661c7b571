package dev.reprise.mcap.container.open;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingInfo;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealRecordingsTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Test
  void everyMcapFileGivesTheCountsAndPayloadsOfAnIndependentReader() throws Exception {
    List<Path> files = OutsideData.files(OutsideData.folder("recordings"), ".mcap");
    assertThat(files).isNotEmpty();
    for (Path file : files) {
      try (Recording recording = Recordings.open(file)) {
        assertAsExpected(recording, expected(file));
      }
    }
  }

  private static void assertAsExpected(Recording recording, JsonNode expected) throws Exception {
    RecordingInfo info = recording.info();
    List<Frame> frames = Reading.of(recording.readAll(FrameOrder.LOG_TIME)).clean().frames();
    String name = recording.path().toString();
    assertThat(frames).as(name).hasSize(expected.get("messageCount").asInt());
    assertThat(Reading.of(recording.readAll(FrameOrder.FILE)).clean().frames())
        .as(name)
        .hasSameSizeAs(frames);
    assertThat(info.library()).as(name).isEqualTo(expected.path("library").asText());
    assertThat(info.attachments()).as(name).hasSize(expected.path("attachments").size());
    assertThat(info.metadata()).as(name).hasSize(expected.path("metadata").size());
    assertThat(info.startNs())
        .as(name)
        .isEqualTo(frames.isEmpty() ? 0 : frames.getFirst().logTimeNs());
    assertThat(info.endNs())
        .as(name)
        .isEqualTo(frames.isEmpty() ? 0 : frames.getLast().logTimeNs());
    for (Map.Entry<String, JsonNode> topic : expected.get("topics").properties()) {
      Predicate<Channel> onTopic = channel -> channel.topic().equals(topic.getKey());
      long count = topic.getValue().get("count").asLong();
      assertThat(info.channels()).as(name).anyMatch(onTopic);
      assertThat(info.channels().stream().filter(onTopic).mapToLong(info::frameCount).sum())
          .as(name)
          .isEqualTo(count);
      if (count > 0) {
        String hash = topic.getValue().get("payloadSha256").asText();
        assertThat(sha256(frames.stream().filter(frame -> onTopic.test(frame.channel())).toList()))
            .as(name)
            .isEqualTo(hash);
        assertThat(
                sha256(Reading.of(recording.read(FrameOrder.LOG_TIME, onTopic)).clean().frames()))
            .as(name)
            .isEqualTo(hash);
      }
    }
  }

  @Test
  void everyMcapFolderGivesTheFramesOfItsFilesInTimeOrder() throws Exception {
    int folders = 0;
    for (Path metadata : OutsideData.files(OutsideData.folder("recordings"), "metadata.yaml")) {
      List<Frame> expected = new ArrayList<>();
      for (Path file : OutsideData.files(metadata.getParent(), ".mcap")) {
        expected.addAll(Reading.of(file, FrameOrder.FILE).frames());
      }
      if (!expected.isEmpty()) {
        expected.sort(Comparator.comparingLong(Frame::logTimeNs));
        Reading whole = Reading.of(metadata.getParent(), FrameOrder.LOG_TIME).clean();
        assertThat(sha256(whole.frames())).isEqualTo(sha256(expected));
        assertThat(topics(whole.frames())).isEqualTo(topics(expected));
        folders++;
      }
    }
    assertThat(folders).isPositive();
  }

  @ParameterizedTest
  @CsvSource({
    "turtlebot3.bag, turtlebot3.bag",
    "rosbag2_talker_db3, rosbag2_talker_db3/talker.db3",
    "rosbag2_talker_db3/talker.db3, rosbag2_talker_db3/talker.db3",
    "nav2_file_zstd, nav2_file_zstd/_tmp_cm_bag_0.mcap.zstd",
    "nav2_file_zstd/_tmp_cm_bag_0.mcap.zstd, nav2_file_zstd/_tmp_cm_bag_0.mcap.zstd"
  })
  void otherContainersGiveTheCountsAndPayloadsOfAnIndependentReader(String name, String file)
      throws Exception {
    Path recordings = OutsideData.folder("recordings");
    assertThat(Recordings.looksLikeRecording(recordings.resolve(name))).isTrue();
    try (Recording recording = Recordings.open(recordings.resolve(name))) {
      assertAsExpected(recording, expected(recordings.resolve(file)));
    }
  }

  private static List<String> topics(List<Frame> frames) {
    return frames.stream().map(frame -> frame.channel().topic()).toList();
  }

  private static JsonNode expected(Path file) throws IOException {
    return JSON.readTree(Path.of(file + ".expected.json").toFile());
  }

  private static String sha256(List<Frame> frames) throws Exception {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    frames.forEach(frame -> digest.update(frame.bytes()));
    return HexFormat.of().formatHex(digest.digest());
  }
}
