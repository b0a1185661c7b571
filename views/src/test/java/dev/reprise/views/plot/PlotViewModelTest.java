package dev.reprise.views.plot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.FrameMarks;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.container.Recording;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Runs;
import dev.reprise.views.tree.Poses;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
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
  private final PlotViewModel model =
      new PlotViewModel(inspection, tolerances, tasks::add, Runnable::run);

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
  void pairsFramesAsTheVerdictDid() throws IOException {
    compare(new FrameMarks(Runs.bits(2), Runs.bits(1), Runs.bits(2)), 1, 3.5, 99, 4);
    Series difference = plot("speed").curvesProperty().get().difference();
    assertThat(IntStream.range(0, 4).mapToObj(difference::text))
        .containsExactly("0", "absent", "0.5", "0");
  }

  @Test
  void aClickSelectsTheFrameAndStaysOnTheField() throws IOException {
    compare(new FrameMarks(Runs.bits(2), Runs.bits(), Runs.bits()), 1, 2, 9, 4);
    Track track = plot("points[0].x");
    model.select(track.field(), 31);
    assertThat(tracks()).containsExactly(track);
    assertThat(frames.location().path()).isEqualTo("points[0].x");
    assertThat(model.readout(track)).isEqualTo("frame 2 · baseline 7 · candidate 7 · difference 0");
  }

  @Test
  void keepsPinsAndReadsAFieldOnce() {
    model.pin("/b", "speed");
    Series first = plot("speed").curvesProperty().get().baseline();
    assertThat(plot("points").remarkProperty().get()).startsWith("This is an array");
    assertThat(plot("speed").curvesProperty().get().baseline()).isSameAs(first);
    model.unpin("/b", "speed");
    assertThat(tracks()).extracting(Track::field).containsExactly(new Field("/a", "speed"));
  }

  @Test
  void givesUpWhenTheRecordingIsClosed() {
    frames.selectField("speed");
    Track track = model.rowsProperty().get().getFirst().track();
    Recording closing = inspection.baseline().recording();
    inspection.showBaseline(null);
    closing.close();
    assertThat(tracks()).isEmpty();
    assertThat(track.curvesProperty().get()).isEqualTo(Curves.NONE);
    assertThat(track.remarkProperty().get()).isEmpty();
  }

  @Test
  void readsNothingWhileHidden() {
    model.shownProperty().set(false);
    assertThat(plot("speed").curvesProperty().get()).isEqualTo(Curves.NONE);
    model.shownProperty().set(true);
    assertThat(tracks().getFirst().curvesProperty().get().baseline().size()).isEqualTo(4);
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
    assertThat(model.rule(new Field("/a", "points[0].x")).describe()).isEqualTo("max_abs 0.5");
  }

  private void compare(FrameMarks marks, double... speeds) throws IOException {
    inspection.showCandidate(Candidate.of(runs.of(writer -> Poses.topic(writer, "/a", speeds))));
    inspection.showVerdict(Runs.verdict(Runs.result("/a", 4, Long.MAX_VALUE, marks)));
    Poses.drain(tasks);
  }

  private Track plot(String path) {
    frames.selectField(path);
    return tracks().getLast();
  }

  private List<Track> tracks() {
    Poses.drain(tasks);
    return model.rowsProperty().get().stream().map(PlotViewModel.Row::track).toList();
  }
}
