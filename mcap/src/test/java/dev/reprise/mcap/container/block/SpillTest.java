package dev.reprise.mcap.container.block;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.LittleEndian;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.read.McapFile;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.container.open.Reading;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.container.open.Sample;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpillTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(longs = {0, 50_000})
  void orderAndContentDoNotDependOnTheBudget(long budgetBytes) {
    Path path = folder.resolve("run.mcap");
    Sample sample = Sample.write(path, Compression.ZSTD, new Random(budgetBytes), 3000, 2000);
    RecordingExtras bundle = new RecordingExtras(path, "MCAP", List.of(), List.of(), null);
    try (Recording recording =
        new BlockRecording(bundle, List.of(McapFile.open(InputFile.open(path))), budgetBytes)) {
      Reading all = Reading.of(recording.readAll(FrameOrder.LOG_TIME)).clean();
      assertThat(all.lines()).isEqualTo(sample.lines(FrameOrder.LOG_TIME, _ -> true));
      assertThat(all.frames())
          .allMatch(
              frame ->
                  Reading.line(recording.frameAt(frame.locator())).equals(Reading.line(frame)));
      Predicate<Channel> few = channel -> channel.index() % 9 == 0;
      assertThat(Reading.of(recording.read(FrameOrder.LOG_TIME, few)).clean().lines())
          .isEqualTo(sample.lines(FrameOrder.LOG_TIME, few));
    }
  }

  @Test
  void twoHundredChunksThatEachSpanTheRunReadInASmallHeapWithoutChronicle() throws Exception {
    Path path = folder.resolve("overlapping.mcap");
    try (McapWriter writer =
        McapWriter.create(path, new WriterOptions("", "", Compression.ZSTD, 4 << 20))) {
      int channel = writer.addChannel("/a", "raw", null, Map.of());
      MemorySegment payload = MemorySegment.ofArray(new byte[300_000]);
      for (int chunk = 0; chunk < 200; chunk++) {
        for (long i = 0; i < 4000; i++) {
          long timeNs = i * 200 + chunk;
          MemorySegment data = payload.asSlice(0, i == 7 ? payload.byteSize() : 160);
          data.set(LittleEndian.LONG, data.byteSize() - 8, timeNs);
          writer.write(channel, i, timeNs, timeNs, data);
        }
        writer.flush();
      }
      writer.finish();
    }
    Path temporary = Files.createDirectory(folder.resolve("temporary"));
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:MaxDirectMemorySize=1m",
                "--enable-native-access=ALL-UNNAMED",
                "-verbose:class",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                CountInOrder.class.getName(),
                path.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);
    assertThat(output.lines().filter(line -> !line.startsWith("["))).contains("800000 in order");
    assertThat(child.waitFor()).isZero();
    assertThat(output.lines().filter(line -> line.contains(" " + Spill.class.getName() + " ")))
        .isNotEmpty();
    assertThat(output.lines().filter(line -> line.contains(" net.openhft."))).isEmpty();
    assertThat(temporary).isDirectoryNotContaining("glob:**reprise-sort*");
  }

  static final class CountInOrder {
    private CountInOrder() {}

    public static void main(String[] arguments) {
      long count = 0;
      try (Recording recording = Recordings.open(Path.of(arguments[0]));
          FrameCursor cursor = recording.readAll(FrameOrder.LOG_TIME)) {
        for (Frame frame = cursor.next(); frame != null; frame = cursor.next()) {
          if (frame.logTimeNs() != count
              || frame.data().get(LittleEndian.LONG, frame.data().byteSize() - 8) != count) {
            throw new AssertionError("Frame " + count + " is " + frame);
          }
          count++;
        }
      }
      System.out.println(count + " in order");
    }
  }
}
