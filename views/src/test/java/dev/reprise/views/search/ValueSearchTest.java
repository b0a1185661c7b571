package dev.reprise.views.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Runs;
import dev.reprise.views.tree.Poses;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ValueSearchTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Inspection inspection = new Inspection();
  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private final ValueSearch model = new ValueSearch(inspection, tasks::add, Runnable::run);

  @BeforeEach
  void open() throws IOException {
    inspection.showBaseline(runs.of(writer -> Poses.topic(writer, "/a", 0, 1, 1, 0, 1)));
    inspection.showCandidate(
        Candidate.of(runs.of(writer -> Poses.topic(writer, "/a", 0, 0, 0, 2))));
  }

  @Test
  void goesThroughEachStretchOfBothRunsAndPointsAtTheValue() {
    assertThat(search("speed > 0.4")).isEqualTo("Values in 4 frames");
    assertThat(IntStream.of(1, 1, 1, 1, -1, -1).mapToObj(this::next))
        .containsExactly(
            "BASELINE 1", "BASELINE 4", "CANDIDATE 3", "BASELINE 1", "CANDIDATE 3", "BASELINE 4");
    assertThat(inspection.selection().location().path()).isEqualTo("speed");
  }

  @Test
  void saysWhyThereIsNothing() {
    assertThat(search("speed > 9")).isEqualTo("No value matches");
    assertThat(search("sped > 1")).startsWith("No topic has every field");
    assertThat(search("/b speed > 1")).isEqualTo("No topic has \"/b\" in its name.");
    assertThat(search("speed >")).contains("expected a field or a number after `>`");
    assertThat(search("")).isEmpty();
    assertThat(search("name == \"\"")).isEqualTo("Values in 9 frames");
  }

  @Test
  void aSearchThatIsStoppedOrReplacedShowsNothingMore() {
    model.search("speed > 0.4");
    tasks.remove().run();
    model.stop();
    Poses.drain(tasks);
    assertThat(model.statusProperty().get()).startsWith("Values: stopped");
    assertThat(model.hasMatches()).isFalse();
    model.search("speed > 0");
    tasks.remove().run();
    assertThat(search("speed > 1")).isEqualTo("Values in 1 frame");
  }

  private String search(String text) {
    model.search(text);
    Poses.drain(tasks);
    return model.statusProperty().get();
  }

  private String next(int direction) {
    model.selectNext(direction);
    Poses.drain(tasks);
    return inspection.selection().event().side() + " " + inspection.selection().event().index();
  }
}
