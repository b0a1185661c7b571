package dev.reprise.app;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.ros2.ProcessReplay;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.CheckResult;
import dev.reprise.engine.report.format.ReportFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole output of each kind of check. Cerulion's is in {@link CerulionWorkspaceIT}. */
class GoldenIT {
  private static final Path LOGS =
      Cli.ROOT.resolve("engine/src/test/resources/dev/reprise/engine/recording/delivery");
  private static final String GRAPH = "graphs/perception.yaml";
  private static final String DETECTOR = "nodes/detector/Detector.java";

  @TempDir Path folder;

  @Test
  void aGraphItsDiffAndItsSuite() throws Exception {
    Cli cli = Cli.inExample("perception", folder);
    record(cli, "runs/base.mcap");
    check(cli, "graph-pass", 0, "runs/base.mcap --verify");

    cli.edit(GRAPH, "shift_px: 0", "shift_px: 8");
    record(cli, "runs/shifted.mcap");
    check(cli, "graph-data", 1, "runs/base.mcap --verify --repeat 2");
    check(cli, "diff-data", 1, "bag diff runs/base.mcap runs/shifted.mcap");
    check(cli, "suite", 1, "suite runs --jobs 1");

    Files.writeString(
        folder.resolve("t.yaml"),
        """
        topics:
          /percep/detector/detections: {fields: {boxes: {kind: bbox_iou, min_iou: 0.5}}}
          /percep/tracker/tracks: {metric: {kind: max_abs, threshold: 10}}
        """);
    check(cli, "graph-tolerance", 1, "runs/base.mcap --verify --tolerance t.yaml");
    cli.edit("t.yaml", "min_iou: 0.5", "min_iou: 0.4");
    check(cli, "diff-tolerated", 0, "bag diff runs/base.mcap runs/shifted.mcap --tolerance t.yaml");
    cli.edit("t.yaml", "boxes", "boxs");
    check(cli, "invalid-tolerance", 4, "runs/base.mcap --verify --tolerance t.yaml");
  }

  @Test
  void aChangedScheduleAndAFailingNode() throws Exception {
    Cli cli = Cli.inExample("perception", folder);
    record(cli, "base.mcap");
    cli.edit("nodes/imu/SimulatedImu.java", "everyMillis(", "everyMillis(2 * ");
    check(cli, "graph-schedule", 6, "base.mcap --verify");
    cli.edit("nodes/imu/SimulatedImu.java", "everyMillis(2 * ", "everyMillis(");
    String publish = "detections.publish(";
    cli.edit(DETECTOR, publish, "if (shiftPx == 0) throw new Error(\"lost\"); " + publish);
    check(cli, "graph-node-failure", 3, "base.mcap --verify");
  }

  @Test
  void twoDeliveryLogs() throws Exception {
    Files.copy(LOGS.resolve("governor-cpp.rdl.mcap"), folder.resolve("a.rdl.mcap"));
    Files.copy(LOGS.resolve("governor-cpp-changed.rdl.mcap"), folder.resolve("b.rdl.mcap"));
    check(new Cli(folder), "diff-logs", 1, "bag diff a.rdl.mcap b.rdl.mcap");
  }

  /** From a stored replay, so that it needs no ROS 2. */
  @Test
  void aProcess() throws Exception {
    Path log = Path.of("").toAbsolutePath().relativize(LOGS).resolve("governor-cpp.rdl.mcap");
    Path replayed = log.resolveSibling("governor-cpp-changed.rdl.mcap");
    try (ProcessReplay replay =
        ProcessReplay.stored(log, replayed, new RunControl(_ -> {}, _ -> {}))) {
      CheckResult result =
          CheckResult.of(
              replay.judgeBy(null),
              Check.of(log, CheckOptions.of(null, null)).provenance(List.of()));
      String json =
          new String(ReportFormat.JSON.render(result.report().get()), StandardCharsets.UTF_8);
      String where = log.getParent() + "/";
      Golden.assertMatches("process.txt", String.join("\n", result.lines()).replace(where, ""));
      Golden.assertMatches(
          "process.json",
          json.replace(where, "").replaceAll("(?s)\"commits\" ?: \\{.*?\\}", "\"commits\": {}"));
    }
  }

  private static void record(Cli cli, String file) throws IOException, InterruptedException {
    cli.run("graph", "run", "perception", "--fast", "--duration", "0.2", "--record", file)
        .expect(0);
  }

  private static void check(Cli cli, String name, int exitCode, String command)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of(command.split(" ", 0)));
    arguments.addAll(List.of("--report", "r.json", "--markdown", "r.md", "--junit", "r.xml"));
    Golden.assertMatches(
        name + ".txt", cli.run(arguments.toArray(String[]::new)).expect(exitCode).err());
    for (String ending : List.of(".json", ".md", ".xml")) {
      Golden.assertMatches(name + ending, Files.readString(cli.folder().resolve("r" + ending)));
    }
  }
}
