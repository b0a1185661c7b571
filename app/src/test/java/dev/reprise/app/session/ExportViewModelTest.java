package dev.reprise.app.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.recording.index.Events;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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

  @Test
  void savesTheDifferencesUnderTheEditorsRules() throws Exception {
    session.opener().open(differingPair());
    settle();
    session.tolerances().typeYaml(rules(1));
    settle();
    session.exports().saveDifferences(folder.resolve("rows.csv"));
    settle();

    assertThat(Files.readAllLines(folder.resolve("rows.csv")))
        .hasSize(2)
        .last()
        .asString()
        .startsWith("/a,0,")
        .endsWith(",x,1.25,1.75,0.5,tolerated");
  }

  @Test
  void cutsBetweenTwoLogTimesAndNeverOverwrites() throws Exception {
    Path source = folder.resolve("long.mcap");
    try (McapWriter writer =
        McapWriter.create(source, new WriterOptions("", "test", Compression.NONE, 4096))) {
      int channel = writer.addChannel("/a", "json", null, Map.of());
      for (long timeNs = 1000; timeNs < 2000; timeNs += 100) {
        writer.write(
            channel,
            0,
            timeNs,
            timeNs,
            MemorySegment.ofArray("{}".getBytes(StandardCharsets.UTF_8)));
      }
      writer.finish();
    }
    session.opener().open(source);
    settle();
    Path cut = folder.resolve("cut.mcap");
    session.exports().cut(cut, 1250, 1650, false);
    settle();
    session.exports().cut(cut, 0, 5000, false);
    settle();
    assertThat(notice()).startsWith("Not saved");
    assertThat(badge()).isEqualTo("NOT JUDGED");

    session.opener().open(cut);
    settle();
    Events kept = session.inspection().baseline().index().topics().get("/a");
    assertThat(List.of(kept.timeNs(0), kept.timeNs(kept.size() - 1))).containsExactly(1300L, 1600L);
  }
}
