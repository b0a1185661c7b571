package dev.reprise.views.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FrameMarks;
import dev.reprise.engine.compare.verdict.RuleResult;
import dev.reprise.engine.compare.verdict.TopicFields;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class InspectionTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Inspection inspection = new Inspection();

  @BeforeEach
  void openTwoRuns() throws IOException {
    Consumer<McapWriter> content =
        writer -> {
          Runs.topic(writer, "/a", 10, 20, 30, 40, 50, 60);
          Runs.topic(writer, "/b", 10, 20, 30, 40, 50, 60);
          int trace = writer.addChannel(Reserved.TRACE, "raw", null, Map.of());
          for (int step = 0; step < 6; step++) {
            writer.write(
                trace,
                0,
                0,
                0,
                MemorySegment.ofArray(
                    new TraceRecord.Boundary(step, 10L * (step + 1), 0).encode()));
          }
        };
    inspection.showBaseline(runs.of(content));
    inspection.showCandidate(Candidate.of(runs.of(content)));
  }

  @Test
  void takesMarksAndPartnersFromTheVerdict() {
    inspection.showVerdict(
        Runs.verdict(
            Runs.result(
                "/b", 6, 4, new FrameMarks(Runs.bits(1, 3, 4), Runs.bits(2), Runs.bits(5)))));
    TopicLane lane = (TopicLane) inspection.lanes().getFirst();
    assertThat(lane.name()).isEqualTo("/b");
    assertThat(IntStream.range(0, 6).mapToObj(i -> lane.markIn(Side.BASELINE, i, i + 1)))
        .containsExactly(null, Mark.CAUSE, Mark.MISSING, Mark.CAUSE, Mark.DOWNSTREAM, null);
    assertThat(lane.markIn(Side.CANDIDATE, 5, 6)).isEqualTo(Mark.EXTRA);
    assertThat(IntStream.range(0, 6).map(i -> lane.partner(Side.BASELINE, i)))
        .containsExactly(0, 1, -1, 2, 3, 4);
  }

  @Test
  void walksStretchesThenTopicsBothWays() {
    inspection.showVerdict(
        Runs.verdict(Runs.diverged("/b", 6, 1, 2, 4), Runs.diverged("/a", 6, 3)));
    inspection.selectFirstDivergence();
    assertThat(selected()).isEqualTo("/b 1");
    assertThat(threeTimes(new DivergenceWalk(inspection)::selectNext))
        .containsExactly("/b 4", "/a 3", "/b 1");
    assertThat(threeTimes(new DivergenceWalk(inspection)::selectPrevious))
        .containsExactly("/a 3", "/b 4", "/b 1");
  }

  @Test
  void keepsTheSelectionWhenOnlyTheVerdictChanges() {
    inspection.showVerdict(Runs.verdict(Runs.diverged("/b", 6, 2)));
    inspection.selectFirstDivergence();
    inspection.showVerdict(Runs.verdict(Runs.diverged("/a", 6, 5)));
    assertThat(selected()).isEqualTo("/b 2");
    assertThat(inspection.selection().event().lane().markIn(Side.BASELINE, 0, 6)).isNull();
    assertThat(inspection.findings()).extracting(Finding::title).containsExactly("/a");
  }

  @Test
  void putsARenamedShiftedTopicInTheBaselinesLane() throws IOException {
    inspection.showCandidate(
        new Candidate(
            runs.of(writer -> Runs.topic(writer, "/new", 1010)), -1000, Map.of("/new", "/a")));
    assertThat(inspection.lanes()).extracting(Lane::name).containsExactly("/a", "/b");
    assertThat(inspection.lanes().getFirst().events(Side.CANDIDATE).timeNs(0)).isEqualTo(10);
  }

  @Test
  void letsGoOfAFrameWhoseRunIsDropped() {
    inspection.selection().select(new EventRef(inspection.lanes().getFirst(), Side.CANDIDATE, 2));
    inspection.showCandidate(null);
    assertThat(inspection.selection().event()).isNull();
  }

  @Test
  void bringsBackACandidateSelectionWithTheNextRun() {
    Candidate candidate = inspection.candidate();
    inspection.selection().select(new EventRef(inspection.lanes().getFirst(), Side.CANDIDATE, 2));
    inspection.showCandidate(null);
    inspection.showCandidate(candidate);
    assertThat(selected()).isEqualTo("/a 2");
  }

  @Test
  void listsWhatDiffersSoFarUntilThereIsAVerdict() {
    EventRef event = inspection.selection().event();
    inspection.showProvisional(Map.of("/a", Runs.bits(4), "/b", Runs.bits(2, 3)));
    assertThat(inspection.findings())
        .extracting(finding -> finding.title() + " " + finding.where())
        .containsExactly("/b differs so far · from frame 2", "/a differs so far · from frame 4");
    assertThat(inspection.selection().event()).isSameAs(event);
    assertThat(event.lane().markIn(Side.BASELINE, 4, 5)).isEqualTo(Mark.CAUSE);
    inspection.showVerdict(Runs.verdict());
    inspection.showProvisional(Map.of("/a", Runs.bits(1)));
    assertThat(inspection.findings()).isEmpty();
    assertThat(inspection.lanes()).extracting(Lane::mark).containsOnlyNulls();
  }

  @Test
  void namesACauseOnlyWhereTheRoleIsKnown() {
    TopicResult topic = Runs.diverged("/a", 6, 2);
    inspection.showVerdict(
        Runs.verdict(
            new TopicResult(
                "/a",
                6,
                6,
                topic.violations(),
                topic.first().withUnknownRole(false),
                List.of(),
                Long.MAX_VALUE,
                topic.marks(),
                topic.fields(),
                List.of(),
                false)));
    assertThat(inspection.findings().getFirst().where()).isEqualTo("0.00000003 s · frame 2");
    inspection.showVerdict(Runs.brakeSkipped(1, Runs.diverged("/a", 6, 2)));
    assertThat(inspection.findings().getLast().where()).isEqualTo("cause · 0.00000003 s · frame 2");
  }

  @Test
  void pointsAToleranceFindingAtItsWorstFrame() {
    RuleResult rule =
        new RuleResult("x", new Rule(ErrorSize.MAX_ABS, 1, false), 2, 4, 0, 1, false, null, "");
    Violation exceeded = Violation.ToleranceExceeded.of(rule);
    FrameMarks marks =
        new FrameMarks(
            Runs.bits(), Runs.bits(4), Runs.bits(), Runs.bits(), Runs.bits(0), Runs.bits(0), null);
    inspection.showVerdict(
        Runs.verdict(
            new TopicResult(
                "/a",
                6,
                6,
                List.of(exceeded),
                null,
                List.of(),
                Long.MAX_VALUE,
                marks,
                new TopicFields(List.of(), List.of(), List.of(), 0, ""),
                List.of(rule),
                false)));
    Lane lane = inspection.lanes().getFirst();
    assertThat(inspection.findings())
        .containsExactly(
            new Finding(
                "/a",
                Mark.CAUSE,
                "0.00000005 s · frame 4",
                "x fails max_abs 1 with 2",
                List.of("Fails in 0 of 5 frames, differs and passes in 1", "First at frame 4"),
                new EventRef(lane, Side.BASELINE, 4),
                "",
                new Worst(4, "x", "x max_abs 2 (bound 1) at 0.00000005 s"),
                NodeChanges.NONE));
    assertThat(lane.markIn(Side.BASELINE, 0, 6)).isEqualTo(Mark.TOLERATED);
    assertThat(lane.markIn(Side.BASELINE, 0, 4)).isEqualTo(Mark.LEFT_OUT);
  }

  @Property(seed = "3", tries = 300)
  void findsMarksInAnyRange(
      @ForAll @Size(max = 4) Set<@IntRange(max = 200) Integer> marked,
      @ForAll @IntRange(max = 260) int from,
      @ForAll @IntRange(max = 260) int to) {
    MarkCounts counts = new MarkCounts(Runs.bits(marked.stream().mapToInt(i -> i).toArray()));
    assertThat(counts.anyIn(from, to))
        .isEqualTo(marked.stream().anyMatch(i -> i >= from && i < to));
  }

  private List<String> threeTimes(Runnable action) {
    List<String> visited = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      action.run();
      visited.add(selected());
    }
    return visited;
  }

  private String selected() {
    return inspection.selection().event().lane().name()
        + " "
        + inspection.selection().event().index();
  }
}
