package dev.reprise.views.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Runs;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Frames of one topic in one or two runs, judged by the real comparison and read at once. */
public final class Compared {
  public static final String TOPIC = "/a";

  private final Runs runs;
  public final Inspection inspection = new Inspection();
  public final FrameViewModel frames = new FrameViewModel(inspection, Runnable::run, Runnable::run);

  public Compared(Runs runs) {
    this.runs = runs;
  }

  public IndexedRecording run(String encoding, Schema schema, byte[]... messages)
      throws IOException {
    return runs.of(
        writer -> {
          int channel = writer.addChannel(TOPIC, encoding, schema, Map.of());
          for (int i = 0; i < messages.length; i++) {
            writer.write(channel, i, i + 1, i + 1, MemorySegment.ofArray(messages[i]));
          }
        });
  }

  public IndexedRecording vectors(double[]... vectors) throws IOException {
    Encoder encoder = new CdrEncoder(TypeCatalog.builtIn().resolve("geometry_msgs/Vector3"));
    return run(
        "cdr",
        encoder.schema(),
        Arrays.stream(vectors)
            .map(vector -> encoder.encode(Arrays.stream(vector).boxed().toArray(), 0, 0))
            .toArray(byte[][]::new));
  }

  public IndexedRecording json(String... messages) throws IOException {
    return run(
        "json",
        null,
        Arrays.stream(messages).map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new));
  }

  public void show(IndexedRecording baseline, IndexedRecording candidate) {
    show(baseline, candidate, "");
  }

  /**
   * @param rules the entries under the topic's {@code fields}, or empty
   */
  public void show(IndexedRecording baseline, IndexedRecording candidate, String rules) {
    show(inspection, baseline, candidate, rules);
  }

  public static void show(
      Inspection inspection, IndexedRecording baseline, IndexedRecording candidate, String rules) {
    show(inspection, baseline, candidate, rules, Map.of());
  }

  /**
   * @param arrayKeys as {@code --match-by} gives them
   */
  public static void show(
      Inspection inspection,
      IndexedRecording baseline,
      IndexedRecording candidate,
      String rules,
      Map<String, String> arrayKeys) {
    RunControl control = new RunControl(_ -> {}, _ -> {});
    inspection.showBaseline(baseline);
    inspection.showCandidate(Candidate.of(candidate));
    DiffRequest request =
        new DiffRequest(
            baseline.recording().path(),
            candidate.recording().path(),
            List.of(),
            List.of(),
            Map.of(),
            DiffRequest.PairBy.POSITION,
            DiffRequest.DEFAULT_WINDOW_NS,
            0,
            null,
            false,
            arrayKeys,
            new Strictness(false, 0));
    CachedComparison comparison =
        Check.of(request, CheckOptions.of(null, null))
            .compare(request.candidate(), control, _ -> {});
    Tolerances tolerances =
        rules.isEmpty()
            ? Tolerances.NONE
            : ToleranceFile.parse(
                    "topics: {" + TOPIC + ": {fields: {" + rules + "}}}",
                    "tolerance.yaml",
                    comparison.topicTypes())
                .requireValid();
    inspection.showVerdict(comparison.judge(tolerances, control));
  }

  public void select(int index) {
    inspection
        .selection()
        .select(new EventRef(inspection.lanes().getFirst(), Side.BASELINE, index));
  }

  public FieldRow row(String path) {
    return frames.pair().fields().trailTo(path).getLast();
  }
}
