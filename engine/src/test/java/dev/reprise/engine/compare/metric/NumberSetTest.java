package dev.reprise.engine.compare.metric;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.schema.Primitive;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class NumberSetTest {
  private static final long[] NEAR = {0, 1L << 53, -(1L << 53), Long.MIN_VALUE, Long.MAX_VALUE};

  @Property(seed = "3", tries = 300)
  void agreesWithSetsOfExactDecimals(@ForAll long seed) {
    Random random = new Random(seed);
    List<NumberSet> sets = List.of(new NumberSet(), new NumberSet());
    List<Set<BigDecimal>> exact = List.of(new TreeSet<>(), new TreeSet<>());
    for (int left = random.nextInt(200); left > 0; left--) {
      int side = random.nextInt(30) == 0 ? 1 : 0;
      long number = NEAR[random.nextInt(NEAR.length)] + random.nextInt(3) - 1;
      Primitive type =
          List.of(Primitive.INT64, Primitive.UINT64, Primitive.FLOAT64).get(random.nextInt(3));
      long bits = type.isFloat() ? Double.doubleToLongBits(-(double) number) : number;
      sets.get(side).add(type, bits);
      exact
          .get(side)
          .add(
              type.isFloat()
                  ? new BigDecimal(Bits.toDouble(type, bits))
                  : new BigDecimal(Bits.toInteger(type, bits)));
    }
    assertThat(sets.getFirst().size()).isEqualTo(exact.getFirst().size());
    assertThat(sets.getFirst().containsAll(sets.getLast()))
        .isEqualTo(exact.getFirst().containsAll(exact.getLast()));
  }
}
