package dev.reprise.mcap.container.open;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.mcap.Compression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Any exception but a RecordingException fails these. */
class ContainerCorruptionTest {
  private static final int ROUNDS = 60;

  @Property(seed = "11", tries = 2)
  void noCutReadsAsSoundAndNoFlipLosesAFrame(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    Path path = Files.createTempFile("corruption", null);
    try {
      byte[] db3 =
          Files.readAllBytes(
              Db3Files.write(path, Db3Files.messages(3, 700), Db3Files.messages(30, 20)));
      Files.delete(path);
      Sample.write(path, Compression.NONE, random, 6, 100);
      List<byte[]> samples =
          new ArrayList<>(
              List.of(db3, Zstd.compress(db3), Zstd.compress(Files.readAllBytes(path))));
      for (String compression : List.of("none", "bz2", "lz4")) {
        samples.add(Ros1Bags.indexed(compression, new int[] {4, 1}, new int[] {2, 3}));
      }
      for (byte[] sound : samples) {
        int frames = framesIfSound(path, sound).orElseThrow();
        for (int round = 0; round < ROUNDS; round++) {
          int offset = round < 8 ? sound.length - 1 - round : random.nextInt(sound.length);
          assertThat(framesIfSound(path, Arrays.copyOf(sound, offset)))
              .as("cut to %s", offset)
              .isEmpty();
          byte[] flipped = sound.clone();
          flipped[offset] ^= (byte) (1 + random.nextInt(255));
          // These containers have no checksum of a payload, so a flip may go unseen.
          assertThat(framesIfSound(path, flipped).orElse(frames))
              .as("byte %s", offset)
              .isEqualTo(frames);
        }
      }
    } finally {
      Files.delete(path);
    }
  }

  private static Optional<Integer> framesIfSound(Path path, byte[] content) throws IOException {
    try {
      Reading reading = Reading.of(Files.write(path, content), FrameOrder.LOG_TIME);
      return reading.failure() == null ? Optional.of(reading.frames().size()) : Optional.empty();
    } catch (RecordingException _) {
      return Optional.empty();
    }
  }
}
