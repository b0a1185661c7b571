package dev.reprise.engine.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ScheduleComparisonTest {
  @Provide
  Arbitrary<List<String>> steps() {
    return Arbitraries.of("", "a", "ab", "ab", "ab", "ab").list().ofSize(5);
  }

  @Property(seed = "41", tries = 500)
  void findsTheFirstUnequalFire(
      @ForAll("steps") List<String> baseline, @ForAll("steps") List<String> candidate) {
    ScheduleComparison comparison = new ScheduleComparison();
    List<ScheduleDivergence.Fire> one = new ArrayList<>();
    List<ScheduleDivergence.Fire> other = new ArrayList<>();
    for (int step = 0; step < baseline.size(); step++) {
      for (Side side : Side.values()) {
        comparison.beginStep(side, step);
        for (char node : (side == Side.BASELINE ? baseline : candidate).get(step).toCharArray()) {
          ScheduleDivergence.Fire fire =
              new ScheduleDivergence.Fire(step, 0, "" + node, step, null);
          (side == Side.BASELINE ? one : other).add(fire);
          comparison.fire(side, fire);
        }
      }
    }
    int first = Arrays.mismatch(one.toArray(), other.toArray());
    ScheduleDivergence found = comparison.result(Long.MAX_VALUE);
    assertThat(found == null ? null : found.at())
        .isEqualTo(
            first < 0
                ? null
                : new ScheduleDivergence.Row(
                    first,
                    first < one.size() ? one.get(first) : null,
                    first < other.size() ? other.get(first) : null));
  }
}
