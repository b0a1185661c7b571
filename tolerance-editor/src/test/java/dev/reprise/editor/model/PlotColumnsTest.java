package dev.reprise.editor.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.check.cached.ErrorSeries;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.Rule;
import org.junit.jupiter.api.Test;

class PlotColumnsTest {
  @Test
  void aClickFindsTheWorstFrameNearIt() {
    ErrorSeries series =
        new ErrorSeries(
            new Rule(ErrorSize.MAX_ABS, 1, false),
            new long[] {3, 4, 5, 9},
            new long[] {100, 110, 120, 200},
            new double[] {1, 7, 2, 8});
    assertThat(PlotColumns.worstFrame(series, 0, 0.3)).hasValue(4);
    assertThat(PlotColumns.worstFrame(series, 0, 1)).hasValue(9);
    assertThat(PlotColumns.worstFrame(series, 0.5, 0.6)).isEmpty();
  }
}
