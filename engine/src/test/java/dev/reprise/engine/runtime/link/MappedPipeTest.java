package dev.reprise.engine.runtime.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.files.ScratchFolder;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class MappedPipeTest {
  @Property(tries = 5, seed = "12")
  void givesEveryByteInOrderWhateverTheSizesOfWritesAndReads(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    byte[] sent = new byte[5_000_000];
    random.nextBytes(sent);
    byte[] buffer = new byte[1 + random.nextInt(100_000)];
    ByteArrayOutputStream received = new ByteArrayOutputStream();
    try (ScratchFolder folder = ScratchFolder.create("pipe")) {
      Path file = MappedPipe.create(folder.path().resolve("pipe"));
      MappedPipe writer = new MappedPipe(file);
      MappedPipe reader = new MappedPipe(file);
      CompletableFuture<Void> written =
          CompletableFuture.runAsync(
              () -> {
                for (int at = 0; at < sent.length; ) {
                  int length = Math.min(random.nextInt(1 << random.nextInt(22)), sent.length - at);
                  writer.write(sent, at, length);
                  at += length;
                }
              });
      while (!written.isDone() || received.size() < reader.writtenBytes()) {
        received.write(buffer, 0, reader.read(buffer));
      }
      written.join();
    }
    assertThat(Arrays.mismatch(received.toByteArray(), sent)).isEqualTo(-1);
  }
}
