package dev.reprise.views.plot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.views.timeline.TimeAxis;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SeriesTest {
  @Test
  void keepsASpikeAndANanAmongMillions() {
    Series series = new Series(3_000_000);
    for (int i = 0; i < 3_000_000; i++) {
      series.add(i, i == 1_234_567 ? 9 : i == 2_000_001 ? Double.NaN : 1);
    }
    TimeAxis axis = TimeAxis.fitting(0, 3_000_000, 600);
    List<Column> columns = Column.of(series, axis, 600);
    assertThat(columns).hasSizeLessThan(600);
    assertThat(columns.stream().mapToInt(column -> column.to() - column.from()).sum())
        .isEqualTo(series.size());
    assertThat(columns)
        .filteredOn(column -> column.extent().max() == 9)
        .singleElement()
        .matches(column -> Math.abs(column.x() - axis.xOf(1_234_567)) < 1);
    assertThat(columns)
        .filteredOn(column -> column.extent().specialValues() == Series.NAN)
        .hasSize(1);
  }

  @Property(seed = "5", tries = 200)
  void anExtentIsThatOfAPlainScan(@ForAll long seed) {
    Random random = new Random(seed);
    double[] values = random.doubles(500).toArray();
    Series series = new Series(values.length);
    Arrays.stream(values).forEach(value -> series.add(0, value));
    int from = random.nextInt(500);
    int to = random.nextInt(from, 500) + 1;
    assertThat(series.extent(from, to))
        .isEqualTo(
            new Series.Extent(
                Arrays.stream(values, from, to).min().orElseThrow(),
                Arrays.stream(values, from, to).max().orElseThrow(),
                0));
  }

  @Test
  void tellsApartIntegersThatADoubleCannot() {
    Series baseline = new Series(1);
    Series candidate = new Series(1);
    baseline.add(0, new Value.Scalar(Primitive.UINT64, -2, 0, 8));
    candidate.add(0, new Value.Scalar(Primitive.UINT64, -1, 0, 8));
    assertThat(candidate.text(0)).isEqualTo("18446744073709551615");
    assertThat(Series.difference(baseline, candidate, new int[] {0}, false).value(0)).isEqualTo(1);
    assertThat(candidate.number(0)).hasToString("18446744073709551615");
  }

  @Test
  void aRelativeBandIsItsNarrowestInAColumn() {
    Band band = Band.of(new Rule(ErrorSize.MAX_REL, 0.5, false)).orElseThrow();
    assertThat(band.halfWidth(new Series.Extent(-8, -2, 0))).isEqualTo(1);
    assertThat(band.halfWidth(new Series.Extent(-8, 2, 0))).isZero();
    assertThat(Band.of(new Rule(ErrorSize.RMSE, 0.5, false))).isEmpty();
  }
}
