package dev.reprise.engine.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.candidate.recording.Diff;
import dev.reprise.engine.compare.judge.Judge;
import dev.reprise.engine.compare.measure.NumberErrors;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.format.TextReport;
import dev.reprise.engine.testing.TwoRuns;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The shortcut must give the verdict that measuring every pair in full gives. */
class ToleratedFastPathTest {
  private static final String DEFINITION =
      """
      string name
      float64 a
      float32 b
      int16 c
      int64 d
      bool e
      float64[3] fixed
      float32[] some
      Part[] parts
      --- Part
      float64 x
      uint8 y
      """;
  private static final List<String> FIELDS =
      List.of("a", "b", "c", "d", "fixed", "some", "parts.x", "parts.y");
  private static final double[] ODD = {Double.NaN, Double.POSITIVE_INFINITY, -0.0, 0.0, 1e300, 50};

  private int absorbed;

  @Property(seed = "91", tries = 60)
  void theVerdictIsTheSameWithAndWithout(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    double oddness = random.nextBoolean() ? 0 : 0.004;
    List<Object[]> baseline = new ArrayList<>();
    List<Object[]> candidate = new ArrayList<>();
    for (int i = 0; i < 90; i++) {
      long values = random.nextLong();
      baseline.add(frame(new Random(values), random, 0, oddness));
      candidate.add(frame(new Random(values), random, random.nextInt(5) == 0 ? 0 : 0.01, oddness));
    }
    StringBuilder yaml = new StringBuilder("topics:\n  /t:\n    fields:\n");
    for (String field : FIELDS) {
      String kind = List.of("max_abs", "max_rel", "rmse", "ignore").get(random.nextInt(4));
      String threshold = random.nextInt(12) == 0 ? "0.0099" : "2";
      yaml.append(
          "      %s: {kind: %s%s}\n"
              .formatted(field, kind, kind.equals("ignore") ? "" : ", threshold: " + threshold));
    }
    compare(baseline, candidate, yaml.toString());
  }

  @Example
  void oneValuePastItsBoundFailsAmongManyThatAreAbsorbed() throws IOException {
    List<Object[]> baseline = new ArrayList<>();
    List<Object[]> candidate = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      baseline.add(frame(new Random(i), new Random(0), 0, 0));
      candidate.add(baseline.getLast().clone());
      candidate.getLast()[1] = (double) baseline.getLast()[1] + (i == 70 ? 0.11 : 0.09);
    }

    Verdict verdict =
        compare(
            baseline,
            candidate,
            "topics:\n  /t:\n    fields:\n      a: {kind: max_abs, threshold: 0.1}\n");

    assertThat(absorbed).isGreaterThan(90);
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(verdict.topics().getFirst().first().frame().index()).isEqualTo(70);
  }

  private Verdict compare(List<Object[]> baseline, List<Object[]> candidate, String yaml)
      throws IOException {
    try (ScratchFolder scratch = new ScratchFolder(Files.createTempDirectory("shortcut"));
        Diff diff =
            Diff.open(
                new TwoRuns(scratch.path(), DEFINITION, baseline, candidate).request,
                TypeCatalog.builtIn(),
                TwoRuns.QUIET)) {
      Path file = Files.writeString(scratch.path().resolve("t.yaml"), yaml);
      Tolerances tolerances = ToleranceFile.read(file, diff.topicTypes()).requireValid();
      Judge slow = new Judge(diff.strictness(), tolerances);
      Judge quick = new Judge(diff.strictness(), tolerances);
      Verdict inFull = slow.verdict(diff.measure(tolerances, slow));
      Verdict shortened =
          quick.verdict(diff.measure(tolerances.withFastPath(new Counting(quick), true), quick));

      assertThat(TextReport.linesByField(shortened)).isEqualTo(TextReport.linesByField(inFull));
      assertThat(shortened.topics())
          .usingRecursiveComparison()
          .withComparatorForType(Double::compare, Double.class)
          .withEqualsForType((one, other) -> one.mismatch(other) < 0, MemorySegment.class)
          .isEqualTo(inFull.topics());
      assertThat(shortened.evidence().topics().get("/t").curves())
          .usingRecursiveComparison()
          .withComparatorForType(Double::compare, Double.class)
          .isEqualTo(inFull.evidence().topics().get("/t").curves());
      return shortened;
    }
  }

  private final class Counting implements NumberErrors.Sink {
    private final Judge judge;

    Counting(Judge judge) {
      this.judge = judge;
    }

    @Override
    public boolean toleratesAnything(String topic) {
      return judge.toleratesAnything(topic);
    }

    @Override
    public boolean absorb(String topic, long baselineIndex, NumberErrors errors) {
      boolean taken = judge.absorb(topic, baselineIndex, errors);
      absorbed += taken ? 1 : 0;
      return taken;
    }
  }

  /** An odd frame has another shape, another text or flag, or a number that is hard to compare. */
  private static Object[] frame(Random values, Random chance, double noise, double oddness) {
    BooleanSupplier odd = () -> chance.nextDouble() < oddness;
    DoubleSupplier number =
        () -> {
          double value = 1 + values.nextDouble() + noise * chance.nextDouble();
          return odd.getAsBoolean() ? ODD[chance.nextInt(ODD.length)] : value;
        };
    float[] some = {(float) number.getAsDouble(), (float) number.getAsDouble()};
    return new Object[] {
      odd.getAsBoolean() ? "two" : "one",
      number.getAsDouble(),
      (float) number.getAsDouble(),
      (long) (number.getAsDouble() * 100) % 1000,
      (1L << 60) + (odd.getAsBoolean() ? 1 : 0),
      odd.getAsBoolean(),
      new double[] {number.getAsDouble(), number.getAsDouble(), number.getAsDouble()},
      odd.getAsBoolean() ? Arrays.copyOf(some, 1) : some,
      List.of(
          new Object[] {number.getAsDouble(), 3L},
          new Object[] {number.getAsDouble(), odd.getAsBoolean() ? 4L : 3L})
    };
  }
}
