package dev.reprise.engine.compare.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.metric.Boxes;
import dev.reprise.engine.meaning.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PartnersTest {
  private final Random random = new Random(4);

  @Test
  void equalKeysPairInOrderAndNoneIsLeftOver() {
    for (int round = 0; round < 300; round++) {
      long[] baseline = random.longs(random.nextInt(12), 0, 5).toArray();
      long[] candidate = random.longs(random.nextInt(12), 0, 5).toArray();
      List<Long> rest = new ArrayList<>(Arrays.stream(candidate).boxed().toList());
      int[] expected = new int[baseline.length];
      for (int i = 0; i < expected.length; i++) {
        expected[i] = rest.indexOf(baseline[i]);
        if (expected[i] >= 0) {
          rest.set(expected[i], -1L);
        }
      }
      assertThat(Partners.byKey(baseline, candidate)).isEqualTo(expected);
    }
  }

  @Test
  void nearestPairsAreCloseAndLeaveNoCloseCoupleUnpaired() {
    for (int round = 0; round < 100; round++) {
      List<Vector> baseline = points(random.nextInt(40));
      List<Vector> candidate = points(random.nextInt(40));
      double within = random.nextDouble(4);

      int[] partners = Partners.byNearest(baseline, candidate, within);

      assertThat(Arrays.stream(partners).filter(partner -> partner >= 0).toArray())
          .doesNotHaveDuplicates();
      for (int i = 0; i < partners.length; i++) {
        Vector point = baseline.get(i);
        if (partners[i] >= 0) {
          assertThat(point.distanceTo(candidate.get(partners[i]))).isLessThanOrEqualTo(within);
        } else {
          assertThat(
                  Partners.unclaimed(partners, candidate.size())
                      .noneMatch(other -> point.distanceTo(candidate.get(other)) <= within))
              .isTrue();
        }
      }
    }
  }

  @Test
  void aCrowdAtOnePlacePairsInOrder() {
    assertThat(
            Partners.byNearest(
                Collections.nCopies(5000, Vector.ZERO),
                Collections.nCopies(5000, new Vector(0.1, 0, 0)),
                1))
        .isEqualTo(IntStream.range(0, 5000).toArray());
  }

  @Test
  void shuffledBoxesFindTheirOwn() {
    for (int round = 0; round < 100; round++) {
      List<Integer> order = new ArrayList<>(IntStream.range(0, 6).boxed().toList());
      Collections.shuffle(order, random);
      double[] baseline =
          order.stream().flatMapToDouble(box -> DoubleStream.of(3.0 * box, 0, 10, 10)).toArray();
      double[] candidate =
          IntStream.range(0, 6)
              .boxed()
              .flatMapToDouble(box -> DoubleStream.of(3.0 * box + random.nextDouble(), 0, 10, 10))
              .toArray();
      assertThat(Boxes.pairing(baseline, candidate).orElse(IntStream.range(0, 6).toArray()))
          .isEqualTo(order.stream().mapToInt(Integer::intValue).toArray());
    }
  }

  private List<Vector> points(int count) {
    return Stream.generate(() -> new Vector(random.nextInt(12) / 2.0, random.nextInt(12) / 2.0, 0))
        .limit(count)
        .toList();
  }
}
