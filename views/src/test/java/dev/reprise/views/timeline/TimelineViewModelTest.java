package dev.reprise.views.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.engine.index.Events;
import dev.reprise.engine.pair.Side;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Pick;
import dev.reprise.views.model.Runs;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TimelineViewModelTest {
  private static final long EPOCH_NS = 1_700_000_000_000_000_000L;
  private static final long SECOND_NS = 1_000_000_000;

  @RegisterExtension final Runs runs = new Runs();
  private final Inspection inspection = new Inspection();
  private final TimelineViewModel model = new TimelineViewModel(inspection);

  @Test
  void fitsTheRealRunAndKeepsFramesStampedZero() throws IOException {
    inspection.showBaseline(runs.of(writer -> Runs.topic(writer, "/a", 0, EPOCH_NS, EPOCH_NS + 1)));
    assertThat(inspection.lanes().getFirst().events(Side.BASELINE).size()).isEqualTo(3);
    assertThat(model.axis().xOf(EPOCH_NS)).isBetween(0.0, 20.0);
    assertThat(model.axis().xOf(EPOCH_NS + 1)).isBetween(100.0, 1000.0);
  }

  @Test
  void leavesARecordersGapEmpty() {
    long[] seconds = {0, 1, 2, 62, 63};
    TimeAxis axis = TimeAxis.fitting(0, 63 * SECOND_NS, 1000);
    int[] edges = Columns.edges(Events.of(5, i -> seconds[i] * SECOND_NS), axis, 1000);
    assertThat(new int[] {edges[0], edges[50], edges[960], edges[1000]})
        .containsExactly(0, 3, 3, 5);
  }

  @Test
  void readsFewOfTwentyMillionEvents() {
    AtomicInteger reads = new AtomicInteger();
    Events events =
        Events.of(
            20_000_000,
            i -> {
              reads.incrementAndGet();
              return EPOCH_NS + i * 1000L;
            });
    int[] edges =
        Columns.edges(events, TimeAxis.fitting(EPOCH_NS, EPOCH_NS + 20 * SECOND_NS, 1000), 1000);
    assertThat(edges[1000] - edges[0]).isEqualTo(20_000_000);
    assertThat(reads.get()).isLessThan(20_000);
  }

  @Test
  void zoomsFromHoursToNanosecondsAroundTheSelection() throws IOException {
    long selectedNs = EPOCH_NS + 7_000 * SECOND_NS + 1;
    inspection.showBaseline(
        runs.of(
            writer ->
                Runs.topic(writer, "/a", EPOCH_NS, selectedNs, EPOCH_NS + 36_000 * SECOND_NS)));
    inspection.selection().stepBy(1);
    double x = model.axis().xOf(selectedNs);
    IntStream.range(0, 60).forEach(_ -> model.zoom(2));
    assertThat(model.axis().xOf(selectedNs)).isCloseTo(x, within(0.01));
    assertThat(model.axis().xOf(selectedNs + 1) - x).isCloseTo(100, within(0.01));
    assertThat(Ruler.ticks(model.axis(), model.originNs(), 1000))
        .extracting(Ruler.Tick::label)
        .contains("7000.000000002 s")
        .doesNotHaveDuplicates();
  }

  @Property(seed = "5", tries = 300)
  void staysOrderedAtAnyScale(
      @ForAll @LongRange(min = 0) long startNs,
      @ForAll @IntRange(min = -70, max = 70) int doublings) {
    TimeAxis axis = new TimeAxis(startNs, 0, 1000).zoomed(Math.pow(2, doublings), 400);
    assertThat(IntStream.range(0, 1000).mapToLong(axis::timeAt).toArray()).isSorted();
    assertThat(Ruler.ticks(axis, startNs, 1000)).hasSizeLessThan(20);
  }

  @Test
  void aClickFindsTheOneDivergingFrameInACrowdedColumn() throws IOException {
    inspection.showBaseline(
        runs.of(writer -> Runs.topic(writer, "/a", LongStream.range(0, 50_000).toArray())));
    inspection.showVerdict(Runs.verdict(Runs.diverged("/a", 50_000, 31_337)));
    model.click(model.axis().xOf(31_337) + 3, 10);
    assertThat(inspection.selection().pick().index()).isEqualTo(31_337);
  }

  @Test
  void scrollsToTheSelectedOfAThousandLanes() throws IOException {
    inspection.showBaseline(
        runs.of(writer -> IntStream.range(0, 1000).forEach(i -> Runs.topic(writer, "/t" + i, 5))));
    inspection.selection().select(new Pick(inspection.lanes().get(700), Side.BASELINE, 0));
    assertThat(model.firstVisibleLane()).isEqualTo(691);
    assertThat(model.endOfVisibleLanes()).isEqualTo(701);
  }
}
