package dev.reprise.mcap.container.open;

import static dev.reprise.mcap.container.open.Layout.at;
import static dev.reprise.mcap.container.open.Layout.bytes;
import static dev.reprise.mcap.container.open.Layout.mcap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdOutputStream;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.io.TemporaryFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZstdBagTest {
  private static final int ZSTD_MAGIC = 0xFD2FB528;

  @TempDir Path folder;

  private void describe(String file, int count, String format, String mode) throws IOException {
    Files.writeString(
        folder.resolve("metadata.yaml"),
        """
        rosbag2_bagfile_information:
          version: 3
          relative_file_paths: [old_name/%s]
          message_count: %s
          topics_with_message_count: [{topic_metadata: {name: /a}, message_count: %s}]
          compression_format: %s
          compression_mode: %s
        """
            .formatted(file, count, count, format, mode));
  }

  private Path packed(String name, byte[] content) throws IOException {
    return Files.write(folder.resolve(name), Zstd.compress(content));
  }

  private byte[] db3(String... statements) throws Exception {
    Path path = Db3Files.write(folder.resolve("plain"), statements);
    byte[] content = Files.readAllBytes(path);
    Files.delete(path);
    return content;
  }

  @Test
  void readsWholeFilesAloneAndInAFolder() throws Exception {
    for (Path file :
        List.of(
            packed("x.mcap.zstd", mcap(at(1), at(2))),
            packed("x.db3.zstd", db3(Db3Files.messages(2, 900), "PRAGMA journal_mode = WAL")))) {
      describe(file.getFileName().toString(), 2, "zstd", "FILE");
      for (Path named : List.of(file, folder)) {
        try (Recording recording = Recordings.open(named)) {
          assertThat(Reading.of(recording.readAll(FrameOrder.FILE)).clean().logTimes())
              .containsExactly(1L, 2L);
          assertThat(recording.info().files()).startsWith(file);
          assertThat(recording.info().sizeBytes()).isEqualTo(Files.size(file));
          assertThat(recording.info().compressions()).containsExactly("zstd");
        }
      }
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theUnpackedCopyHasNoNameOnceItHasContent() throws IOException {
    List<Path> location = new ArrayList<>();
    try (TemporaryFile copy = new TemporaryFile(Path.of("shown"), location::add)) {
      assertThat(location.getFirst()).doesNotExist();
      copy.append(new byte[] {1, 2, 3}, 3);
      Thread.currentThread().interrupt();
      assertThatThrownBy(() -> copy.bytes(0, 1)).hasMessageContaining("interrupted");
      assertThat(Thread.interrupted()).isTrue();
      assertThat(copy.bytes(1, 2)).containsExactly(2, 3);
    }
  }

  @Test
  void aCutAfterTheLastUnpackedByteIsStillDamage() throws IOException {
    Path file = folder.resolve("x.mcap.zstd");
    Files.write(file, bytes(0x184D2A50, 0, Zstd.compress(mcap(at(1))), ZSTD_MAGIC));
    Reading reading = Reading.of(file, FrameOrder.FILE);
    assertThat(reading.logTimes()).containsExactly(1L);
    assertThat(reading.failure()).contains("x.mcap.zstd is cut short or damaged");
  }

  @Test
  void aFrameThatWasNeverEndedIsSoundOnlyIfItsContentIsWhole() throws Exception {
    byte[] whole = db3(Db3Files.messages(100, 2000));
    int paddedBytes = 256 << 10;
    byte[] padded = Arrays.copyOf(whole, paddedBytes);
    assertThat(whole.length).isBetween(128 << 10, paddedBytes - 1);
    assertThat(unended(padded).clean().frames()).hasSize(100);
    assertThat(unended(Arrays.copyOf(padded, 128 << 10)).failure()).contains("cut short");
    assertThat(unended(whole).failure()).contains("cut short");
    ByteBuffer.wrap(padded).putInt(92, -1);
    assertThat(unended(padded).failure()).contains("cut short");
  }

  private Reading unended(byte[] content) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (ZstdOutputStream out = new ZstdOutputStream(stored)) {
      out.write(content);
      out.flush();
      return Reading.of(
          Files.write(folder.resolve("x.db3.zstd"), stored.toByteArray()), FrameOrder.FILE);
    }
  }

  @Test
  void aListedFileMayHaveBeenUnpackedOrPackedByHand() throws IOException {
    describe("x.mcap.zstd", 1, "zstd", "FILE");
    Files.write(folder.resolve("x.mcap"), mcap(at(1)));
    assertThat(Reading.of(folder, FrameOrder.FILE).clean().logTimes()).containsExactly(1L);
    describe("y.mcap", 1, "''", "''");
    packed("y.mcap.zstd", mcap(at(2)));
    assertThat(Reading.of(folder, FrameOrder.FILE).clean().logTimes()).containsExactly(2L);
  }

  @Test
  void refusesWhatHoldsNoRecordingAndOtherCodecs() throws IOException {
    Path twice = packed("x.mcap.zstd", Zstd.compress(mcap()));
    assertThatThrownBy(() -> Recordings.open(twice))
        .hasMessageContaining("what it holds is not a recording");
    describe("x.mcap.zstd", 0, "brotli", "FILE");
    assertThatThrownBy(() -> Recordings.open(folder)).hasMessageContaining("\"brotli\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"MESSAGE", "message", "Message"})
  void unpacksEachMessage(String mode) throws Exception {
    byte[] blank = new byte[300_000];
    Path file =
        Db3Files.write(
            folder.resolve("x.db3"),
            Db3Files.message(1, 2, Zstd.compress(blank)),
            Db3Files.message(1, 1, Zstd.compress(new byte[0])));
    describe("x.db3", 2, "zstd", mode);
    for (Path named : List.of(folder, file)) {
      try (Recording recording = Recordings.open(named)) {
        List<Frame> frames = Reading.of(recording.readAll(FrameOrder.LOG_TIME)).clean().frames();
        assertThat(frames).map(Frame::bytes).containsExactly(new byte[0], blank);
        assertThat(recording.frameAt(frames.getLast().locator()).bytes()).isEqualTo(blank);
      }
    }
  }

  @Test
  void aFileAloneSaysItselfThatItsMessagesAreCompressed() throws Exception {
    Path file =
        Db3Files.write(
            folder.resolve("x.db3"),
            "CREATE TABLE metadata(id INTEGER PRIMARY KEY, metadata)",
            "INSERT INTO metadata VALUES (1, 'version: 9\ncompression_mode: MESSAGE\n')",
            Db3Files.message(1, 1, Zstd.compress(new byte[] {5})));
    assertThat(Reading.of(file, FrameOrder.FILE).clean().frames().getFirst().bytes())
        .containsExactly(5);
  }

  @Test
  void aMessageThatDoesNotUnpackIsDamage() throws Exception {
    describe("x.db3", 1, "zstd", "MESSAGE");
    byte[] sizeFollows = bytes(ZSTD_MAGIC, new byte[] {(byte) 0xE0});
    byte[] sound = Zstd.compress(new byte[100]);
    Map<String, byte[]> causes =
        Map.of(
            "over the limit of 1 GiB", bytes(sizeFollows, (1L << 30) + 1),
            "compressed bytes can hold", bytes(sizeFollows, 1L << 30),
            "is not a zstd frame", bytes(256, 1),
            "of a stated size", new byte[0],
            "cannot be decompressed", Arrays.copyOf(sound, sound.length - 1));
    for (Map.Entry<String, byte[]> cause : causes.entrySet()) {
      Files.write(folder.resolve("x.db3"), db3(Db3Files.message(1, 7, cause.getValue())));
      assertThat(Reading.of(folder, FrameOrder.FILE).failure())
          .contains("/a at 7 ns", cause.getKey());
    }
  }
}
