package dev.reprise.engine.recording.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.testing.Bench;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FireLinksTest {
  @TempDir Path folder;

  @Test
  void linksTheFiresOfARecordedRun() throws IOException {
    Bench bench =
        new Bench(folder)
            .source("a", "1")
            .filter("b", "if (++kept % 2 == 0) send(x);")
            .graph("prefix: p\nnodes:\n" + Bench.entry("a", "") + Bench.entry("b", "a/out"));
    bench.record();
    try (IndexedRecording run =
        IndexedRecording.of(
            Recordings.open(bench.baseline()), TypeCatalog.builtIn(), bench.control())) {
      FireLinks links = run.index().links();
      assertThat(links.reads("b", 3))
          .containsExactly(new FireLinks.Link("/p/a/out", 3, "in", false));
      assertThat(links.writes("b", 2)).isEmpty();
      assertThat(links.writes("b", 3))
          .containsExactly(new FireLinks.Link("/p/b/out", 1, "out", false));
      assertThat(links.writer("/p/b/out", 2)).isEqualTo(new FireLinks.Fire("b", 5));
      assertThat(run.index().nodes().get("b").level()).isEqualTo(1);
    }
  }

  /** The second fire comes in the step of the first, or works the batch off a step later. */
  @ParameterizedTest
  @CsvSource({"1, false", "2, false", "1, true"})
  void joinsABatchPoppedInAnEarlierStepBySequence(int secondFireStep, boolean restarted) {
    Path file = folder.resolve("other.mcap");
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("", "test", Compression.NONE, 4096))) {
      writer.attach(
          Reserved.GRAPH,
          "application/yaml",
          0,
          ("prefix: p\nnodes:\n" + Bench.entry("b", "/in")).getBytes(UTF_8));
      writer.attach(
          Reserved.traceManifest(0),
          "application/json",
          0,
          "{\"node_ids\":[\"b\"],\"inputs\":{\"b\":[\"in\"]}}".getBytes(UTF_8));
      int in = writer.addChannel("/in", "raw", null, Map.of());
      IntStream.of(restarted ? 50 : 40, 50, 51)
          .forEach(
              sequence -> writer.write(in, sequence, 100, 100, MemorySegment.ofArray(new byte[1])));
      int trace = writer.addChannel(Reserved.TRACE, "raw", null, Map.of());
      Stream.<TraceRecord>of(
              new TraceRecord.Boundary(0, 100, 0),
              new TraceRecord.Boundary(1, 200, 0),
              new TraceRecord.Fire(1, 200, 9, 0, 0, 0, false),
              new TraceRecord.Boundary(2, 300, 0),
              new TraceRecord.Fire(secondFireStep, 200, 1, 0, 0, 0, false),
              new TraceRecord.Read(0, 51, 2, 0, 0, 0, 1, 4, 0))
          .forEach(record -> writer.write(trace, 0, 0, 0, MemorySegment.ofArray(record.encode())));
      writer.finish();
    }
    try (IndexedRecording run =
        IndexedRecording.of(
            Recordings.open(file), TypeCatalog.builtIn(), new RunControl(_ -> {}, _ -> {}))) {
      FireLinks links = run.index().links();
      for (int fire = 0; fire < 2; fire++) {
        assertThat(links.reads("b", fire))
            .isEqualTo(
                restarted ? List.of() : List.of(new FireLinks.Link("/in", fire + 1, "in", false)));
      }
      assertThat(links.writer("/in", 0)).isNull();
    }
  }
}
