package dev.reprise.mcap.container.open;

import static dev.reprise.mcap.container.open.Layout.bytes;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.container.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Ros1BagTest {
  @TempDir Path folder;

  private Path save(byte[] content) throws IOException {
    return Files.write(folder.resolve("run.bag"), content);
  }

  private Reading read(byte[] content) throws IOException {
    return Reading.of(save(content), FrameOrder.LOG_TIME);
  }

  private static byte[] twoChunks(String compression) throws IOException {
    return Ros1Bags.indexed(compression, new int[] {4, 1}, new int[] {2, 3, 6});
  }

  private static List<Long> seconds(Reading reading) {
    return reading.logTimes().stream().map(timeNs -> timeNs / 1_000_000_000).toList();
  }

  private static byte[] replaced(byte[] content, byte[] from, byte[] to) {
    String text = new String(content, ISO_8859_1);
    assertThat(text).contains(new String(from, ISO_8859_1));
    return text.replace(new String(from, ISO_8859_1), new String(to, ISO_8859_1))
        .getBytes(ISO_8859_1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "bz2", "lz4"})
  void givesEachConnectionAChannelAndMergesChunksByTime(String compression) throws IOException {
    try (Recording recording = Recordings.open(save(twoChunks(compression)))) {
      RecordingInfo info = recording.info();
      Schema schema = new Schema("std_msgs/Int32", "ros1msg", "int32 data".getBytes(UTF_8));
      assertThat(info.channels())
          .containsExactly(
              new Channel(0, "/a", "ros1", schema, Map.of("callerid", "/node0")),
              new Channel(1, "/a", "ros1", schema, Map.of("callerid", "/node1")));
      assertThat(info.frameCounts()).containsExactly(3L, 2L);
      assertThat(List.of(info.startNs(), info.endNs()))
          .containsExactly(1_000_000_007L, 6_000_000_007L);
      assertThat(info.compressions())
          .isEqualTo(compression.equals("none") ? Set.of() : Set.of(compression));
      Reading all = Reading.of(recording.readAll(FrameOrder.LOG_TIME)).clean();
      assertThat(seconds(all)).containsExactly(1L, 2L, 3L, 4L, 6L);
      assertThat(recording.frameAt(all.frames().get(2).locator()).bytes()).isEqualTo(bytes(3));
      assertThat(
              seconds(
                  Reading.of(recording.read(FrameOrder.FILE, channel -> channel.index() == 0))
                      .clean()))
          .containsExactly(4L, 2L, 6L);
    }
  }

  @Test
  void readsABz2ChunkThatOutgrowsItsBuffer() throws IOException {
    int[] seconds = IntStream.range(0, 2500).toArray();
    assertThat(read(Ros1Bags.indexed("bz2", seconds)).clean().frames())
        .map(Frame::bytes)
        .containsExactlyElementsOf(
            Arrays.stream(seconds).mapToObj(second -> bytes(second)).toList());
  }

  @Test
  void anActiveBagOpensUpToItsLastWholeMessage() throws IOException {
    byte[] closed = Ros1Bags.records(1, 2);
    byte[] start = bytes(Ros1Bags.start(0, 0), Ros1Bags.chunk("none", closed.length, closed));
    assertThat(read(start).failure()).contains("without an index", "rosbag reindex");
    byte[] active = bytes(start, Ros1Bags.chunk("none", 0, new byte[0]), Ros1Bags.records(3, 4));
    Reading reading = read(Arrays.copyOf(active, active.length - 1));
    assertThat(seconds(reading)).containsExactly(1L, 2L, 3L);
    assertThat(reading.failure())
        .contains("cut short at byte " + (active.length - 1), "chunk at byte " + start.length);
  }

  @Test
  void aBagCutInItsIndexKeepsEveryMessage() throws IOException {
    byte[] bag = twoChunks("lz4");
    Reading reading = read(Arrays.copyOf(bag, bag.length - 3));
    assertThat(reading.frames()).hasSize(5);
    assertThat(reading.failure()).contains("cut short");
  }

  @Test
  void whatTheIndexDeclaresIsHeldAgainstTheChunks() throws IOException {
    byte[] bag = twoChunks("none");
    assertThat(read(replaced(bag, bytes(0, 2, -1, 1), bytes(0, 3, -1, 1))).failure())
        .contains("declares 4 messages", "the 3 it holds");
    byte[] time = "time=".getBytes(UTF_8);
    assertThat(read(replaced(bag, bytes(time, 3, 7), bytes(time, 3, 8))).failure())
        .contains("do not match its messages");
    assertThat(read(bytes(bag, 0)).failure()).contains("record at byte " + bag.length);
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "bz2", "lz4"})
  void aFalseChunkSizeIsDamage(String compression) throws IOException {
    byte[] stored = Ros1Bags.compress(compression, Ros1Bags.records(1));
    assertThat(
            read(bytes(Ros1Bags.start(0, 0), Ros1Bags.chunk(compression, 0x70000000, stored)))
                .failure())
        .contains("limit of 1 GiB");
    assertThat(
            read(bytes(Ros1Bags.start(0, 0), Ros1Bags.chunk(compression, 1 << 30, stored)))
                .failure())
        .contains("declares 1073741824 bytes");
  }

  @Test
  void namesWhatItCannotRead() throws IOException {
    assertThatThrownBy(() -> read("#ROSBAG V1.2\nrest".getBytes(UTF_8)))
        .hasMessageContainingAll("V1.2", "rosbag fix");
    assertThatThrownBy(() -> read("#ROSRECORD V1.1\nrest".getBytes(UTF_8)))
        .hasMessageContainingAll("#ROSRECORD", "rosbag fix");
    assertThatThrownBy(() -> read("#ROSBAG V2.0\r\nrest".getBytes(UTF_8)))
        .hasMessageContaining("line ends");
    assertThatThrownBy(() -> read(Ros1Bags.start(0, 0, "encryptor", "rosbag/AesCbcEncryptor")))
        .hasMessageContainingAll("encrypted", "rosbag decrypt");
    assertThat(read(twoChunks("zlib")).failure()).contains("compression is \"zlib\"");
  }
}
