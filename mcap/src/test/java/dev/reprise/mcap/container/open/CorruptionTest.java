package dev.reprise.mcap.container.open;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.mcap.Compression;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CorruptionTest {
  @Property(seed = "5", tries = 1)
  void noFlippedByteOrCutReadsAsSound(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Path folder = Files.createTempDirectory("corruption");
    Path path = folder.resolve("run.mcap");
    try {
      for (Compression compression : Compression.values()) {
        Files.deleteIfExists(path);
        Sample sample = Sample.write(path, compression, random, 6, 100);
        byte[] sound = Files.readAllBytes(path);
        assertThat(readsAsSound(path, sample, FrameOrder.FILE)).isTrue();
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
          for (int offset = sound.length - 1; offset >= 0; offset--) {
            int mask = random.nextBoolean() ? 1 << random.nextInt(8) : 1 + random.nextInt(255);
            file.write(ByteBuffer.wrap(new byte[] {(byte) (sound[offset] ^ mask)}), offset);
            assertThat(readsAsSound(path, sample, anyOrder(random)))
                .as("%s, byte %s ^ %s", compression, offset, mask)
                .isFalse();
            file.write(ByteBuffer.wrap(sound, offset, 1), offset);
          }
          for (int length = sound.length - 1; length >= 0; length--) {
            file.truncate(length);
            assertThat(readsAsSound(path, sample, anyOrder(random)))
                .as("%s, cut to %s", compression, length)
                .isFalse();
          }
        }
      }
    } finally {
      Files.deleteIfExists(path);
      Files.delete(folder);
    }
  }

  private static FrameOrder anyOrder(Random random) {
    return random.nextBoolean() ? FrameOrder.FILE : FrameOrder.LOG_TIME;
  }

  /** Any exception but a RecordingException fails the test, as does an attachment that changed. */
  private static boolean readsAsSound(Path path, Sample sample, FrameOrder order) {
    try (Recording recording = Recordings.open(path)) {
      Reading reading = Reading.of(recording.readAll(order));
      Optional<byte[]> attachment = recording.attachment(Sample.ATTACHMENT);
      if (reading.failure() == null) {
        assertThat(reading.lines()).isEqualTo(sample.lines(order, _ -> true));
        assertThat(attachment.orElseThrow()).isEqualTo(sample.attachment());
      }
      return reading.failure() == null;
    } catch (RecordingException _) {
      return false;
    }
  }
}
