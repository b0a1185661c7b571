package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsIT {
  private static final List<String> REPORTS =
      List.of("--report", "r.json", "--html", "r.html", "--markdown", "r.md", "--junit", "r.xml");

  @TempDir Path scratch;

  @Test
  void aFailedSuiteExplainsItselfInChromiumWithNoNetwork() throws Exception {
    Path modules = Cli.ROOT.resolve(".ci");
    Optional<Path> chromium =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(folder -> Path.of(folder, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(
        Boolean.getBoolean("reprise.requireTools")
            || (chromium.isPresent()
                && Files.exists(modules.resolve("node_modules/playwright-core"))),
        "this needs chromium on the PATH, and: npm install --prefix .ci");
    Cli cli = Cli.inExample("perception", scratch);
    String hostile = "<script>alert(1)<\\script><iframe src=x>.mcap";
    cli.run(
            "graph",
            "run",
            "perception_min",
            "--fast",
            "--duration",
            "1",
            "--record",
            "runs/" + hostile)
        .expect(0);
    cli.edit("graphs/perception_min.yaml", "shift_px: 0", "shift_px: 8");
    cli.run(withReports("suite", "runs", "--tolerance", "tolerance.yaml")).expect(1);

    JsonNode page =
        cli.run(
                new ProcessBuilder(
                    "node",
                    Cli.ROOT.resolve("app/src/test/node/look-at-page.mjs").toString(),
                    modules.toString(),
                    chromium.orElseThrow().toString(),
                    "r.html"))
            .expect(0)
            .json();
    assertThat(page.get("text").asText())
        .containsSubsequence(
            "Data diverged",
            hostile,
            "cause",
            "shift_px: 0 -> 8",
            "Timeline",
            "boxes[0]",
            "bbox_iou 0.5",
            "0.4286",
            "Not compared",
            "--verify",
            "bag accept");
    assertThat(page.get("elements").toString()).doesNotContain("script", "iframe");
    assertThat(page.get("imageWidths").toString()).isEqualTo("[480]");
    assertThat(page.get("firstBytes").toString()).isEqualTo("[\"26\",\"33\"]");
    assertThat(page.at("/plotWidths/0").asInt()).isGreaterThan(200);
    assertThat(page.get("divergedMarks").asInt()).isEqualTo(30);
    assertThat(page.get("deadLinks").asInt()).isZero();
    assertThat(page.get("overflowsAPhone").asBoolean()).isFalse();
    assertThat(page.get("fetched")).isEmpty();
    assertThat(page.get("problems")).isEmpty();
  }

  @Test
  void noMistakeLeavesTheReportsOfAnEarlierPass() throws Exception {
    Cli cli = new Cli(scratch);
    Map<List<String>, String> mistakes =
        Map.of(
            List.of("gone.mcap", "--verify"), "gone.mcap",
            List.of("bag", "diff", "a", "b", "--window", "soon", "--bogus"), "soon",
            List.of("suite", "."), "holds no recording");
    for (Map.Entry<List<String>, String> mistake : mistakes.entrySet()) {
      List<String> files = REPORTS.stream().filter(word -> !word.startsWith("-")).toList();
      for (String file : files) {
        Files.writeString(scratch.resolve(file), "stale");
      }
      cli.run(withReports(mistake.getKey().toArray(String[]::new))).expect(2);
      assertThat(files)
          .allSatisfy(
              file ->
                  assertThat(scratch.resolve(file))
                      .content()
                      .contains(mistake.getValue())
                      .doesNotContain("stale"));
      assertThat(cli.json("r.json").at("/reprise/exit_code").asInt()).isEqualTo(2);
    }
  }

  @Test
  void aReportNeverReplacesAnInput() throws Exception {
    Path shard = Files.writeString(scratch.resolve("r.json"), "a shard");
    assertThat(new Cli(scratch).run(withReports("suite", "--merge", "r.json")).expect(2).err())
        .contains("named twice");
    assertThat(shard).hasContent("a shard");
    assertThat(scratch.resolve("r.md")).content().contains("named twice");
  }

  @Test
  void aPassWhoseReportCannotBeWrittenIsNoPassInTheOthers() throws Exception {
    String talker = Cli.recording("dds_ros2_talker.mcap");
    Files.createDirectories(scratch.resolve("r.html/in the way"));
    Cli cli = new Cli(scratch);
    cli.run(withReports("bag", "diff", talker, talker)).expect(5);
    assertThat(cli.json("r.json").get("passed").asBoolean()).isFalse();
  }

  private static String[] withReports(String... arguments) {
    return Stream.concat(Stream.of(arguments), REPORTS.stream()).toArray(String[]::new);
  }
}
