package dev.reprise.app.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.report.format.ReportFormat;
import org.junit.jupiter.api.Test;

class ExportViewModelTest extends SessionFixture {
  @Test
  void theCommandNamesBothRecordingsAndWarnsOfUnsavedRules() throws Exception {
    DiffRequest pair = differingPair();
    session.opener().open(pair);
    settle();
    session.tolerances().typeYaml(rules(1));
    settle();

    assertThat(session.exports().command())
        .contains("reprise bag diff " + pair.baseline() + " " + pair.candidate());
    assertThat(notice()).startsWith("Save the tolerances first");
  }

  @Test
  void savesNoReportWithoutAVerdict() throws Exception {
    session.opener().open(recording("alone.mcap", 1));
    settle();
    session.exports().saveReport(folder.resolve("report.json"), ReportFormat.JSON);
    settle();

    assertThat(folder.resolve("report.json")).doesNotExist();
    assertThat(notice()).startsWith("There is no verdict");
  }
}
