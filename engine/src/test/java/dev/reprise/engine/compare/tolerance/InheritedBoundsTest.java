package dev.reprise.engine.compare.tolerance;

import static dev.reprise.engine.testing.RawRuns.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.testing.Bag;
import dev.reprise.engine.testing.RawRuns;
import dev.reprise.engine.testing.TwoRuns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InheritedBoundsTest {
  private static final String WIDE = "{kind: max_abs, threshold: 5}";

  @TempDir Path root;

  /** The second field goes from 0 to 1 in the last of many frames whose first field is noisy. */
  @ParameterizedTest
  @CsvSource({
    "float64 x;int32 y, false",
    "int32 x;int32 y, true",
    "int32 x;uint8 OK=0;uint8 y, false",
    "int32 x;uint8 Y_IDLE=0;int16 y, false",
    "int32 x;uint8 OK=0;int32 y;uint8 state, true",
    "int32 x;uint64 timestamp, false",
    "int32 x;int32 stampNs, false",
    "int32 x;int32 duration_ms, false",
    "int32 x;int32 nanosec, false",
    "int32 x;int32 times_seen, true"
  })
  void onlyMeasurementsAreRelaxed(String definition, boolean passes) throws IOException {
    List<Object[]> baseline = new ArrayList<>();
    List<Object[]> candidate = new ArrayList<>();
    int fields =
        (int) List.of(definition.split(";")).stream().filter(line -> !line.contains("=")).count();
    for (int i = 0; i < 20; i++) {
      for (int run = 0; run < 2; run++) {
        Object first = definition.startsWith("float") ? (Object) (double) run : (Object) (long) run;
        Object[] frame = {first, i == 19 ? (long) run : 0L, 0L};
        (run == 0 ? baseline : candidate).add(Arrays.copyOf(frame, fields));
      }
    }
    TwoRuns runs = new TwoRuns(root, definition.replace(';', '\n'), baseline, candidate);
    for (String yaml : List.of("default_metric: " + WIDE, "topics: {/t: {metric: " + WIDE + "}}")) {
      Verdict verdict = runs.judge(yaml);
      assertThat(verdict.passed()).isEqualTo(passes);
      assertThat(verdict.notes().stream().anyMatch(note -> note.contains("stays exact")))
          .isEqualTo(!passes);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {/t: {fields: {p: WIDE}}}                                        | false
          {/t: {fields: {p.stamp: TIME}}}                                  | true
          {/t: {fields: {p.stamp.sec: WIDE}}}                              | true
          {/t: {metric: {kind: bit_exact}}, /*: {fields: {p.stamp: TIME}}} | true
          {/t: {fields: {p: {kind: ignore}}}, /*: {fields: {p.stamp: {kind: bit_exact}}}} | false
          {/t: {fields: {p.stamp: TIME}}, /*: {fields: {p.stamp: {kind: bit_exact}}}}     | true
          """)
  void theRuleThatNamesAFieldMostNearlyDecides(String topics, boolean passes) throws IOException {
    TwoRuns runs =
        new TwoRuns(
            root,
            "P p\n--- P\nTime stamp\nint32 n\n--- Time\nint32 sec\nuint32 nanosec",
            List.<Object[]>of(new Object[] {new Object[] {new Object[] {1, 0L}, 0}}),
            List.<Object[]>of(new Object[] {new Object[] {new Object[] {2, 0L}, 0}}));
    assertThat(
            runs.judge(
                    "topics: "
                        + topics
                            .replace("WIDE", WIDE)
                            .replace("TIME", "{kind: time, threshold: 5}"))
                .passed())
        .isEqualTo(passes);
  }

  @Test
  void aDefaultThatReachesAnotherTopicsFloatsSparesACounter() throws IOException {
    for (int run = 0; run < 2; run++) {
      try (Bag bag = new Bag(root.resolve("run" + run))) {
        bag.topic("/count", "int32 data").add("/count", 0, run).add("/speed", 0, 1.0);
      }
    }
    DiffRequest request = DiffRequest.plain(root.resolve("run0"), root.resolve("run1"));
    for (String yaml :
        List.of("default_metric: " + WIDE, "topics: {/count: {metric: " + WIDE + "}}")) {
      Path file = Files.writeString(root.resolve("t.yaml"), yaml);
      assertThat(TwoRuns.diff(request, file).passed()).isEqualTo(yaml.startsWith("topics"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"x":1.0,"stop":false}    | {"x":1.0,"stop":true}     | metric: WIDE | 1
          {"x":1.5,"id":7}          | {"x":1.5,"id":8}          | metric: WIDE | 1
          {"x":1,"id":7}            | {"x":1.5,"id":7}          | metric: WIDE | 0
          {"n":7,"name":"a"}        | {"n":8,"name":"a"}        | metric: WIDE | 0
          {"timestamp":1.5}         | {"timestamp":2.5}         | metric: WIDE | 1
          [1.5]                     | [2.5]                     | metric: WIDE | 0
          {"x":1}                   | {"x":2}                   | fields: {x: {kind: ignore}} | 2
          {"p":{"x":1,"y":1}}       | {"p":{"x":2,"y":1}}       | fields: {p.x: {kind: ignore}, p.y: {kind: ignore}} | 2
          {"t":1,"t.max":5}         | {"t":2,"t.max":9}         | fields: {t: {kind: ignore}} | 1
          {"t":1,"":{"t":5}}        | {"t":2,"":{"t":9}}        | fields: {t: {kind: ignore}} | 1
          {"t":1,"t.max":5}         | {"t":1,"t.max":9}         | fields: {t.max: WIDE} | 0
          {"t":{"m":1},"t.m":5}     | {"t":{"m":1},"t.m":9}     | fields: {t.m: WIDE} | 1
          {"t":{"m":1},"t.m":5}     | {"t":{"m":1},"t.m":9}     | fields: {t\\.m: WIDE} | 0
          {"(m)":1,"a[0]":1}        | {"(m)":2,"a[0]":2}        | fields: {(m): WIDE, "a[0]": WIDE} | 0
          {"o":[{"i":1,"x":2}]}     | {"o":[{"i":1,"x":2}]}     | fields: {o: {kind: set_equal}} | 4
          {"o":[{"i":1,"x":2}]}     | {"o":[{"i":1,"x":2}]}     | metric: {kind: set_equal} | 4
          {"o":[[1,2],[3,4]]}       | {"o":[[1,4],[3,2]]}       | fields: {o: {kind: set_equal}} | 4
          {"o":[1,2.5]}             | {"o":[2.5,1.0,1]}         | fields: {o: {kind: set_equal}} | 0
          {"o":[1,1e20]}            | {"o":[100000000000000000001,1]} | fields: {o: {kind: set_equal}} | 1
          """)
  void jsonGetsTheSameRules(String baseline, String candidate, String entry, int exit)
      throws IOException {
    assertThat(
            new RawRuns(root, json(baseline), json(candidate))
                .exit("topics: {/t: {" + entry.replace("WIDE", WIDE) + "}}"))
        .isEqualTo(exit);
  }

  @Test
  void aKeyTooManyToFollowIsNotIgnoredAgainstItsOwnRule() throws IOException {
    String keys =
        IntStream.range(0, 20_000).mapToObj(i -> "\"k" + i + "\":0,").collect(Collectors.joining());
    RawRuns runs =
        new RawRuns(
            root,
            json("{\"n\":1,\"o\":{" + keys + "\"z\":1}}"),
            json("{\"n\":1,\"o\":{" + keys + "\"z\":2}}"));
    assertThat(runs.exit("topics: {/t: {fields: {o: {kind: ignore}}}}")).isZero();
    assertThat(runs.exit("topics: {/t: {fields: {o: {kind: ignore}, o.z: {kind: bit_exact}}}}"))
        .isEqualTo(1);
  }

  @Test
  void aJsonFieldIsAFloatIfItEverHasAFraction() throws IOException {
    assertThat(
            new RawRuns(
                    root,
                    json("{\"x\":1,\"y\":0.5}", "{\"x\":0.5}"),
                    json("{\"x\":2,\"y\":0.5}", "{\"x\":0.5}"))
                .exit("default_metric: " + WIDE))
        .isZero();
  }
}
