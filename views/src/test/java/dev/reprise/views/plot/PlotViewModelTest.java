package dev.reprise.views.plot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.FrameMarks;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.container.Recording;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.JsonTopics;
import dev.reprise.views.model.Runs;
import dev.reprise.views.timeline.TimelineViewModel;
import dev.reprise.views.tree.Poses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PlotViewModelTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Inspection inspection = new Inspection();
  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private final ObjectProperty<Tolerances> tolerances = new SimpleObjectProperty<>(Tolerances.NONE);
  private final FrameViewModel frames = new FrameViewModel(inspection, tasks::add, Runnable::run);
  private final TimelineViewModel timeline = new TimelineViewModel(inspection);
  private final PlotViewModel model =
      new PlotViewModel(inspection, timeline, tolerances, tasks::add, Runnable::run);

  @BeforeEach
  void open() throws IOException {
    inspection.showBaseline(
        runs.of(
            writer -> {
              Poses.topic(writer, "/a", 1, 2, 3, 4);
              Poses.topic(writer, "/b", 1);
            }));
    Poses.drain(tasks);
  }

  @Test
  void pairsFramesAsTheVerdictDidAlsoInCsv() throws IOException {
    compare(new FrameMarks(Runs.bits(2), Runs.bits(1), Runs.bits(2)), 1, 3.5, 99, 4);
    Chart chart = plot("speed");
    assertThat(texts(chart.lines().getFirst().curves().difference()))
        .containsExactly("0", "absent", "0.5", "0");
    assertThat(csv(chart))
        .isEqualTo(
            """
            topic,baseline_time_s,baseline_frame,candidate_time_s,candidate_frame,speed baseline,speed candidate,speed difference
            /a,0.00000001,0,0.00000001,0,1,1,0
            /a,0.00000002,1,,,2,,
            /a,0.00000003,2,0.00000002,1,3,3.5,0.5
            /a,,,0.00000003,2,,99,
            /a,0.00000004,3,0.00000004,3,4,4,0
            """);
  }

  @Test
  void aClickSelectsTheFrameAndStaysOnTheField() throws IOException {
    compare(new FrameMarks(Runs.bits(2), Runs.bits(), Runs.bits()), 1, 2, 9, 4);
    Chart chart = plot("points[0].x");
    model.cursor().select(chart, new Sample(chart.lines().getFirst(), Side.CANDIDATE, 2));
    assertThat(charts()).containsExactly(chart);
    assertThat(inspection.selection().event().side()).isEqualTo(Side.BASELINE);
    assertThat(frames.location().path()).isEqualTo("points[0].x");
    assertThat(new Readout(model, chart).summary())
        .isEqualTo("frame 2 · baseline 7 · candidate 7 · difference 0");
  }

  @Test
  void aClickBesideAPeakOfOneFrameAmongThousandsMeansThePeak() throws IOException {
    double[] speeds = new Random(1).doubles(20_000).toArray();
    speeds[12_345] = 50;
    speeds[3_000] = -9;
    inspection.showBaseline(runs.of(writer -> Poses.topic(writer, "/a", speeds)));
    StripsDrawing drawing = new StripsDrawing(model, plot("speed"), 400, 200);
    double x = drawing.values().axis().xOf(123_460);
    assertThat(drawing.at(x + 4, 100).orElseThrow().index()).isEqualTo(12_345);
    assertThat(drawing.at(x + 40, 100).orElseThrow().index()).isGreaterThan(14_000);
    assertThat(drawing.values().greatest(value -> -value).orElseThrow().index()).isEqualTo(3_000);
  }

  @Test
  void showsAQuaternionAsAnglesThatDifferTheShortWayRound() throws IOException {
    inspection.showBaseline(rotated(0.3, -0.5, 3.1));
    inspection.showCandidate(Candidate.of(rotated(0.3, -0.5, -3.1)));
    inspection.showVerdict(Runs.verdict(Runs.diverged("/a", 1, 0)));
    Chart chart = plot("q");
    assertThat(chart.lines())
        .extracting(new Readout(model, chart)::of)
        .last()
        .isEqualTo("yaw (rad)  3.1 → -3.1");
    assertThat(chart.lines())
        .extracting(line -> line.curves().baseline().roundedText(0))
        .containsExactly("0.3", "-0.5", "3.1");
    assertThat(chart.lines().getLast().curves().difference().value(0))
        .isCloseTo(Math.TAU - 6.2, within(1e-9));
    assertThat(model.rule(chart)).isEmpty();
  }

  @Test
  void plotsAnArrayOverItsIndexInTheSelectedFrame() throws IOException {
    inspection.showBaseline(json("{'r':[5,6,7]}", "{'r':[8,9]}"));
    Chart chart = plot("r");
    assertThat(csv(chart)).isEqualTo("topic,index,r[]\n/a,0,5\n/a,1,6\n/a,2,7\n");
    model.cursor().select(chart, new Sample(chart.lines().getFirst(), Side.BASELINE, 1));
    Poses.drain(tasks);
    inspection.selection().stepBy(1);
    assertThat(charts()).containsExactly(chart);
    assertThat(frames.location().path()).isEqualTo("r[1]");
    assertThat(new Readout(model, chart).summary()).isEqualTo("frame 1 · [1] · value 9");
  }

  @Test
  void plotsAnElementOverTimeOrAcrossItsArray() throws IOException {
    inspection.showBaseline(json("{'p':[{'x':1},{'x':2}]}", "{'p':[{'x':3}]}"));
    Chart chart = plot("p[0].x");
    assertThat(texts(chart.lines().getFirst().curves().baseline())).containsExactly("1", "3");
    chart.toggleOverIndex();
    Poses.drain(tasks);
    assertThat(texts(chart.lines().getFirst().curves().baseline())).containsExactly("1", "2");
  }

  @Test
  void drawsCoordinatesAgainstEachOtherToOneScale() throws IOException {
    inspection.showBaseline(
        json("{'p':{'x':0,'y':0}}", "{'p':{'x':10,'y':0}}", "{'p':{'x':10,'y':1}}"));
    Chart chart = plot("p");
    chart.toggleXy();
    XyDrawing drawing = new XyDrawing(model, chart, 218, 216);
    // Ten across take 200 pixels, so the three corners are (9, 110), (209, 110) and (209, 90).
    assertThat(drawing.at(130, 9).orElseThrow().index()).isEqualTo(2);
    assertThat(drawing.at(50, 190).orElseThrow().index()).isZero();
    assertThat(drawing.at(110, 200).orElseThrow().index()).isEqualTo(1);
    timeline.zoom(4, 0);
    assertThat(drawing.isFor(218, 216)).isFalse();
  }

  @Test
  void joinsFieldsOfTwoTopicsAndSplitsThemAgain() {
    model.pin("/b", "speed");
    model.joinAbove(plot("speed"));
    Chart both = charts().getFirst();
    assertThat(charts()).hasSize(1);
    assertThat(both.lines()).extracting(both::nameOf).containsExactly("/b speed", "/a speed");
    assertThat(csv(both)).startsWith("topic,time_s,frame,/b speed,/a speed\n/b,0.00000001,0,1,\n");
    model.split(both);
    assertThat(charts()).extracting(Chart::title).containsExactly("/b · speed", "/a · speed");
  }

  @Test
  void aFieldsNameStaysTextInASpreadsheet() throws IOException {
    inspection.showBaseline(json("{'m':{'=cmd()':-0.1}}"));
    model.pin("/a", "m");
    assertThat(csv(charts().getFirst())).isEqualTo("topic,time_s,frame,m.=cmd()\n/a,0,0,-0.1\n");
    inspection.showBaseline(json("{'=cmd()':-0.1}"));
    assertThat(csv(plot("=cmd()"))).startsWith("topic,time_s,frame,'=cmd()\n");
  }

  @Test
  void neverSavesOverARecording() throws IOException {
    Path recording = inspection.baseline().recording().path();
    long size = Files.size(recording);
    List<String> told = new ArrayList<>();
    model.save(recording, () -> new byte[1], told::add);
    Poses.drain(tasks);
    assertThat(told).singleElement().asString().contains("never overwritten");
    assertThat(recording).hasSize(size);
  }

  @Test
  void keepsPinsUntilAnotherRecordingOpensAndReadsAFieldOnce() throws IOException {
    model.pin("/b", "speed");
    Series first = plot("speed").lines().getFirst().curves().baseline();
    assertThat(plot("name").remark()).startsWith("This holds no number");
    assertThat(plot("speed").lines().getFirst().curves().baseline()).isSameAs(first);
    assertThat(charts()).extracting(Chart::title).containsExactly("/b · speed", "/a · speed");
    inspection.showBaseline(json("{}"));
    assertThat(charts()).isEmpty();
  }

  @Test
  void givesUpWhenTheRecordingIsClosed() {
    frames.selectField("speed");
    Chart chart = model.charts().getFirst();
    Recording closing = inspection.baseline().recording();
    inspection.showBaseline(null);
    closing.close();
    assertThat(charts()).isEmpty();
    assertThat(chart.lines()).isEmpty();
    assertThat(chart.remark()).isEmpty();
  }

  @Test
  void readsNothingWhileHidden() {
    model.shownProperty().set(false);
    assertThat(plot("speed").lines()).isEmpty();
    model.shownProperty().set(true);
    assertThat(charts().getFirst().lines().getFirst().curves().baseline().size()).isEqualTo(4);
  }

  @Test
  void findsTheRuleOfAnElement() {
    IndexedRecording run = inspection.baseline();
    tolerances.set(
        ToleranceFile.parse(
                "topics: {/a: {fields: {points.x: {kind: max_abs, threshold: 0.5}}}}",
                "t.yaml",
                TopicType.ofRecording(run.recording(), run.decoders()))
            .requireValid());
    assertThat(model.rule(plot("points[0].x")).map(Rule::describe)).contains("max_abs 0.5");
    assertThat(model.rule(plot("points")).map(Rule::describe)).contains("max_abs 0.5");
  }

  private IndexedRecording rotated(double roll, double pitch, double yaw) throws IOException {
    Quaternion q =
        Quaternion.ofYaw(yaw)
            .times(new Quaternion(0, Math.sin(pitch / 2), 0, Math.cos(pitch / 2)))
            .times(new Quaternion(Math.sin(roll / 2), 0, 0, Math.cos(roll / 2)));
    return json("{'q':{'x':%s,'y':%s,'z':%s,'w':%s}}".formatted(q.x(), q.y(), q.z(), q.w()));
  }

  private IndexedRecording json(String... messages) throws IOException {
    return runs.of(writer -> JsonTopics.topic(writer, "/a", "test", messages));
  }

  private void compare(FrameMarks marks, double... speeds) throws IOException {
    inspection.showCandidate(Candidate.of(runs.of(writer -> Poses.topic(writer, "/a", speeds))));
    inspection.showVerdict(Runs.verdict(Runs.result("/a", 4, Long.MAX_VALUE, marks)));
  }

  private Chart plot(String path) {
    Poses.drain(tasks);
    frames.selectField(path);
    return charts().getLast();
  }

  private List<Chart> charts() {
    Poses.drain(tasks);
    return model.charts();
  }

  private String csv(Chart chart) {
    return new String(ChartCsv.of(chart, model.originNs()).bytes(), UTF_8);
  }

  private static Stream<String> texts(Series series) {
    return IntStream.range(0, series.size()).mapToObj(series::text);
  }
}
