package dev.reprise.engine.compare.match;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FrameMarks;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.testing.Bag;
import dev.reprise.engine.testing.RawRuns;
import dev.reprise.engine.testing.TwoRuns;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatchingTest {
  private static final String JOINTS = "string[] name\nfloat64[] position\nfloat64[] effort";
  private static final String ITEMS =
      "Item[] items\n--- Item\nstring ns\nint32 id\nAt at\n--- At\nfloat64 x\nfloat64 y";
  private static final String BY_KEY = "topics: {/t: {match: {items: {key: [ns, id]}}}}";

  @TempDir Path root;

  private TwoRuns frames(String type, Object[] baseline, Object[] candidate) throws IOException {
    return new TwoRuns(root, type, List.<Object[]>of(baseline), List.<Object[]>of(candidate));
  }

  private static Object[] item(String ns, int id, double x) {
    return new Object[] {ns, id, new Object[] {x, 0.0}};
  }

  private static Object[] items(Object[]... items) {
    return new Object[] {List.of(items)};
  }

  private static Object[] joints(String names, double[] positions, double... efforts) {
    return new Object[] {List.of(names.split(" ", -1)), positions, efforts};
  }

  private static DiffRequest changed(
      DiffRequest plain, Map<String, String> renames, boolean strict) {
    return new DiffRequest(
        plain.baseline(),
        plain.candidate(),
        List.of(),
        List.of(),
        renames,
        plain.pairBy(),
        plain.windowNs(),
        0,
        null,
        false,
        Map.of(),
        new Strictness(strict, 0));
  }

  private static Verdict diff(DiffRequest request) {
    return TwoRuns.diff(request, null);
  }

  private static void assertPassesOnlyLeniently(DiffRequest request, String note) {
    Verdict verdict = diff(request);
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.PASS);
    assertThat(verdict.notes()).anyMatch(line -> line.contains(note));
    assertThat(diff(changed(request, Map.of(), true)).exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
  }

  @Test
  void aCompoundKeyMatchesWhereEveryByteCountsAndInTheCache() throws IOException {
    Object[] baseline = items(item("lane", 0, 1), item("signpost", 0, 2));
    TwoRuns runs = frames(ITEMS, baseline, items(item("signpost", 0, 2), item("lane", 0, 1)));
    CachedComparison cached =
        Check.of(changed(runs.request, Map.of(), true), CheckOptions.of(null, null))
            .compare(root.resolve("unused"), TwoRuns.QUIET, _ -> {});
    Tolerances keyed = ToleranceFile.parse(BY_KEY, "t", cached.topicTypes()).requireValid();

    assertThat(cached.judge(keyed, TwoRuns.QUIET).passed()).isTrue();
    assertThat(cached.judge(Tolerances.NONE, TwoRuns.QUIET).passed()).isFalse();
    assertThat(
            frames(ITEMS, baseline, items(item("signpost", 0, 1), item("lane", 0, 2)))
                .judge(BY_KEY)
                .passed())
        .isFalse();
  }

  @Test
  void nearestLeavesWhatIsFarWithoutAPartner() throws IOException {
    String rules =
        "topics: {/t: {match: {items: {nearest: at, within: 0.5}}, fields: {items.at: {kind:"
            + " distance, threshold: 5}}}}";
    Object[] baseline = items(item("a", 0, 1), item("a", 0, 20));

    assertThat(
            frames(ITEMS, baseline, items(item("a", 0, 20.1), item("a", 0, 1)))
                .judge(rules)
                .passed())
        .isTrue();
    assertThat(
            frames(ITEMS, baseline, items(item("a", 0, 21), item("a", 0, 1))).judge(rules).passed())
        .isFalse();
  }

  @Test
  void jointsGoByNameWithEveryArray() throws IOException {
    Object[] baseline = joints("a b", new double[] {1, 2}, 5, 6);

    assertPassesOnlyLeniently(
        frames(JOINTS, baseline, joints("b a", new double[] {2, 1}, 6, 5)).request, "by name");
    assertThat(
            diff(frames(JOINTS, baseline, joints("b a", new double[] {2, 1}, 5, 6)).request)
                .passed())
        .isFalse();
    assertThat(
            diff(frames(JOINTS, baseline, joints("c a", new double[] {2, 1}, 6, 5)).request)
                .passed())
        .isFalse();
    // The one effort now belongs to another joint.
    assertThat(
            diff(frames(
                        JOINTS,
                        joints("a b", new double[] {1, 2}, 5),
                        joints("b a", new double[] {2, 1}, 5))
                    .request)
                .passed())
        .isFalse();
  }

  @Test
  void aPathNamesAnElementByItsKeys() {
    Value.Struct message =
        new JsonMessage(
                "{\"name\": [\"a\", \"b\"], \"position\": [1, 2], \"items\": [{\"ns\": \"p, q=\","
                    + " \"id\": 7}]}")
            .fields();
    ArrayKeys keys =
        new ArrayKeys(
            new Matching(
                Map.of("items", new ArrayMatch.ByKey(List.of("ns", "id"), false)), null, false));

    assertThat(ArrayKeys.find(message, "position[name=\"b\"]"))
        .isEqualTo(Values.find(message, "position[1]"));
    assertThat(ArrayKeys.find(message, keys.byKey(message, "items[0].id")))
        .isEqualTo(Values.find(message, "items[0].id"));
  }

  private record JsonMessage(String text) {
    Value.Struct fields() {
      return Decoders.standalone(
              new Channel(0, "/t", "json", null, Map.of()), TypeCatalog.builtIn())
          .decode(MemorySegment.ofArray(text.getBytes(UTF_8)))
          .fields();
    }
  }

  @Test
  void streamsPairInAnyInterleavingButKeepTheirOwnOrder() throws IOException {
    Random random = new Random(5);
    String rules = "topics: {/t: {streams: [source]}}";
    for (int round = 0; round < 10; round++) {
      List<Integer> sources = new ArrayList<>(random.ints(40, 0, 3).boxed().toList());
      List<Object[]> baseline = numbered(sources);
      Collections.shuffle(sources, random);
      List<Object[]> candidate = numbered(sources);

      Verdict verdict =
          new TwoRuns(root, "int32 source\nint32 count", baseline, candidate).judge(rules);

      assertThat(verdict.passed()).isTrue();
      FrameMarks marks = verdict.topics().getFirst().marks();
      for (int index = 0; index < baseline.size(); index++) {
        assertThat(candidate.get((int) marks.candidateIndexOf(index)))
            .isEqualTo(baseline.get(index));
        assertThat(marks.baselineIndexOf(marks.candidateIndexOf(index))).isEqualTo(index);
      }
      Collections.swap(candidate, sources.indexOf(0), sources.lastIndexOf(0));
      assertThat(
              new TwoRuns(root, "int32 source\nint32 count", baseline, candidate)
                  .judge(rules)
                  .passed())
          .isFalse();
    }
  }

  private static List<Object[]> numbered(List<Integer> sources) {
    int[] counts = new int[3];
    return sources.stream()
        .map(source -> new Object[] {source, counts[source]++})
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** Each frame lists its children, a letter each. */
  private Path tf(String name, String... frames) {
    try (Bag bag = new Bag(root.resolve(name))) {
      bag.topic("/tf", TypeCatalog.builtIn().resolve("tf2_msgs/TFMessage"));
      Object[] header = {new Object[] {1, 0L}, "map"};
      Object[] transform = {new Object[] {0.0, 0.0, 0.0}, new Object[] {0.0, 0.0, 0.0, 1.0}};
      for (int i = 0; i < frames.length; i++) {
        bag.add(
            "/tf",
            i,
            frames[i]
                .chars()
                .mapToObj(child -> new Object[] {header, Character.toString(child), transform})
                .toList());
      }
    }
    return root.resolve(name);
  }

  @Test
  void transformsGoByParentAndChild() {
    Path baseline = tf("a.mcap", "ab", "c", "a");

    assertPassesOnlyLeniently(
        DiffRequest.plain(baseline, tf("b.mcap", "c", "ba", "a")), "came in another order");
    assertThat(diff(DiffRequest.plain(baseline, tf("c.mcap", "a", "c", "ab"))).passed()).isFalse();
    assertThat(
            diff(DiffRequest.plain(baseline, tf("d.mcap", "ab", "x", "a")))
                .divergences()
                .getFirst()
                .fields())
        .extracting(FieldDifference::field)
        .containsExactly("transforms.child_frame_id");
  }

  @Test
  void aRos1TimeEqualsItsRos2Form() throws IOException {
    RawRuns.Run ros1 =
        RawRuns.hex(
            "ros1", new Schema("p/T", "ros1msg", "time t".getBytes(UTF_8)), "01000000 02000000");
    String ros2 = "Time t;" + "=".repeat(80) + ";MSG: p/Time;int32 sec;uint32 nanosec";

    assertPassesOnlyLeniently(
        new RawRuns(root, ros1, RawRuns.ros2("p/T", ros2, "01000000 02000000")).request, "nanosec");
    assertThat(
            diff(new RawRuns(root, ros1, RawRuns.ros2("p/T", ros2, "01000000 03000000")).request)
                .passed())
        .isFalse();
  }

  @Test
  void onlyAWidenedNumberWithARuleMayChangeItsType() throws IOException {
    RawRuns.Run narrow = RawRuns.ros2("p/T", "int16 v", "0100");
    RawRuns.Run wide = RawRuns.ros2("p/T", "int32 v", "02000000");
    String rule = "topics: {/t: {fields: {v: {kind: max_abs, threshold: 1}}}}";

    assertThat(new RawRuns(root, narrow, wide).exit(rule)).isZero();
    assertThat(new RawRuns(root, narrow, wide).exit(rule.replace("1", "0.5"))).isOne();
    assertThat(new RawRuns(root, wide, narrow).exit(rule)).isOne();
  }

  @Test
  void twoTopicsOfOneBagCompareAndAgreeingStampsAreTheHint() {
    Path file = root.resolve("one.mcap");
    try (Bag bag = new Bag(file)) {
      String stamped =
          "Time stamp\n" + "=".repeat(80) + "\nMSG: test_msgs/Time\nint32 sec\nuint32 nanosec";
      bag.topic("/truth", stamped).topic("/estimate", stamped);
      for (int second = 1; second < 9; second++) {
        bag.add("/truth", second * 1000L, (Object) new Object[] {second, 0L});
        if (second > 3) {
          bag.add("/estimate", second * 1000L, (Object) new Object[] {second, 0L});
        }
      }
    }

    Verdict verdict =
        diff(changed(DiffRequest.plain(file, file), Map.of("/truth", "/estimate"), false));

    assertThat(verdict.topics()).extracting(TopicResult::pairedFrames).containsExactly(5L);
    assertThat(((DiffSubject) verdict.subject()).pairingAdvice())
        .contains("--pair-by stamp")
        .doesNotContain("--offset");
  }

  @Test
  void aMistakeInAMatchIsNamed() throws IOException {
    TwoRuns runs = frames(ITEMS, items(), items());

    assertThatThrownBy(() -> runs.judge(BY_KEY.replace("id", "idd")))
        .hasMessageContaining("no field `items.idd`");
    assertThatThrownBy(() -> runs.judge("topics: {/t: {match: {items: {nearest: id, within: 1}}}}"))
        .hasMessageContaining("x, y");
    assertThatThrownBy(() -> runs.judge("topics: {/t: {streams: []}}"))
        .hasMessageContaining("at least one");
  }
}
