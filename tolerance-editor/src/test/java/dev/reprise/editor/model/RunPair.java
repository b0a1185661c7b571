package dev.reprise.editor.model;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.recording.Diff;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Two small recordings of the topics {@code /a} and {@code /b}, which have one type. */
public record RunPair(DiffRequest request) {
  public static final RunControl QUIET = new RunControl(_ -> {}, _ -> {});
  private static final MessageType TYPE =
      MsgText.parse(
          "test_msgs/Sample",
          "float64[] scores\nfloat64[] boxes\nstring label\nPoint[] points\n"
              + "=".repeat(80)
              + "\nMSG: test_msgs/Point\nfloat64 x\nint32 y\n");

  public record Sample(double[] scores, double boxLeft, String label, double... xs) {
    public static Sample scoring(double... scores) {
      return new Sample(scores, 0, "same", 1);
    }

    Object[] fields() {
      List<Object[]> points = Arrays.stream(xs).mapToObj(x -> new Object[] {x, (int) x}).toList();
      return new Object[] {scores, new double[] {boxLeft, 0, 20, 20}, label, points};
    }
  }

  /** Only {@code /a} differs. */
  public static RunPair of(Path folder, List<Sample> baseline, List<Sample> candidate) {
    List<Sample> steady = List.of(Sample.scoring(1));
    return of(folder, List.of(baseline, steady), List.of(candidate, steady), "");
  }

  static RunPair of(
      Path folder, List<List<Sample>> baseline, List<List<Sample>> candidate, String prefix) {
    DiffRequest request =
        DiffRequest.plain(
            folder.resolve(prefix + "recorded.mcap"), folder.resolve(prefix + "replayed.mcap"));
    write(request.baseline(), baseline);
    write(request.candidate(), candidate);
    return new RunPair(request);
  }

  public CachedComparison comparison() {
    return Check.of(request, CheckOptions.of(null, null))
        .compare(request.candidate(), QUIET, _ -> {});
  }

  /** What {@code bag diff --tolerance} gives. */
  public Verdict diff(Path toleranceFile) {
    try (Diff diff = Diff.open(request, TypeCatalog.builtIn(), QUIET)) {
      return diff.judgeBy(toleranceFile);
    }
  }

  private static void write(Path file, List<List<Sample>> topics) {
    Encoder encoder = new CdrEncoder(TYPE);
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("ros2", "test", Compression.NONE, 1 << 16))) {
      for (int topic = 0; topic < topics.size(); topic++) {
        int channel =
            writer.addChannel(
                topic == 0 ? "/a" : "/b", encoder.messageEncoding(), encoder.schema(), Map.of());
        long timeNs = 0;
        for (Sample sample : topics.get(topic)) {
          timeNs += 10_000_000;
          writer.write(
              channel,
              0,
              timeNs,
              timeNs,
              MemorySegment.ofArray(encoder.encode(sample.fields(), 0, 0)));
        }
      }
      writer.finish();
    }
  }
}
