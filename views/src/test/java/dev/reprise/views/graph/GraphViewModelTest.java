package dev.reprise.views.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Runs;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphViewModelTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Inspection inspection = new Inspection();
  private final GraphViewModel model = new GraphViewModel(inspection);

  @BeforeEach
  void open() throws IOException {
    inspection.showBaseline(runs.of(Pipeline::write));
  }

  @Test
  void explainsAFrameOfASingleRecording() {
    select("/b", 2);
    assertThat(lines())
        .containsExactly(
            "/b: frame 2", "Written by", "b: fire 2 · step 2", "From the inputs", "/a: frame 2");
    assertThat(model.why().walkableProperty().get()).isFalse();
  }

  @Test
  void givesEachNodeAndTopicItsStatus() throws IOException {
    Pipeline.judge(inspection, runs);
    assertThat(model.text().lines())
        .containsExactly(
            "outside",
            "  /in not compared -> a",
            "a cause",
            "  /a cause -> b",
            "b downstream",
            "  /b downstream");
  }

  @ParameterizedTest
  @CsvSource({"1, read by b", "2, an input of b that had diverged by then"})
  void walksToTheCause(int frame, String how) throws IOException {
    Pipeline.judge(inspection, runs);
    select("/b", frame);
    model.why().walkToCause();
    assertThat(inspection.selection().event().lane().name()).isEqualTo("/a");
    assertThat(lines())
        .startsWith(
            "/b: frame " + frame + " · downstream",
            "/a: frame 1 · cause · " + how,
            "The cause is in a: no input of it had failed until then.");
    model.why().choose(model.why().linesProperty().get().getFirst());
    assertThat(inspection.selection().event().index()).isEqualTo(frame);
    assertThat(lines().get(1)).startsWith("/a: frame 1");
    select("/in", 0);
    assertThat(lines())
        .containsExactly(
            "/in: frame 0 · not compared",
            "No fire is known to have written this frame. Outside inputs have none.");
  }

  @Test
  void callsNothingACauseWithoutSteps() throws IOException {
    Pipeline.judge(inspection, runs);
    inspection.showVerdict(Runs.verdict(Runs.diverged("/a", 3, 1), Runs.diverged("/b", 3, 1)));
    select("/b", 1);
    model.why().walkToCause();
    assertThat(lines())
        .startsWith(
            "/b: frame 1 · differs",
            "/a: frame 1 · differs · read by b",
            "a is as far as the trace leads.");
    assertThat(model.text()).doesNotContain("cause");
  }

  @Test
  void saysSoWhereThereIsNoGraph() throws IOException {
    inspection.showBaseline(runs.of(writer -> Runs.topic(writer, "/a", 1)));
    assertThat(model.remarkProperty().get()).contains("no readable graph");
    assertThat(lines().getLast()).contains("no scheduler trace");
  }

  private void select(String topic, int frame) {
    inspection
        .selection()
        .select(new EventRef(new Lineage(inspection).topic(topic), Side.BASELINE, frame));
  }

  private List<String> lines() {
    return model.why().linesProperty().get().stream().map(WhyViewModel.Line::text).toList();
  }
}
