package dev.reprise.views.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.FrameLocation;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.Runs;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OutlineViewModelTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Inspection inspection = new Inspection();
  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private final FrameViewModel frames = new FrameViewModel(inspection, tasks::add, Runnable::run);
  private final OutlineViewModel model =
      new OutlineViewModel(inspection, tasks::add, Runnable::run);

  @Test
  void findsAFieldOfOneTopicAmongAThousand() throws IOException {
    inspection.showBaseline(
        runs.of(
            writer ->
                IntStream.range(0, 1000)
                    .forEach(i -> Poses.topic(writer, "/robot" + i + "/path", 1))));
    assertThat(search("ROBOT417 pntx").getFirst().fullName()).isEqualTo("/robot417/path points.x");
    assertThat(search("robot417").getFirst().description())
        .isEqualTo("/robot417/path, test/msg/Path, 1 frame");
    assertThat(search("speed")).hasSize(Outline.MAX_MATCHES);
    assertThat(search("zebra")).isEmpty();
    assertThat(model.remarkProperty().get()).isEqualTo("No name matches.");
  }

  @Test
  void choosesTheNearestFrameAndKeepsTheFieldOverTheFirstDifference() throws IOException {
    inspection.showBaseline(
        runs.of(
            writer -> {
              Runs.topic(writer, "/a", 19);
              Poses.topic(writer, "/b", 1, 2, 3);
            }));
    inspection.showCandidate(Candidate.of(runs.of(writer -> Poses.topic(writer, "/b", 1, 5, 3))));
    inspection.showVerdict(Runs.verdict(Runs.diverged("/b", 3, 1)));
    assertThat(search("/b").getFirst().mark()).isEqualTo(Mark.CAUSE);

    model.choose(search("points.x").getFirst());
    Poses.drain(tasks);
    assertThat(inspection.selection().event().timeNs()).isEqualTo(20);
    assertThat(frames.pair().firstDifference().path()).isEqualTo("speed");
    assertThat(frames.location()).isEqualTo(new FrameLocation("points[0].x", Side.BASELINE, 20));
  }

  @Test
  void saysWhyAnEmptyTopicCannotBeChosen() throws IOException {
    inspection.showBaseline(runs.of(writer -> Runs.topic(writer, "/quiet")));
    model.choose(search("quiet").getFirst());
    assertThat(model.remarkProperty().get()).isEqualTo("/quiet has no frames.");
  }

  private List<Entry> search(String query) {
    model.search(query);
    Poses.drain(tasks);
    return model.rowsProperty().get().entries();
  }
}
