package dev.reprise.views.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.compare.judge.SinglePair;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.Evidence;
import dev.reprise.engine.compare.verdict.FrameMarks;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.ReadLog;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.compare.verdict.TopicFields;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Unjudged;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.RecorderStamp;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.workspace.build.RanCode;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Tiny recordings and verdicts, closed after each test. */
public final class Runs implements AfterEachCallback, AutoCloseable {
  private final List<IndexedRecording> opened = new ArrayList<>();

  public IndexedRecording of(Consumer<McapWriter> content) throws IOException {
    Path file = Files.createTempDirectory("reprise-test-").resolve("run.mcap");
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("", "test", Compression.NONE, 1 << 20))) {
      content.accept(writer);
      writer.finish();
    }
    opened.add(
        IndexedRecording.of(
            Recordings.open(file), TypeCatalog.builtIn(), new RunControl(_ -> {}, _ -> {})));
    return opened.getLast();
  }

  /** Frames without a schema, each holding its own index. */
  public static void topic(McapWriter writer, String name, long... timesNs) {
    int channel = writer.addChannel(name, "raw", null, Map.of());
    for (int i = 0; i < timesNs.length; i++) {
      writer.write(channel, i, timesNs[i], timesNs[i], MemorySegment.ofArray(new int[] {i}));
    }
  }

  /** Twenty steps of 10 ms in which lidar feeds brake, which does not fire in the skipped one. */
  public static void pipeline(McapWriter writer, int skippedStep) {
    writer.attach(
        Reserved.GRAPH,
        "application/yaml",
        0,
"""
prefix: ""
nodes:
- {id: brake, type: brake, inputs: [{name: in, source: lidar/out}], outputs: [{name: out, schema: a/B}]}
- {id: lidar, type: lidar, outputs: [{name: out, schema: a/B}]}
"""
            .getBytes(UTF_8));
    writer.attach(
        Reserved.traceManifest(0),
        "application/json",
        0,
        "{\"node_ids\":[\"brake\",\"lidar\"],\"inputs\":{\"brake\":[\"in\"]}}".getBytes(UTF_8));
    int trace = writer.addChannel(Reserved.TRACE, "raw", null, Map.of());
    Consumer<TraceRecord> log =
        record -> writer.write(trace, 0, 0, 0, MemorySegment.ofArray(record.encode()));
    for (int step = 0; step < 20; step++) {
      long clockNs = (step + 1) * 10_000_000L;
      log.accept(new TraceRecord.Boundary(step, clockNs, 0));
      log.accept(new TraceRecord.Fire(step, clockNs, 1_000_000, 1, 0, 0, false));
      if (step != skippedStep) {
        log.accept(new TraceRecord.Read(step, step, 1, 0, 0, 0, 1, TraceRecord.Read.SERVED, 0));
        log.accept(new TraceRecord.Fire(step, clockNs, 3_000_000, 0, 1, 0, false));
      }
    }
    topic(
        writer,
        "/lidar/out",
        LongStream.rangeClosed(1, 20).map(step -> step * 10_000_000).toArray());
    topic(
        writer,
        "/brake/out",
        LongStream.rangeClosed(1, 20)
            .filter(step -> step != skippedStep + 1)
            .map(step -> step * 10_000_000)
            .toArray());
  }

  /** The verdict on a {@link #pipeline} that skipped a step. */
  public static Verdict brakeSkipped(int step, TopicResult... topics) {
    ScheduleDivergence.Row row =
        new ScheduleDivergence.Row(
            2L * step + 1,
            new ScheduleDivergence.Fire(step, 1, "brake", 0, null),
            new ScheduleDivergence.Fire(step + 1, 0, "lidar", 0, null));
    return new Verdict(
        verdict().subject(),
        20,
        List.of(topics),
        List.of(),
        new ScheduleDivergence(row, List.of(row), 40, 39),
        ReadLog.NOT_EXERCISED,
        List.of(),
        List.of(),
        "",
        SinglePair.EXACT,
        Evidence.NONE,
        Unjudged.NOTHING,
        List.of());
  }

  public static BitSet bits(int... indexes) {
    BitSet bits = new BitSet();
    Arrays.stream(indexes).forEach(bits::set);
    return bits;
  }

  public static TopicResult diverged(String topic, int frames, int... indexes) {
    return result(topic, frames, Long.MAX_VALUE, new FrameMarks(bits(indexes), bits(), bits()));
  }

  public static TopicResult result(
      String topic, int frames, long downstreamFromStep, FrameMarks marks) {
    FrameRef first = new FrameRef(marks.diverged().nextSetBit(0), FrameRef.NO_STEP, 0, 4, null);
    return new TopicResult(
        topic,
        frames,
        frames - marks.missing().cardinality() + marks.extra().cardinality(),
        List.of(new Violation.ByteMismatch(first.index(), 0, 4, 4)),
        new Divergence(topic, first, first, List.of(), 0, List.of(), "differs"),
        List.of(),
        downstreamFromStep,
        marks,
        new TopicFields(List.of(), List.of(), List.of(), 0, ""),
        List.of(),
        false);
  }

  public static Verdict verdict(TopicResult... topics) {
    Subject subject =
        new GraphSubject(
            new Subject.Common(
                "run.mcap",
                new RecorderStamp(null, false),
                new RecorderHealth(null, false, false, Map.of()),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                RanCode.NONE),
            false,
            0,
            List.of());
    return new Verdict(
        subject,
        0,
        List.of(topics),
        List.of(),
        null,
        ReadLog.NOT_EXERCISED,
        List.of(),
        List.of(),
        "",
        SinglePair.EXACT,
        Evidence.NONE,
        Unjudged.NOTHING,
        List.of());
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    close();
  }

  @Override
  public void close() throws IOException {
    for (IndexedRecording run : opened) {
      run.close();
      Files.delete(run.recording().path());
      Files.delete(run.recording().path().getParent());
    }
  }
}
