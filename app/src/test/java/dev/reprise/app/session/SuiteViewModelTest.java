package dev.reprise.app.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.reprise.app.demo.Demo;
import dev.reprise.app.session.SuiteViewModel.Row;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.engine.report.saved.ReportFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SuiteViewModelTest extends SessionFixture {
  private final SuiteViewModel suite = session.suite();

  @Test
  void runsOnlyWhenAskedListsTheWorstFirstAndOpensARowUnderTheSuitesTolerances() throws Exception {
    Demo demo = Demo.recordedAndChanged(new RunControl(_ -> {}, _ -> {}));
    try {
      Files.copy(demo.recording(), folder.resolve("exact.mcap"));
      Path loose = Files.createDirectory(folder.resolve("allowed"));
      Files.copy(demo.recording(), loose.resolve("run.mcap"));
      Files.writeString(
          loose.resolve("tolerance.yaml"), "default_metric: {kind: max_abs, threshold: 1}\n");
      Files.createFile(folder.resolve("lost.mcap"));
      session.opener().start(new WindowRequest(folder, demo.workspace(), false));
      settle();
      assertThat(badge()).isEqualTo("NOT JUDGED");
      assertThat(suite.rows()).hasSize(3).allMatch(row -> row.exit() == null);

      suite.run();
      runUiUntil(() -> !suite.runningProperty().getValue());
      assertThat(badge()).isEqualTo("REFUSED · exit 2");
      assertThat(suite.rows())
          .extracting(row -> row.recording().name(), Row::exit)
          .containsExactly(
              tuple("lost.mcap", ExitCode.REFUSED),
              tuple("exact.mcap", ExitCode.DATA_DIVERGED),
              tuple("allowed/run.mcap", ExitCode.PASS));

      Path saved = demo.workspace().resolve("suite.json");
      session.exports().saveReport(saved, ReportFormat.JSON);
      settle();
      assertThat(ReportFile.read(saved).choices()).hasSizeGreaterThanOrEqualTo(3);

      session.opener().open(suite.rows().getLast());
      settle();
      assertThat(badge()).isEqualTo(PASS);
      session.opener().backToSuite();
      assertThat(badge()).isEqualTo("REFUSED · exit 2");
      assertThat(session.tolerances().fileProperty().get()).isNull();
    } finally {
      OutputFiles.deleteTree(demo.workspace());
    }
  }

  @Test
  void aRowThatWasNotRunOpensWithoutRunningAndACancelledSuiteHasNoVerdict() throws Exception {
    differingPair();
    session.opener().open(folder);
    settle();
    suite.run();
    suite.cancel();
    assertThat(badge()).isEqualTo("CANCELLED");
    assertThat(session.exports().canSaveReport()).isFalse();

    session.opener().open(suite.rows().getFirst());
    settle();
    assertThat(badge()).isEqualTo("NOT JUDGED");
    assertThat(session.runs().baselinePath()).contains(folder.resolve("baseline.mcap"));
  }

  @Test
  void theNumberedFilesOfOneBagAreARecording() throws Exception {
    recording("bag_0.mcap", 1);
    recording("bag_1.mcap", 2);
    session.opener().open(folder);
    settle();

    assertThat(suite.folderProperty().get()).isNull();
    assertThat(session.inspection().baseline().index().topics().get("/a").size()).isEqualTo(2);
  }
}
