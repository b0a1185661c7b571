package dev.reprise.views.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Runs;
import java.io.IOException;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ColumnsTest {
  @RegisterExtension final Runs runs = new Runs();

  @Test
  void estimatedEdgesKeepAGapAndASingleMarkInTheirColumns() throws IOException {
    Random random = new Random(1);
    long[] timesNs =
        LongStream.range(0, 4000)
            .map(i -> 1000 + 100 * i + random.nextInt(90) + (i > 2500 ? 7000 : 0))
            .toArray();
    Inspection inspection = new Inspection();
    inspection.showBaseline(runs.of(writer -> Runs.topic(writer, "/a", timesNs)));
    inspection.showVerdict(Runs.verdict(Runs.diverged("/a", 4000, 1234)));
    Lane lane = inspection.lanes().getFirst();
    TimeAxis axis = TimeAxis.fitting(0, 420_000, 400);
    int[] exact = Columns.edges(lane.events(Side.BASELINE), axis, 400);
    int[] drawn = Columns.forDrawing(lane, Side.BASELINE, axis, 400);
    assertThat(drawn).isSorted().isNotEqualTo(exact);
    for (int x = 0; x < 400; x++) {
      assertThat(drawn[x] == drawn[x + 1]).isEqualTo(exact[x] == exact[x + 1]);
      assertThat(lane.markIn(Side.BASELINE, drawn[x], drawn[x + 1]))
          .isEqualTo(lane.markIn(Side.BASELINE, exact[x], exact[x + 1]));
    }
  }
}
