package dev.reprise.views.model;

import dev.reprise.engine.index.IndexedRecording;
import dev.reprise.engine.run.RunControl;
import dev.reprise.engine.verdict.Divergence;
import dev.reprise.engine.verdict.FrameMarks;
import dev.reprise.engine.verdict.FrameRef;
import dev.reprise.engine.verdict.ReadLog;
import dev.reprise.engine.verdict.Subject;
import dev.reprise.engine.verdict.TopicFields;
import dev.reprise.engine.verdict.TopicResult;
import dev.reprise.engine.verdict.Verdict;
import dev.reprise.engine.verdict.Violation;
import dev.reprise.mcap.format.Compression;
import dev.reprise.mcap.types.TypeCatalog;
import dev.reprise.mcap.write.McapWriter;
import dev.reprise.mcap.write.WriterOptions;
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
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Tiny recordings and verdicts, closed after each test. */
public final class Runs implements AfterEachCallback {
  private final List<IndexedRecording> opened = new ArrayList<>();

  public IndexedRecording of(Consumer<McapWriter> content) throws IOException {
    Path file = Files.createTempDirectory("reprise-test-").resolve("run.mcap");
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("", "test", Compression.NONE, 1 << 20))) {
      content.accept(writer);
      writer.finish();
    }
    opened.add(
        IndexedRecording.open(file, TypeCatalog.builtIn(), new RunControl(_ -> {}, _ -> {})));
    return opened.getLast();
  }

  /** Frames without a schema, each holding its own index. */
  public static void topic(McapWriter writer, String name, long... timesNs) {
    int channel = writer.addChannel(name, "raw", null, Map.of());
    for (int i = 0; i < timesNs.length; i++) {
      writer.write(channel, i, timesNs[i], timesNs[i], MemorySegment.ofArray(new int[] {i}));
    }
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
        List.of(Violation.byteMismatch(topic, first, first, 0)),
        new Divergence(topic, first, first, List.of(), 0, List.of(), "differs"),
        downstreamFromStep,
        marks,
        new TopicFields(List.of(), List.of(), List.of(), 0, ""),
        List.of(),
        false);
  }

  public static Verdict verdict(TopicResult... topics) {
    Subject subject =
        new Subject(
            "run.mcap", null, null, null, false, List.of(), List.of(), List.of(), List.of());
    return new Verdict(
        subject,
        0,
        List.of(topics),
        List.of(),
        null,
        ReadLog.NOT_EXERCISED,
        List.of(),
        List.of(),
        "");
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    for (IndexedRecording run : opened) {
      run.close();
      Files.delete(run.recording().path());
      Files.delete(run.recording().path().getParent());
    }
  }
}
