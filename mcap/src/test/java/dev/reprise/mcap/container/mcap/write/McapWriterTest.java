package dev.reprise.mcap.container.mcap.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.open.Reading;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class McapWriterTest {
  private static final MemorySegment BYTE = MemorySegment.ofArray(new byte[1]);

  @TempDir Path folder;

  private Path path() {
    return folder.resolve("run.mcap");
  }

  private McapWriter writer(Compression compression) {
    McapWriter writer = McapWriter.create(path(), new WriterOptions("", "", compression, 1 << 20));
    writer.addChannel("/a", "raw", null, Map.of());
    return writer;
  }

  @Test
  void neverOverwrites() throws IOException {
    Files.writeString(path(), "precious");
    assertThatThrownBy(() -> writer(Compression.NONE))
        .isInstanceOf(RecordingException.class)
        .hasMessageContainingAll(path().toString(), "already exists");
    assertThat(path()).hasContent("precious");
  }

  @Test
  void anUnfinishedFileKeepsItsFramesButNeverReadsAsSound() {
    try (McapWriter writer = writer(Compression.ZSTD)) {
      writer.write(0, 0, 1, 1, BYTE);
      writer.flush();
      writer.write(0, 1, 2, 2, BYTE);
      assertThat(Reading.of(path(), FrameOrder.FILE).logTimes()).containsExactly(1L);
    }
    Reading reading = Reading.of(path(), FrameOrder.FILE);
    assertThat(reading.logTimes()).containsExactly(1L, 2L);
    assertThat(reading.failure()).contains("is cut short at byte " + path().toFile().length());
  }

  @ParameterizedTest
  @EnumSource
  void storesAFrameAndAnAttachmentLargerThanAChunk(Compression compression) {
    byte[] large = new byte[2 << 20];
    Random random = new Random(3);
    for (int i = 0; i < large.length / 2; i++) {
      large[i] = (byte) random.nextInt();
    }
    try (McapWriter writer = writer(compression)) {
      writer.write(0, 0, 1, 1, MemorySegment.ofArray(large));
      writer.attach("large", "", 1, large);
      writer.finish();
    }
    try (Recording recording = Recordings.open(path())) {
      assertThat(
              Reading.of(recording.readAll(FrameOrder.LOG_TIME))
                  .clean()
                  .frames()
                  .getFirst()
                  .bytes())
          .isEqualTo(large);
      assertThat(recording.attachment("large").orElseThrow()).isEqualTo(large);
      assertThat(String.join("", recording.info().compressions()))
          .isEqualTo(compression.storedName());
    }
  }

  @Test
  void anInterruptedOtherThreadCanFinishTheFile() throws InterruptedException {
    try (McapWriter writer = writer(Compression.LZ4)) {
      writer.write(0, 0, 1, 1, BYTE);
      Thread.ofPlatform()
          .start(
              () -> {
                Thread.currentThread().interrupt();
                writer.write(0, 1, 2, 2, BYTE);
                writer.finish();
              })
          .join();
    }
    assertThat(Reading.of(path(), FrameOrder.FILE).clean().logTimes()).containsExactly(1L, 2L);
  }

  @Test
  void aRefusedFrameLeavesTheFileSound() {
    MemorySegment freed;
    try (Arena arena = Arena.ofConfined()) {
      freed = arena.allocate(8);
    }
    try (McapWriter writer = writer(Compression.NONE)) {
      assertThatThrownBy(() -> writer.write(1, 0, 1, 1, BYTE))
          .isInstanceOf(IndexOutOfBoundsException.class);
      assertThatThrownBy(() -> writer.write(0, 0, 1, 1, freed))
          .isInstanceOf(IllegalStateException.class);
      assertThatThrownBy(() -> writer.write(0, 0, 1, 1, MemorySegment.NULL.reinterpret(1L << 30)))
          .isInstanceOf(RecordingException.class)
          .hasMessageContaining("1073741824 bytes");
      writer.write(0, 0, 2, 2, BYTE);
      writer.finish();
    }
    assertThat(Reading.of(path(), FrameOrder.FILE).clean().logTimes()).containsExactly(2L);
  }
}
