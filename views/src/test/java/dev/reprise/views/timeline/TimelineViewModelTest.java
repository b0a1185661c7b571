package dev.reprise.views.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.Events;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Runs;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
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
    assertThat(inspection.selection().event().index()).isEqualTo(31_337);
  }

  @Test
  void scrollsToTheSelectedOfAThousandLanes() throws IOException {
    inspection.showBaseline(
        runs.of(writer -> IntStream.range(0, 1000).forEach(i -> Runs.topic(writer, "/t" + i, 5))));
    inspection.selection().select(new EventRef(inspection.lanes().get(700), Side.BASELINE, 0));
    assertThat(model.visibleRows()).hasSize(13);
    assertThat(model.visibleRows().getLast().lane()).isSameAs(inspection.lanes().get(700));
  }

  @Property(seed = "9", tries = 200)
  void sortsUnevenEventsIntoColumns(@ForAll List<@LongRange(min = 0, max = 5000) Long> times) {
    List<Long> sorted = times.stream().sorted().toList();
    TimeAxis axis = TimeAxis.fitting(1000, 4000, 97);
    assertThat(Columns.edges(Events.of(sorted.size(), sorted::get), axis, 97))
        .containsExactly(
            IntStream.rangeClosed(0, 97)
                .map(x -> (int) times.stream().filter(time -> time < axis.timeAt(x)).count())
                .toArray());
  }

  @Test
  void namesAGapAndTheRecordersLoss() throws IOException {
    inspection.showBaseline(
        runs.of(
            writer -> {
              Runs.topic(
                  writer,
                  "/a",
                  LongStream.of(0, 1, 2, 62, 63)
                      .map(second -> EPOCH_NS + second * SECOND_NS)
                      .toArray());
              writer.attach(
                  Reserved.HEALTH,
                  "application/json",
                  0,
                  "{\"topics\":{\"/a\":{\"frames_lost\":59}}}".getBytes(UTF_8));
            }));
    Captions captions = new Captions(inspection, model);
    assertThat(captions.at(500, 10))
        .isEqualTo("Gap of 60 s after frame 2\nFrames usually come within 1 s");
    assertThat(captions.at(-5, 10)).contains("5 frames, 1 gap", "59 lost by the recorder");
    assertThat(captions.clock()).isEqualTo("Log time, from the start");
  }

  @Test
  void playsWithTheSelectionFollowingAndStopsAtTheEnd() throws IOException {
    inspection.showBaseline(
        runs.of(writer -> Runs.topic(writer, "/a", 0, EPOCH_NS, EPOCH_NS + 100, EPOCH_NS + 200)));
    model.playhead().togglePlay();
    model.playhead().advance(150);
    assertThat(model.playhead().timeNs()).isEqualTo(EPOCH_NS + 150);
    assertThat(inspection.selection().event().index()).isEqualTo(2);
    inspection.showVerdict(Runs.verdict(Runs.diverged("/a", 4, 1)));
    model.playhead().advance(500);
    assertThat(inspection.selection().event().index()).isEqualTo(3);
    assertThat(model.playhead().isPlaying()).isFalse();
  }

  @Test
  void goesToAFrameOrATimeOrSaysWhyNot() throws IOException {
    inspection.showBaseline(
        runs.of(
            writer ->
                Runs.topic(
                    writer,
                    "/a",
                    LongStream.range(0, 100)
                        .map(second -> EPOCH_NS + second * SECOND_NS)
                        .toArray())));
    GoTo goTo = new GoTo(inspection, model);
    Map.of("#99", 99, " 12.5 S", 12, "3000ms", 3, "1700000042s", 42)
        .forEach(
            (text, index) -> {
              assertThat(goTo.go(text)).isEmpty();
              assertThat(inspection.selection().event().index()).isEqualTo(index);
            });
    assertThat(goTo.go("#100")).contains("This lane has #0 to #99");
    assertThat(goTo.go("9999999999999999999s")).contains("The run ends at 99 s");
    assertThat(goTo.go("step 1")).contains("This recording has no scheduler steps");
    assertThat(goTo.go("12").orElseThrow()).startsWith("Type #99");
  }

  @Test
  void groupsNodesStepsByTheSchedulerAndLinksAFire() throws IOException {
    inspection.showBaseline(runs.of(writer -> Runs.pipeline(writer, -1)));
    assertThat(model.visibleRows())
        .extracting(Rows.Row::title)
        .containsExactly(
            "Topics",
            "/brake/out",
            "/lidar/out",
            "Nodes · level 0",
            "lidar",
            "Nodes · level 1",
            "brake");
    inspection.selection().select(new EventRef(inspection.lanes().getLast(), Side.BASELINE, 3));
    model.playhead().step(1);
    assertThat(new Captions(inspection, model).describe(inspection.selection().event()))
        .isEqualTo(
            "brake\nfire 4 · 0.05 s · step 4 · took 3 ms\nread /lidar/out #4\nwrote /brake/out #4");
  }

  @Test
  void findsTheFiresAtWhichSchedulesPart() throws IOException {
    inspection.showBaseline(runs.of(writer -> Runs.pipeline(writer, -1)));
    inspection.showCandidate(Candidate.of(runs.of(writer -> Runs.pipeline(writer, 7))));
    inspection.showVerdict(Runs.brakeSkipped(7));
    assertThat(ScheduleDivergenceMark.of(inspection).orElseThrow().fires())
        .extracting(fire -> fire.side() + " " + fire.lane().name() + " " + fire.index())
        .containsExactly("BASELINE brake 7", "CANDIDATE lidar 8");
  }

  @Test
  void aRerunKeepsZoomScrollAndSelection() throws IOException {
    Consumer<McapWriter> content =
        writer -> IntStream.range(0, 50).forEach(i -> Runs.topic(writer, "/t" + i, 10, 20, 30));
    inspection.showBaseline(runs.of(content));
    inspection.selection().stepBy(1);
    model.zoom(8);
    model.pan(5000);
    model.scrollTo(400);
    TimeAxis axis = model.axis();
    inspection.showProvisional(Map.of("/t0", Runs.bits(2)));
    inspection.showCandidate(Candidate.of(runs.of(content)));
    inspection.showVerdict(Runs.verdict(Runs.diverged("/t7", 3, 2)));
    assertThat(model.axis()).isEqualTo(axis);
    assertThat(model.scrollPixelsProperty().get()).isEqualTo(400);
    assertThat(inspection.selection().event().index()).isEqualTo(1);
  }
}
