package dev.reprise.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.encoding.cerulion.CerulionEncoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line in a workspace of Rust nodes, with a scripted stand-in for {@code cerulion}. */
class CerulionWorkspaceIT {
  private static final Path STAND_IN_FOLDER =
      Cli.ROOT.resolve("engine/src/test/resources/dev/reprise/engine/candidate/cerulion");
  private static final String TOPIC = "/bot/planner/plan";
  private static final String GRAPH =
      "prefix: bot\n"
          + "nodes: [{id: planner, type: planner, outputs: [{name: plan, schema:"
          + " geometry_msgs/Vector3}]}]\n";
  private static final String REPORT =
      """
      {"passed": %s, "node_failures": [], "ticks_replayed": 3, "topics_checked": %d, "topics_passed": %d,
       "violations": [%s], "trace_divergence": null, "env_divergence": [], "recorder": null,
       "record_health": {"status": "absent"}, "read_log": {"status": "inert"},
       "coordination": {"mode": "lockstep", "inferred": true}, "divergence_classes": [], "report_version": 1}
      """;
  private static final String MISMATCH =
      """
      {"topic": "/bot/planner/plan", "detail": "frame 1 differs at byte 38 on '/bot/planner/plan' (recorded 56 B, replayed 56 B)",
       "class": {"kind": "ByteMismatch", "index": 1, "first_diff_byte_offset": 38, "recorded_len": 56, "replayed_len": 56}}
      """;

  @TempDir Path folder;

  @BeforeEach
  void makeWorkspace() throws IOException {
    write("graphs/bot.yaml", GRAPH);
    write("nodes/planner/Cargo.toml", "[package]\n");
  }

  @Test
  void aDivergenceReachesEveryReportWithItsField() throws Exception {
    record("run.mcap", "cerulion_bagd", 1, 2, 3);
    write(".stand-in/exit", "1");
    write(".stand-in/output", "FRAME-CONTENT DIVERGENCE: run.mcap\n");
    write(".stand-in/report.json", REPORT.formatted(false, 1, 0, MISMATCH));
    record(".stand-in/replayed.mcap", "cerulion_resim_record_out", 1, 2.75, 3);

    Cli.Result result =
        run(
                "run.mcap",
                "--verify",
                "--report",
                "r.json",
                "--junit",
                "r.xml",
                "--markdown",
                "r.md",
                "--html",
                "r.html",
                "--record-out",
                "out.mcap")
            .expect(1);

    assertThat(result.err())
        .contains("FRAME-CONTENT DIVERGENCE: run.mcap", "worst difference 0.75");
    Golden.assertMatches("cerulion.txt", result.err().replace(folder + "/", ""));
    Golden.assertMatches("cerulion.json", Files.readString(folder.resolve("r.json")));
    assertThat(
            new Cli(folder).json("r.json").at("/violations/0/class/first_diff_byte_offset").asInt())
        .isEqualTo(38);
    for (String report : List.of("r.json", "r.xml", "r.md", "r.html")) {
      assertThat(Files.readString(folder.resolve(report))).as(report).contains(TOPIC, "2.75");
    }
    assertThat(folder.resolve("out.mcap"))
        .hasSameBinaryContentAs(folder.resolve(".stand-in/replayed.mcap"));
  }

  @Test
  void aSuiteEndsWithSignInAndCreditsNoPassThatComparedNothing() throws Exception {
    for (String name : List.of("good", "empty", "locked")) {
      record("bags/" + name + ".mcap", "cerulion_bagd", 1);
    }
    write(".stand-in/good/report.json", REPORT.formatted(true, 1, 1, ""));
    write(".stand-in/empty/report.json", REPORT.formatted(true, 0, 0, ""));
    write(".stand-in/locked/exit", "7");

    run("suite", "bags", "--report", "r.json", "--markdown", "r.md").expect(7);

    JsonNode report = new Cli(folder).json("r.json");
    assertThat(report.path("passed").asBoolean(true)).isFalse();
    assertThat(report.findValues("exit_code")).extracting(JsonNode::asInt).containsOnly(0, 2, 7);
    assertThat(Files.readString(folder.resolve("r.md"))).contains("sign in", "compared no frame");
  }

  private Cli.Result run(String... arguments) throws IOException, InterruptedException {
    Cli cli = new Cli(folder);
    ProcessBuilder command = cli.command(arguments);
    command
        .environment()
        .merge(
            "PATH", STAND_IN_FOLDER.toString(), (rest, first) -> first + File.pathSeparator + rest);
    return cli.run(command);
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(place(name), text);
  }

  private void record(String name, String library, double... values) throws IOException {
    Encoder encoder = new CerulionEncoder(TypeCatalog.builtIn().resolve("geometry_msgs/Vector3"));
    try (McapWriter writer =
        McapWriter.create(
            place(name), new WriterOptions("cerulion", library, Compression.NONE, 4096))) {
      if (library.equals("cerulion_bagd")) {
        writer.attach("graph.yaml", "application/yaml", 0, GRAPH.getBytes(UTF_8));
      }
      int channel = writer.addChannel(TOPIC, encoder.messageEncoding(), encoder.schema(), Map.of());
      for (int sequence = 0; sequence < values.length; sequence++) {
        long timeNs = (sequence + 1) * 10_000_000L;
        byte[] frame = encoder.encode(new Object[] {values[sequence], 0.0, 0.0}, sequence, timeNs);
        writer.write(channel, sequence, timeNs, timeNs, MemorySegment.ofArray(frame));
      }
      writer.finish();
    }
  }

  private Path place(String name) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return file;
  }
}
