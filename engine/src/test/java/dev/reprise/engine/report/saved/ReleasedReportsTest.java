package dev.reprise.engine.report.saved;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.Role;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.report.Findings;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.engine.testing.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reports that the first release wrote. They are never written again. */
class ReleasedReportsTest {
  private static final Path FOLDER =
      Path.of(
          System.getProperty("reprise.root"),
          "engine/src/test/resources/dev/reprise/engine/report/saved");

  @TempDir Path root;

  @ParameterizedTest
  @CsvSource({"graph.json, 6", "diff.json, 1", "shard.json, 1", "failure.json, 4"})
  void opensWholeAndIsWrittenAgainWithoutLoss(String name, int exitCode) throws Exception {
    Report report = ReportFile.read(FOLDER.resolve(name)).whole().report();

    assertThat(report.exitCode().code()).isEqualTo(exitCode);
    JsonNode stored = stored(name);
    if (name.equals("diff.json")) {
      stored.findParents("cause").forEach(first -> ((ObjectNode) first).remove("cause"));
    }
    assertKeeps(stored, Reports.json(report), "");
    assertThat(Reports.text(ReportFormat.HTML, report)).contains("exit " + exitCode);
    assertThat(Reports.text(ReportFormat.MARKDOWN, report)).contains("exit " + exitCode);
    assertThat(Reports.junitCases(report)).anyMatch(one -> one.matches(".* (failure|error)"));
  }

  @Test
  void aCauseThatNoTraceShowedReadsAsUnknown() throws IOException {
    assertThat(stored("diff.json").findValue("cause").booleanValue()).isTrue();
    SavedReport diff = ReportFile.read(FOLDER.resolve("diff.json")).whole();
    SavedReport graph = ReportFile.read(FOLDER.resolve("graph.json")).whole();

    assertThat(diff.failedTopics()).extracting(ReportedTopic::role).containsOnly(Role.UNKNOWN);
    assertThat(Reports.json(diff.report()).findValues("cause")).isEmpty();
    assertThat(graph.failedTopics()).extracting(ReportedTopic::role).containsOnly(Role.CAUSE);
    assertThat(CarriedFrame.of(graph, graph.failedTopics().getFirst(), Side.CANDIDATE)).isPresent();
  }

  @Test
  void violationsReadBackAsTheirKind() throws IOException {
    ObjectNode json = stored("graph.json");
    json.withArray("violations")
        .addObject()
        .put("topic", "/t")
        .putObject("class")
        .put("kind", "Later");
    Path file = Files.write(root.resolve("r.json"), Json.prettyBytes(json));

    assertThat(ReportFile.read(file).whole().check().findings().violations())
        .extracting(Findings.TopicViolation::violation)
        .containsExactly(
            new Violation.MissingMessages(10, 5, null, null),
            new Violation.ByteMismatch(0, 24, 355, 355),
            new Violation.Unknown());
  }

  @Test
  void aDamagedOrContradictoryReportIsRefusedWithTheReason() throws IOException {
    assertRefused("graph.json", json -> json.put("passed", true), "contradicts");
    assertRefused(
        "graph.json",
        json -> json.put("passed", true).withObject("/reprise").put("exit_code", 0),
        "contradicts");
    assertRefused(
        "shard.json",
        json -> json.put("passed", true).withObject("/reprise").put("exit_code", 0),
        "contradicts");
    assertRefused(
        "graph.json", json -> json.withObject("/reprise").put("exit_code", 99), "is damaged");
    assertRefused(
        "graph.json", json -> json.withObject("/reprise").remove("exit_code"), "is damaged");
    assertRefused("graph.json", json -> json.withObject("/reprise").put("topics", 3), "`topics`");
    assertRefused(
        "graph.json", json -> json.withObject("/reprise").put("version", 2), "later Reprise");
  }

  private void assertRefused(String name, Consumer<ObjectNode> edit, String why)
      throws IOException {
    ObjectNode json = stored(name);
    edit.accept(json);
    Path file = Files.write(root.resolve(name), Json.prettyBytes(json));
    assertThatThrownBy(() -> ReportFile.read(file))
        .isInstanceOf(RepriseException.class)
        .hasMessageContaining(why);
  }

  private static ObjectNode stored(String name) throws IOException {
    return Json.parseObject(Files.readAllBytes(FOLDER.resolve(name))).orElseThrow();
  }

  private static void assertKeeps(JsonNode stored, JsonNode written, String path) {
    if (stored.isObject()) {
      stored.forEachEntry((key, value) -> assertKeeps(value, written.path(key), path + "/" + key));
    } else if (stored.isArray()) {
      assertThat(written.size()).as(path).isEqualTo(stored.size());
      for (int i = 0; i < stored.size(); i++) {
        assertKeeps(stored.get(i), written.get(i), path + "/" + i);
      }
    } else {
      assertThat(written.toString()).as(path).isEqualTo(stored.toString());
    }
  }
}
