package dev.reprise.engine.compare.metric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BoxesTest {
  @Property(seed = "71", tries = 300)
  void findsTheBestOfAllPairings(@ForAll long seed) {
    Random random = new Random(seed);
    int count = 1 + random.nextInt(5);
    double[] one = random.ints(4L * count, 1, 9).asDoubleStream().toArray();
    double[] other = random.ints(4L * count, 1, 9).asDoubleStream().toArray();
    assertThat(Boxes.bestLeastIou(one, other)).isEqualTo(bestByTrial(one, other, 0, new BitSet()));
  }

  private static double bestByTrial(double[] one, double[] other, int box, BitSet taken) {
    double best = 4 * box == one.length ? 1 : 0;
    for (int partner = 0; 4 * box < one.length && 4 * partner < other.length; partner++) {
      if (!taken.get(partner)) {
        taken.set(partner);
        best =
            Math.max(
                best,
                Math.min(
                    iouByCounting(one, 4 * box, other, 4 * partner),
                    bestByTrial(one, other, box + 1, taken)));
        taken.clear(partner);
      }
    }
    return best;
  }

  private static double iouByCounting(double[] one, int at, double[] other, int otherAt) {
    int both = 0;
    int either = 0;
    for (int cell = 0; cell < 400; cell++) {
      boolean inOne = covers(one, at, cell % 20, cell / 20);
      boolean inOther = covers(other, otherAt, cell % 20, cell / 20);
      both += inOne && inOther ? 1 : 0;
      either += inOne || inOther ? 1 : 0;
    }
    return (double) both / either;
  }

  private static boolean covers(double[] boxes, int at, int x, int y) {
    return x >= boxes[at]
        && x < boxes[at] + boxes[at + 2]
        && y >= boxes[at + 1]
        && y < boxes[at + 1] + boxes[at + 3];
  }
}
