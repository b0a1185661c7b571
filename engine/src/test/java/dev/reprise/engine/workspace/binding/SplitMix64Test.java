package dev.reprise.engine.workspace.binding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SplitMix64Test {
  /** The JDK's SplittableRandom is an independent implementation of the same algorithm. */
  @Property(seed = "11", tries = 50)
  void isSplitMix64(@ForAll long seed) {
    var reference = new java.util.SplittableRandom(seed);
    SplitMix64 ours = new SplitMix64(seed);
    for (int i = 0; i < 10; i++) {
      assertThat(ours.nextLong()).isEqualTo(reference.nextLong());
    }
  }

  @Test
  void eachNodeAndSeedHasItsOwnNumbers() {
    assertThat(
            List.of(
                SplitMix64.forNode(0, "a").nextLong(),
                SplitMix64.forNode(0, "b").nextLong(),
                SplitMix64.forNode(1, "a").nextLong()))
        .doesNotHaveDuplicates();
  }

  @Property(seed = "12", tries = 200)
  void boundedNumbersStayInRange(
      @ForAll long seed, @ForAll @net.jqwik.api.constraints.Positive int bound) {
    SplitMix64 random = new SplitMix64(seed);
    assertThat(random.nextInt(bound)).isBetween(0, bound - 1);
    assertThat(random.nextDouble()).isGreaterThanOrEqualTo(0).isLessThan(1);
    assertThat(random.nextGaussian()).isFinite();
  }
}
