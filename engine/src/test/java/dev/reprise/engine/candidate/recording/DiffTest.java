package dev.reprise.engine.candidate.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.verdict.FieldSummary;
import dev.reprise.engine.compare.verdict.FrameMarks;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.report.format.TextReport;
import dev.reprise.engine.testing.Bag;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.testing.TwoRuns;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiffTest {
  private static final String STAMPED =
      "std_msgs/Header header\nfloat64 x\n"
          + "=".repeat(80)
          + "\nMSG: std_msgs/Header\nbuiltin_interfaces/Time stamp\nstring frame_id\n"
          + "=".repeat(80)
          + "\nMSG: builtin_interfaces/Time\nint32 sec\nuint32 nanosec\n";
  private static final String OBJECTS =
      "Item[] items\n" + "=".repeat(80) + "\nMSG: test_msgs/Item\nint32 id\nfloat64 x\n";

  @TempDir Path root;
  private DiffRequest.PairBy pairBy = DiffRequest.PairBy.POSITION;
  private Strictness strictness = new Strictness(false, 0);
  private Map<String, String> renames = Map.of();
  private Map<String, String> keys = Map.of();
  private List<String> excluded = List.of();
  private long offsetMs;
  private String alignOn;
  private boolean overlapOnly;

  private void write(Consumer<Bag> baseline, Consumer<Bag> candidate) {
    try (Bag one = new Bag(root.resolve("a.mcap"));
        Bag other = new Bag(root.resolve("b.mcap"))) {
      baseline.accept(one);
      candidate.accept(other);
    }
  }

  private Verdict diff() {
    return TwoRuns.diff(
        new DiffRequest(
            root.resolve("a.mcap"),
            root.resolve("b.mcap"),
            List.of(),
            excluded,
            renames,
            pairBy,
            DiffRequest.DEFAULT_WINDOW_NS,
            TimeUnit.MILLISECONDS.toNanos(offsetMs),
            alignOn,
            overlapOnly,
            keys,
            strictness),
        null);
  }

  private static Consumer<Bag> values(long startMs, double... values) {
    return bag ->
        IntStream.range(0, values.length)
            .forEach(i -> bag.add("/t", startMs + 1000L * i, values[i]));
  }

  private static Object[] header(int seconds) {
    return new Object[] {new Object[] {seconds, 0L}, ""};
  }

  private static String marks(Verdict verdict) {
    FrameMarks marks = verdict.topics().getFirst().marks();
    return "diverged "
        + marks.diverged()
        + " missing "
        + marks.missing()
        + " extra "
        + marks.extra();
  }

  private static String text(Verdict verdict) {
    return String.join("\n", TextReport.lines(verdict));
  }

  @Test
  void logTimesAreNotCompared() {
    write(
        values(0, 1, 2, 3),
        bag -> bag.add("/t", 70_000, 1.0).add("/t", 70_001, 2.0).add("/t", 99_000, 3.0));
    assertThat(text(diff())).contains("diff PASS", "1/1 topic(s) matched byte-for-byte");
  }

  @Test
  void droppedAndInsertedFramesAreJustThatAndTheRestLinesUp() {
    write(
        values(0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
        values(500, 0, 1, 3, 4, 5, 6, 99, 7, 8, 9, 10, -11, 12));
    Verdict verdict = diff();
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(marks(verdict)).isEqualTo("diverged {11} missing {2} extra {6}");
    assertThat(verdict.topics().getFirst().marks().candidateIndexOf(5)).isEqualTo(4);
    assertThat(verdict.topics().getFirst().marks().candidateIndexOf(8)).isEqualTo(8);
  }

  @Test
  void aThresholdThatMovedIsAChangeAndNoGap() {
    write(values(0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1), values(0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1));
    assertThat(marks(diff())).isEqualTo("diverged {3, 4} missing {} extra {}");
  }

  @Test
  void aRecorderGapIsFoundByTimeEvenInConstantData() {
    write(
        bag -> IntStream.range(0, 66).forEach(i -> bag.add("/t", 1000L * i, 1.0)),
        bag ->
            IntStream.of(0, 1, 2, 62, 63, 64, 65)
                .forEach(i -> bag.add("/t", 1000L * i, i == 65 ? 2.0 : 1.0)));
    FrameMarks marks = diff().topics().getFirst().marks();
    assertThat(marks.missing().stream().toArray()).isEqualTo(IntStream.range(3, 62).toArray());
    assertThat(marks.diverged().toString()).isEqualTo("{65}");
  }

  @Test
  void stampsFindADropAmongNoisyValues() {
    write(
        bag ->
            IntStream.range(1, 9)
                .forEach(
                    i ->
                        (i == 1 ? bag.topic("/t", STAMPED) : bag)
                            .add("/t", 10L * i, header(i), (double) i)),
        bag ->
            IntStream.of(1, 2, 3, 5, 6, 7, 8)
                .forEach(
                    i ->
                        (i == 1 ? bag.topic("/t", STAMPED) : bag)
                            .add("/t", 13L * i, header(i), i + 0.001)));
    TopicResult topic = diff().topics().getFirst();
    assertThat(topic.marks().missing().toString()).isEqualTo("{3}");
    assertThat(topic.fields().changed()).extracting(FieldSummary::field).containsExactly("x");
    assertThat(topic.fields().unchanged()).containsExactly("header");
  }

  @Test
  void anAllowedShareForgivesGapsButNoChangeAndNoMissingTopic() {
    write(values(0, 0, 1, 2, 3, 4).andThen(bag -> bag.add("/gone", 0, 1.0)), values(0, 0, 2, 3, 4));
    strictness = new Strictness(false, 1);
    assertThat(diff().violations()).containsExactly(new Violation.MissingTopic());
    excluded = List.of("/g*");
    strictness = new Strictness(false, 0.2);
    assertThat(text(diff()))
        .contains("PASS", "topics left out: /gone", "1 unpaired frame(s) are within")
        .doesNotContain("byte-for-byte");
    strictness = new Strictness(false, 0.19);
    assertThat(diff().passed()).isFalse();
  }

  @Test
  void runsThatStartDifferentlyLineUpByOffsetOrByATopic() {
    write(
        values(0, 7, 7, 1, 2, 3).andThen(bag -> bag.add("/go", 2000, 0.0)),
        values(50_010, 1, 2, 3).andThen(bag -> bag.add("/go", 50_000, 0.0)));
    pairBy = DiffRequest.PairBy.TIME;
    overlapOnly = true;
    assertThat(diff().passed()).isFalse();
    offsetMs = 2000;
    assertThat(text(diff()))
        .contains("PASS", "2 baseline and 0 candidate frame(s) lie outside the overlap");
    offsetMs = 0;
    alignOn = "/go";
    assertThat(diff().passed()).isTrue();
    overlapOnly = false;
    assertThat(marks(diff())).isEqualTo("diverged {} missing {0, 1} extra {}");
  }

  @Test
  void aTopicThatFallsSilentFailsWithinTheOverlap() {
    Consumer<Bag> clock = bag -> bag.add("/u", 0, 0.0).add("/u", 4000, 0.0);
    write(values(0, 1, 2, 3, 4, 5).andThen(clock), values(0, 1, 2).andThen(clock));
    overlapOnly = true;
    for (DiffRequest.PairBy method : DiffRequest.PairBy.values()) {
      pairBy = method;
      assertThat(marks(diff()))
          .as(method.name())
          .isEqualTo("diverged {} missing {2, 3, 4} extra {}");
    }
  }

  @Test
  void aStampedSensorThatDiesFailsWithinTheOverlap() {
    IntFunction<Consumer<Bag>> run =
        scans ->
            bag -> {
              bag.topic("/t", STAMPED).add("/u", 0, 0.0).add("/u", 9000, 0.0);
              IntStream.range(0, scans)
                  .forEach(i -> bag.add("/t", 1000L * i, header(100 + i), 1.0));
            };
    write(run.apply(10), run.apply(2));
    pairBy = DiffRequest.PairBy.STAMP;
    overlapOnly = true;
    assertThat(diff().topics().getFirst().marks().missing().cardinality()).isEqualTo(8);
  }

  @Test
  void burstsPairInOrder() {
    IntFunction<Consumer<Bag>> run =
        delayMs ->
            bag -> {
              bag.add("/start", 0, 0.0);
              IntStream.range(0, 60)
                  .forEach(i -> bag.add("/t", 1000L * (i / 3) + i % 3 + delayMs, (double) i));
            };
    write(run.apply(0), run.apply(5));
    pairBy = DiffRequest.PairBy.TIME;
    assertThat(diff().passed()).isTrue();
  }

  @Test
  void aChangedConstantIsPointedOut() {
    write(
        bag -> bag.topic("/t", "uint8 OK=0\nuint8 state").add("/t", 0, 0),
        bag -> bag.topic("/t", "uint8 OK=1\nuint8 state").add("/t", 0, 0));
    assertThat(diff().warnings())
        .containsExactly("/t: the constant test_msgs/Sample.OK changed from 0 to 1");
  }

  @Test
  void aRecordingOfACrashNeverPassesAsACandidate() throws IOException {
    Bench bench =
        new Bench(root)
            .source("a", "1 / (3 - tick.step())")
            .graph("nodes:\n" + Bench.entry("a", ""));
    bench.record();
    Files.copy(bench.baseline(), root.resolve("a.mcap"));
    Files.copy(bench.baseline(), root.resolve("b.mcap"));
    assertThat(diff().exitCode()).isEqualTo(ExitCode.NODE_FAILED);
    assertThat(diff().warnings())
        .singleElement()
        .asString()
        .contains("ended when node 'a' failed at step 3");
  }

  @Test
  void noPairsIsARefusalThatSuggestsAnOffset() {
    write(
        bag -> bag.topic("/t", STAMPED).add("/t", 0, header(100), 1.0),
        bag -> bag.topic("/t", STAMPED).add("/t", 0, header(160), 1.0));
    pairBy = DiffRequest.PairBy.STAMP;
    assertThat(diff().exitCode()).isEqualTo(ExitCode.REFUSED);
    assertThat(text(diff())).contains("--offset -60 lines up");
    offsetMs = -60_000;
    assertThat(diff().topics().getFirst().pairedFrames()).isOne();
  }

  @Test
  void framesLoggedAtTimeZeroDoNotCountAsTheStart() {
    write(
        bag -> bag.add("/log", 0, 0.0).add("/t", 1_700_000_000_000L, 1.0),
        bag -> bag.add("/t", 1_800_000_000_000L, 1.0));
    pairBy = DiffRequest.PairBy.TIME;
    excluded = List.of("/log");
    assertThat(diff().passed()).isTrue();
  }

  @Test
  void renamedTopicsAreJoinedByAMapping() {
    write(bag -> bag.add("/old/t", 0, 1.0), bag -> bag.add("/new/t", 0, 1.0));
    assertThat(text(diff())).contains("Error:", "--map");
    for (Map<String, String> mapping :
        List.of(Map.of("/old/t", "/new/t"), Map.of("/old/", "/new/"))) {
      renames = mapping;
      assertThat(diff().passed()).isTrue();
    }
  }

  @Test
  void paddingAndByteOrderAreEncodingOnly() {
    String definition = "uint8 a\nfloat64 b";
    byte[] clean = HexFormat.of().parseHex("00010000" + "0700000000000000" + "000000000000f03f");
    write(
        bag -> bag.topic("/t", definition).addBytes("/t", 0, clean).addBytes("/t", 1, clean),
        bag ->
            bag.topic("/t", definition)
                .addBytes(
                    "/t",
                    0,
                    HexFormat.of().parseHex("00010000" + "07aaaaaaaaaaaaaa" + "000000000000f03f"))
                .addBytes(
                    "/t",
                    1,
                    HexFormat.of().parseHex("00000000" + "0700000000000000" + "3ff0000000000000")));
    assertThat(text(diff()))
        .contains("PASS", "2 frame(s) have equal values and differ in encoding only")
        .doesNotContain("byte-for-byte");
    strictness = new Strictness(true, 0);
    assertThat(text(diff()))
        .contains("first at frame 0: only the encoding differs; every field is equal (byte 5)");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void trailingBytesFailInEitherOrder(boolean baselineIsLonger) {
    byte[] longer = HexFormat.of().parseHex("00010000" + "000000000000f03f" + "01020304");
    Consumer<Bag> withTail = bag -> bag.topic("/t", "float64 x").addBytes("/t", 0, longer);
    Consumer<Bag> without = bag -> bag.topic("/t", "float64 x").add("/t", 0, 1.0);
    write(baselineIsLonger ? withTail : without, baselineIsLonger ? without : withTail);
    assertThat(text(diff())).contains("(byte 12)", "(trailing bytes)").doesNotContain("PASS");
  }

  @Test
  void equalBytesUnderSwappedFieldsAreDifferentValues() {
    write(
        bag ->
            bag.topic("/t", "float64 x\nfloat64 y").add("/t", 0, 1.0, 2.0).add("/t", 1, 3.0, 4.0),
        bag ->
            bag.topic("/t", "float64 y\nfloat64 x").add("/t", 0, 1.0, 2.0).add("/t", 1, 4.0, 3.0));
    Verdict verdict = diff();
    assertThat(marks(verdict)).isEqualTo("diverged {0} missing {} extra {}");
    assertThat(verdict.topics().getFirst().fields().encodingOnlyFrames()).isOne();
  }

  @Test
  void schemaChangesAreListedAndFieldsStillMatchByName() {
    write(
        bag -> bag.topic("/t", "int32 gone\nfloat32 wider\nfloat64 x").add("/t", 0, 0, 0.5f, 1.0),
        bag ->
            bag.topic("/t", "float64 x\nfloat64 wider\nbool fresh").add("/t", 0, 1.0, 0.5, false));
    Verdict verdict = diff();
    assertThat(verdict.passed()).isFalse();
    assertThat(verdict.topics().getFirst().fields().schemaChanges())
        .extracting(change -> change.field() + " " + change.describe())
        .containsExactly(
            "gone removed (int32)", "wider retyped from float32 to float64", "fresh added (bool)");
    assertThat(verdict.topics().getFirst().fields().unchanged()).containsExactly("x");
  }

  @Test
  void arraysCanMatchByAKey() {
    Object[] one = {1, 10.0};
    Object[] two = {2, 20.0};
    write(
        bag ->
            bag.topic("/t", OBJECTS)
                .add("/t", 0, List.of(one, two))
                .add("/t", 1, List.of(one, two))
                .add("/t", 2, List.of(one, two)),
        bag ->
            bag.topic("/t", OBJECTS)
                .add("/t", 0, List.of(two, one))
                .add("/t", 1, List.of(new Object[] {2, 20.5}, one))
                .add("/t", 2, List.of(one, new Object[] {3, 20.0})));
    assertThat(marks(diff())).startsWith("diverged {0, 1, 2}");
    keys = Map.of("items", "id");
    assertThat(marks(diff())).startsWith("diverged {1, 2}");
    assertThat(text(diff())).contains("field 'items[1].x': baseline 20, candidate 20.5");
    keys = Map.of("items", "di");
    assertThatThrownBy(this::diff).hasMessageContaining("`items.id`");
  }

  @Test
  void aTopicWithoutASchemaIsComparedAsBytesWithTheReason() {
    for (String name : List.of("a.mcap", "b.mcap")) {
      try (McapWriter writer =
          McapWriter.create(
              root.resolve(name), new WriterOptions("", "", Compression.NONE, 1024))) {
        writer.write(
            writer.addChannel("/same", "cdr", null, Map.of()),
            0,
            0,
            0,
            MemorySegment.ofArray(new byte[] {1}));
        writer.write(
            writer.addChannel("/t", "cdr", null, Map.of()),
            0,
            0,
            0,
            MemorySegment.ofArray(name.getBytes(UTF_8)));
        writer.finish();
      }
    }
    assertThat(text(diff()))
        .contains(
            "first at frame 0: cannot be decoded: no schema (byte 0)",
            "NOTE: /same: compared as bytes: no schema");
  }

  @Test
  void damageIsNeverADivergence() throws IOException {
    write(values(0, 1, 2, 3), values(0, 1, 2, 3));
    byte[] file = Files.readAllBytes(root.resolve("b.mcap"));
    byte[] flipped = file.clone();
    flipped[new String(file, StandardCharsets.ISO_8859_1).indexOf("\u00f0?")] ^= 1;
    for (byte[] damaged : List.of(flipped, Arrays.copyOf(file, file.length - 9))) {
      Files.write(root.resolve("b.mcap"), damaged);
      assertThatThrownBy(this::diff)
          .satisfies(
              thrown ->
                  assertThat(RepriseException.from(thrown).exitCode()).isEqualTo(ExitCode.REFUSED));
    }
  }

  @Test
  void schedulesAreComparedOnlyOnTheSameStepClock() throws IOException {
    // The node `clock` keeps the steps 10 ms apart when `a` slows down.
    String alone = "nodes:\n" + Bench.entry("a", "");
    Bench bench = new Bench(root).source("a", "1").source("clock", "1").graph(alone);
    bench.record();
    Files.move(bench.baseline(), root.resolve("alone.mcap"));
    bench.graph(alone + Bench.entry("clock", "")).record();
    Files.move(bench.baseline(), root.resolve("a.mcap"));
    bench.write(
        "nodes/a/N.java", Files.readString(root.resolve("nodes/a/N.java")).replace("(10)", "(20)"));
    bench.record();
    Files.move(bench.baseline(), root.resolve("b.mcap"));
    assertThat(diff().exitCode()).isEqualTo(ExitCode.SCHEDULE_DIVERGED);

    Files.move(
        root.resolve("alone.mcap"), root.resolve("a.mcap"), StandardCopyOption.REPLACE_EXISTING);
    bench.graph(alone).run(true, null, TimeUnit.MILLISECONDS.toNanos(200));
    Files.move(bench.baseline(), root.resolve("b.mcap"), StandardCopyOption.REPLACE_EXISTING);
    assertThat(text(diff()))
        .contains(
            "traces were not compared: the recordings have different step clocks",
            "PASS",
            "byte-for-byte");
  }
}
