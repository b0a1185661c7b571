package dev.reprise.app.action;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.app.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The action and the other CI examples, around the built jar. */
class GateIT {
  private static final Path EXAMPLES = Cli.ROOT.resolve("packaging/ci-examples");
  private static final String CONTROLLER = "nodes/safety_controller/SafetyController.java";

  private static ReleaseServer releases;
  private static Path checkout;

  @TempDir Path scratch;

  /** The code differs from the first recording, agrees with the second, and prints commands. */
  @BeforeAll
  static void recordAndChangeTheCode(@TempDir Path folder) throws Exception {
    releases = new ReleaseServer(folder.resolve("release"));
    releases.publishTheBuiltJar();
    checkout = folder.resolve("my robot");
    Cli cli = Cli.inExample("obstacle_avoidance", checkout);
    Files.createDirectory(checkout.resolve("recordings"));
    cli.edit(
        CONTROLLER,
        "    node.trigger(",
        """
            System.out.println("::notice::from a node");
            System.err.println("and ##[notice]from a node, with " + System.getenv("GITHUB_OUTPUT"));
            node.trigger(\
        """);
    record(cli, "recordings/12:30 old.mcap");
    cli.edit(CONTROLLER, " : 0)", " : 0.1)");
    record(cli, "recordings/new.mcap");
  }

  private static void record(Cli cli, String file) throws Exception {
    cli.run("graph", "run", "obstacle_avoidance", "--fast", "--duration", "0.5", "--record", file)
        .expect(0);
  }

  @AfterAll
  static void stopServing() {
    releases.close();
  }

  private static List<Path> recordingsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(".mcap")).toList();
    }
  }

  private static void assertReviewable(Path results) throws Exception {
    assertThat(new Cli(results).json("report.json").at("/reprise/exit_code").asInt()).isEqualTo(1);
    for (String report : List.of("report.html", "report.md", "junit.xml")) {
      assertThat(results.resolve(report)).content().contains("old.mcap");
    }
    List<Path> replayed = recordingsIn(results.resolve("replayed"));
    assertThat(replayed).hasSize(1);
    assertThat(results.resolve("report.json"))
        .content()
        .contains(ReleaseServer.sha256(replayed.getFirst()));
  }

  @Test
  void shardsAnnotateTheCauseAndMergeIntoOneArtifactUnlessOneIsLost() throws Exception {
    Runner runner = new Runner(scratch, releases);
    List<Runner.Job> shards = new ArrayList<>();
    for (String shard : List.of("1/2", "2/2")) {
      shards.add(runner.run(checkout, Map.of("recordings", "recordings", "shard", shard)));
    }
    assertThat(shards).extracting(Runner.Job::exitCode).containsExactlyInAnyOrder(0, 1);
    int failed = shards.getFirst().exitCode() == 1 ? 0 : 1;
    assertThat(shards.get(1 - failed).commands()).isEmpty();
    assertThat(shards.get(failed).log())
        .contains("::notice::from a node", "\\u0023#[notice]from a node, with null");
    assertThat(shards.get(failed).commands())
        .extracting(WorkflowCommand::file)
        .containsExactly("", CONTROLLER);

    Runner.Job merge = runner.run(scratch, Map.of("merge", "true")).expect(1);
    assertThat(merge.summary())
        .startsWith(Files.readString(runner.artifact("reprise/report.md")))
        .contains("reprise report.json");
    assertReviewable(runner.artifact("reprise"));

    Files.move(runner.artifact("reprise-shard-" + (failed + 1) + "-of-2"), scratch.resolve("lost"));
    assertThat(runner.run(scratch, Map.of("merge", "true")).expect(2).summary())
        .contains("no report for shard " + (failed + 1) + "/2");
  }

  @Test
  void theGitLabJobFailsWithItsReports() throws Exception {
    JsonNode job = Runner.yaml(EXAMPLES.resolve("gitlab-ci.yml")).get("replay");
    List<String> lines = new ArrayList<>();
    job.get("before_script").forEach(line -> lines.add(line.asText()));
    job.get("script").forEach(line -> lines.add(line.asText()));
    Map<String, String> variables =
        Map.of(
            "REPRISE_VERSION",
            job.at("/variables/REPRISE_VERSION").asText(),
            "REPRISE_RELEASES",
            releases.mirror(),
            "TMPDIR",
            scratch.toString());
    Cli.Result result =
        new Cli(checkout)
            .run(
                Runner.isolated(
                    variables, "bash", "-eo", "pipefail", "-c", String.join("\n", lines)));
    assertThat(result.exitCode()).as(result.out()).isEqualTo(1);
    assertReviewable(checkout.resolve(job.at("/artifacts/paths/0").asText()));
    assertThat(checkout.resolve(job.at("/artifacts/reports/junit").asText())).exists();
  }

  @Test
  void theKubernetesJobsFailWithTheirReports() throws Exception {
    JsonNode shards = Runner.yaml(EXAMPLES.resolve("kubernetes-shards.yaml")).get("spec");
    assertThat(shards.at("/template/spec/containers/0/env/0/value").asInt())
        .isEqualTo(shards.get("completions").asInt());
    Map<String, String> variables =
        Map.of(
            "PATH",
            releases.bin() + ":" + System.getenv("PATH"),
            "JOB_COMPLETION_INDEX",
            "0",
            "POD_NAME",
            "reprise-1-0-abcde",
            "SHARDS",
            "1",
            "RECORDINGS",
            "recordings/12:30 old.mcap",
            "RESULTS",
            scratch.toString());
    for (String file : List.of("kubernetes-shards.yaml", "kubernetes-merge.yaml")) {
      JsonNode command =
          Runner.yaml(EXAMPLES.resolve(file)).at("/spec/template/spec/containers/0/command");
      Cli.Result result =
          new Cli(checkout)
              .run(
                  Runner.isolated(
                      variables,
                      command.valueStream().map(JsonNode::asText).toArray(String[]::new)));
      assertThat(result.exitCode()).as(result.out()).isEqualTo(1);
    }
    assertReviewable(scratch);
    assertThat(shards.at("/template/spec/containers/0/env/3/valueFrom/fieldRef/fieldPath").asText())
        .isEqualTo("metadata.name");
    assertThat(scratch.resolve("replayed/reprise-1-0-abcde")).isNotEmptyDirectory();
  }
}
