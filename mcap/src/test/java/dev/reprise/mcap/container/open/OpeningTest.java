package dev.reprise.mcap.container.open;

import static dev.reprise.mcap.container.open.Layout.at;
import static dev.reprise.mcap.container.open.Layout.chunk;
import static dev.reprise.mcap.container.open.Layout.mcap;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.mcap.Compression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpeningTest {
  @TempDir Path folder;

  private Path save(byte[] content) throws IOException {
    return Files.write(folder.resolve("run.mcap"), content);
  }

  private static void assertRefused(Path path, String cause) {
    assertThatThrownBy(() -> Recordings.open(path))
        .isInstanceOf(RecordingException.class)
        .hasMessageContainingAll(path.toString(), cause);
  }

  @Test
  void saysWhyAPathIsNoRecording() throws IOException {
    assertRefused(folder.resolve("absent"), "no such file");
    assertRefused(folder, "no recording");
    assertRefused(save(new byte[0]), "is empty");
    assertRefused(save("hello".getBytes(UTF_8)), "is not a recording");
    assertRefused(
        save("version https://git-lfs.github.com/spec/v1\noid sha256:00\n".getBytes(UTF_8)),
        "git lfs pull");
  }

  @Test
  void recognisesLineEndConversionInBothDirections() throws IOException {
    String sound = new String(mcap(chunk(at('\n'))), ISO_8859_1);
    for (String converted :
        List.of(
            sound.replace("\r\n", "\n"),
            sound.replace("\n", "\r\n"),
            sound.replaceAll("\r?\n", "\r\n"))) {
      assertRefused(save(converted.getBytes(ISO_8859_1)), "line ends");
    }
  }

  @Test
  void recognisesARecordingByItsMagicAndNotItsName() throws IOException {
    assertThat(Recordings.looksLikeRecording(Files.write(folder.resolve("notes.txt"), mcap())))
        .isTrue();
    assertThat(Recordings.looksLikeRecording(save("hello".getBytes(UTF_8)))).isFalse();
    assertThat(Recordings.looksLikeRecording(folder)).isFalse();
    assertThat(Recordings.looksLikeRecording(folder.resolve("absent"))).isFalse();
  }

  @Test
  void saysWhenAFileShrinksWhileOpen() throws IOException {
    byte[] content = mcap(chunk(at(1)));
    try (Recording recording = Recordings.open(save(content))) {
      save(Arrays.copyOf(content, content.length - 1));
      assertThat(Reading.of(recording.readAll(FrameOrder.FILE)).failure())
          .contains("run.mcap shrank from " + content.length + " to " + (content.length - 1));
    }
  }

  @Test
  void refusesALocatorThatNoCursorGave() throws IOException {
    try (Recording recording = Recordings.open(save(mcap(at(1))))) {
      for (long locator : new long[] {Frame.NOT_STORED, 1, 1L << 32}) {
        assertThatThrownBy(() -> recording.frameAt(locator))
            .isInstanceOf(RecordingException.class)
            .hasMessageContaining("no frame");
      }
    }
  }

  @Test
  void interruptingOneReaderLeavesTheOthersWorking() throws Exception {
    Path path = folder.resolve("run.mcap");
    Sample.write(path, Compression.NONE, new Random(1), 300, 1);
    try (Recording recording = Recordings.open(path)) {
      for (int round = 0; round < 40; round++) {
        CountDownLatch reading = new CountDownLatch(1);
        CompletableFuture<String> failure = new CompletableFuture<>();
        Thread background =
            Thread.ofPlatform()
                .start(
                    () -> {
                      String message = null;
                      while (message == null) {
                        reading.countDown();
                        message = Reading.of(recording.readAll(FrameOrder.FILE)).failure();
                      }
                      failure.complete(message);
                    });
        reading.await();
        assertThat(Reading.of(recording.readAll(FrameOrder.FILE)).clean().frames()).hasSize(300);
        background.interrupt();
        assertThat(Reading.of(recording.readAll(FrameOrder.LOG_TIME)).clean().frames())
            .hasSize(300);
        background.join();
        assertThat(failure.getNow("none")).contains("was interrupted");
      }
    }
  }
}
