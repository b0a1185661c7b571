package dev.reprise.engine.recording.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FrameIndexTest {
  private static final RunControl QUIET = new RunControl(_ -> {}, _ -> {});

  @TempDir Path folder;

  @Test
  void numbersATopicsFramesByLogTimeAcrossItsChannels() {
    Path file =
        write(
            writer -> {
              int one = writer.addChannel("/a", "raw", null, Map.of());
              int other = writer.addChannel("/a", "text", null, Map.of());
              writer.addChannel("/silent", "raw", null, Map.of());
              frame(writer, one, -1, (byte) 3);
              frame(writer, one, 20, (byte) 1);
              frame(writer, other, 20, (byte) 2);
              frame(writer, other, 10, (byte) 0);
            });
    try (IndexedRecording run = open(file)) {
      TopicFrames frames = run.index().topics().get("/a");
      assertThat(times(frames)).containsExactly(10, 20, 20, Long.MAX_VALUE);
      assertThat(
              IntStream.range(0, 4).map(i -> run.recording().frameAt(frames.locator(i)).bytes()[0]))
          .containsExactly(0, 1, 2, 3);
      assertThat(run.index().topics().get("/silent").size()).isZero();
      assertThat(run.index().damage()).isEmpty();
    }
  }

  @Test
  void placesFiresByTheBoundaryClockWhateverTheirLogTimes() {
    Path file =
        write(
            writer -> {
              int trace = writer.addChannel(Reserved.TRACE, "raw", null, Map.of());
              writer.attach(
                  Reserved.traceManifest(0),
                  "application/json",
                  0,
                  "{\"node_ids\":[\"camera\"]}".getBytes(UTF_8));
              for (int step = 0; step < 3; step++) {
                frame(
                    writer,
                    trace,
                    50 - step,
                    new TraceRecord.Boundary(step, 1000L * (step + 1), 0).encode());
                frame(
                    writer,
                    trace,
                    9 - step,
                    new TraceRecord.Fire(step, 5, 70 + step, 0, 0, 0, false).encode());
              }
            });
    try (IndexedRecording run = open(file)) {
      NodeFires fires = run.index().nodes().get("camera");
      assertThat(times(run.index().steps())).containsExactly(1000, 2000, 3000);
      assertThat(times(fires)).containsExactly(1000, 2000, 3000);
      assertThat(fires.step(2)).isEqualTo(2);
      assertThat(fires.durationNs(2)).isEqualTo(72);
      assertThat(run.index().topics()).isEmpty();
    }
  }

  @Test
  void keepsTheFramesBeforeDamage() throws IOException {
    Path file =
        write(
            writer -> {
              int channel = writer.addChannel("/a", "raw", null, Map.of());
              IntStream.range(0, 100).forEach(i -> frame(writer, channel, i, new byte[1000]));
            });
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 50_000));
    try (IndexedRecording run = open(file)) {
      assertThat(run.index().topics().get("/a").size()).isBetween(40, 50);
      assertThat(run.index().damage()).isPresent();
    }
  }

  @Test
  void stopsWhenCancelled() {
    Path file = write(writer -> frame(writer, writer.addChannel("/a", "raw", null, Map.of()), 1));
    RunControl control = new RunControl(_ -> {}, _ -> {});
    control.cancel();
    assertThatThrownBy(
            () -> IndexedRecording.of(Recordings.open(file), TypeCatalog.builtIn(), control))
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void refusesReadsOfFreedMemory() {
    LongRows rows = new LongRows(1);
    rows.add(7);
    rows.close();
    assertThatThrownBy(() -> rows.get(0, 0)).isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Property(seed = "11", tries = 100)
  void sortsRowsWhole(@ForAll List<Long> keys) {
    try (LongRows rows = new LongRows(2)) {
      keys.forEach(key -> rows.add(key, ~key));
      rows.sort();
      assertThat(IntStream.range(0, rows.size()).mapToObj(row -> ~rows.get(row, 1)).toList())
          .isEqualTo(keys.stream().sorted().toList());
    }
  }

  private Path write(Consumer<McapWriter> content) {
    Path file = folder.resolve("run.mcap");
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("", "test", Compression.NONE, 4096))) {
      content.accept(writer);
      writer.finish();
    }
    return file;
  }

  private static void frame(McapWriter writer, int channel, long timeNs, byte... data) {
    writer.write(channel, 0, timeNs, timeNs, MemorySegment.ofArray(data));
  }

  private static IndexedRecording open(Path file) {
    return IndexedRecording.of(Recordings.open(file), TypeCatalog.builtIn(), QUIET);
  }

  private static long[] times(Events events) {
    return IntStream.range(0, events.size()).mapToLong(events::timeNs).toArray();
  }
}
