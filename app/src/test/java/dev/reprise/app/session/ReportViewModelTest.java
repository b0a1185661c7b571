package dev.reprise.app.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.report.format.ReportFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportViewModelTest extends SessionFixture {
  @Test
  void showsMoreAsEachRunIsLocated(@TempDir Path elsewhere) throws Exception {
    DiffRequest pair = differingPair();
    Path report = savedReport(pair);
    Path baseline = Files.move(pair.baseline(), elsewhere.resolve("one.mcap"));
    Path candidate = Files.move(pair.candidate(), elsewhere.resolve("other.mcap"));

    session.opener().open(report);
    settle();
    assertThat(badge()).isEqualTo(DIVERGED);
    assertThat(session.reports().missingRunProperty().get()).isEqualTo("the baseline");

    session.reports().locate(baseline);
    settle();
    assertThat(session.reports().missingRunProperty().get()).isEqualTo("the candidate");

    session.reports().locate(candidate);
    settle();
    assertThat(session.reports().missingRunProperty().get()).isEmpty();
    assertThat(session.inspection().verdict().passed()).isFalse();
  }

  @Test
  void asksBeforeItsRulesReplaceUnsavedOnes() throws Exception {
    Path report = savedReport(differingPair());
    List<Runnable> asked = new ArrayList<>();
    session.reports().setAskToSave(asked::add);
    session.tolerances().typeYaml(rules(1));
    session.opener().open(report);
    settle();
    assertThat(session.reports().shownProperty().get()).isNull();
    assertThat(session.tolerances().yaml().getValue()).isEqualTo(rules(1));

    asked.getFirst().run();
    settle();
    assertThat(badge()).isEqualTo(DIVERGED);
    assertThat(session.tolerances().yaml().getValue()).isEmpty();
  }

  @Test
  void anExcerptPairsElementsByTheReportsKeys() throws Exception {
    Path baseline = recording("baseline.mcap", "{\"o\":[{\"id\":1,\"x\":1},{\"id\":2,\"x\":2}]}");
    Path candidate = recording("candidate.mcap", "{\"o\":[{\"id\":2,\"x\":5},{\"id\":1,\"x\":1}]}");
    Path report =
        savedReport(
            new DiffRequest(
                baseline,
                candidate,
                List.of(),
                List.of(),
                Map.of(),
                DiffRequest.PairBy.POSITION,
                DiffRequest.DEFAULT_WINDOW_NS,
                0,
                null,
                false,
                Map.of("o", "id"),
                new Strictness(false, 0)));
    Files.delete(baseline);
    Files.delete(candidate);

    session.opener().open(report);
    settle();
    runUiUntil(() -> session.frames().pair().isPaired());
    assertThat(session.frames().location().path()).isEqualTo("o[id=2].x");
    assertThat(session.frames().pair().fields().trailTo("o[id=2].x").getLast().delta())
        .isEqualTo("+3");
  }

  private Path savedReport(DiffRequest pair) throws InterruptedException {
    session.opener().open(pair);
    settle();
    session.exports().saveReport(folder.resolve("report.json"), ReportFormat.JSON);
    settle();
    return folder.resolve("report.json");
  }
}
