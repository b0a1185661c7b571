package dev.reprise.app.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the action does around Reprise, above all when something other than a node goes wrong. */
class ActionStepsIT {
  @TempDir Path scratch;
  private ReleaseServer releases;
  private Runner runner;

  @BeforeEach
  void serveARelease() throws Exception {
    releases = new ReleaseServer(scratch.resolve("release"));
    releases.publish(StandIn.passing());
    runner = new Runner(scratch, releases);
  }

  @AfterEach
  void stopServing() {
    releases.close();
  }

  private Runner.Job run(Map<String, String> inputs) throws Exception {
    Map<String, String> all = new HashMap<>(Map.of("recordings", "recordings"));
    all.putAll(inputs);
    return runner.run(scratch, all);
  }

  private static void assertNoVerdict(Runner.Job job, int exitCode, String reason) {
    assertThat(job.expect(exitCode).summary())
        .contains("no verdict")
        .doesNotContain("The Markdown report.");
    assertThat(job.commands())
        .singleElement()
        .satisfies(
            error -> {
              assertThat(error.name()).isEqualTo("error");
              assertThat(error.message()).contains(reason);
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "rm \"$report\"                  | 5",
        ": >\"$report\"                  | 5",
        "truncate -s 20 \"$report\"      | 5",
        "sed -i s/:0/:1/ \"$report\"     | 5",
        "rm \"$markdown\"                | 5",
        "exit 1                          | 1",
        "kill -KILL $$                   | 137"
      })
  void anEndingThatTheReportDoesNotConfirmNeverPasses(String ending, int exitCode)
      throws Exception {
    releases.publish(StandIn.reporting(0, List.of()) + "echo last words\n" + ending);
    assertNoVerdict(run(Map.of()), exitCode, "left no report that says the same");
    assertThat(runner.artifact("reprise/log.txt")).content().contains("last words");
    assertThat(runner.artifact("reprise/report.json")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "recordings    | ''     | 2 | Name a recording",
        "merge         | true   | 2 | Remove 'recordings'",
        "merge         | yes    | 2 | must be true or false",
        "shard         | 1      | 2 | must be I/N",
        "artifact-name | a/b    | 2 | Use only letters",
        "version       | latest | 2 | Name one release in full",
        "version       | 99.0.0 | 5 | Could not download reprise-headless-99.0.0-linux-x64.tar.gz",
        "sha256        | abc    | 5 | the input 'sha256' gives abc"
      })
  void aWrongInputIsNamed(String input, String value, int exitCode, String reason)
      throws Exception {
    assertNoVerdict(run(Map.of(input, value)), exitCode, reason);
  }

  @Test
  void anArchiveThatItsSumsDoNotVouchForIsNotRun() throws Exception {
    String sums = Files.readString(releases.sums());
    releases.publish("touch ran\n" + StandIn.passing());
    Files.writeString(releases.sums(), sums);
    assertNoVerdict(run(Map.of()), 5, "It was not unpacked");
    Files.writeString(releases.sums(), "");
    assertNoVerdict(run(Map.of()), 5, "SHA256SUMS gives none");
    assertThat(scratch.resolve("ran")).doesNotExist();
  }

  @Test
  void aCopyOfTheActionInstallsFromAMirrorByItsDigest() throws Exception {
    runner.set("action_repository", "");
    assertNoVerdict(run(Map.of()), 2, "Set the input 'mirror'");
    Files.delete(releases.sums());
    run(Map.of(
            "mirror",
            releases.mirror() + "/",
            "version",
            "v" + ReleaseServer.version(),
            "sha256",
            releases.digest().toUpperCase(Locale.ROOT)))
        .expect(0);
  }

  @Test
  void inputsReachRepriseAsTheyWereTyped() throws Exception {
    releases.publish("printf '%s\\n' \"$@\" >arguments\n" + StandIn.passing());
    String name = "-my 'bags' $(echo x) *";
    run(Map.of(
            "recordings",
            name,
            "workspace",
            name,
            "tolerance",
            name,
            "shard",
            "2/3",
            "jobs",
            "4",
            "node-timeout",
            "2.5",
            "repeat",
            "3"))
        .expect(0);
    assertThat(Files.readAllLines(scratch.resolve("arguments")))
        .contains(
            "--workspace=" + name,
            "--tolerance=" + name,
            "--shard=2/3",
            "--jobs=4",
            "--node-timeout=2.5",
            "--repeat=3")
        .endsWith("--", name);
    assertThat(runner.artifact("reprise-shard-2-of-3/report.json")).exists();
  }

  @Test
  void theSetupScriptIsSourcedAsRosNeedsIt() throws Exception {
    releases.publish("echo \"$ROS_DISTRO $1\" >seen\n" + StandIn.passing());
    assertNoVerdict(run(Map.of("setup", "my setup.bash")), 2, "'setup' names does not exist");
    Files.writeString(scratch.resolve("my setup.bash"), "export ROS_DISTRO=humble$UNSET$1\n");
    run(Map.of("setup", "my setup.bash")).expect(0);
    assertThat(scratch.resolve("seen")).hasContent("humble suite");
  }

  @Test
  void recordedParametersAreUsedOnlyWhenAskedFor() throws Exception {
    releases.publish("echo \"$@\" >seen\n" + StandIn.passing());
    run(Map.of("artifact-name", "today")).expect(0);
    assertThat(scratch.resolve("seen")).content().doesNotContain("--recorded-parameters");
    run(Map.of("recorded-parameters", "true")).expect(0);
    assertThat(scratch.resolve("seen")).content().contains(" --recorded-parameters ");
  }

  @Test
  void aFailedUploadIsToldAndLeavesTheVerdict() throws Exception {
    Files.createDirectory(runner.artifact("reprise"));
    Runner.Job job = run(Map.of()).expect(0);
    assertThat(job.summary()).contains("The Markdown report.", "could not be uploaded");
    assertThat(job.commands()).extracting(WorkflowCommand::name).containsExactly("warning");
  }

  @Test
  void aMergeOfNothingFails() throws Exception {
    assertNoVerdict(runner.run(scratch, Map.of("merge", "true")), 2, "No shard uploaded a report");
  }

  @Test
  void aReportTooLongForTheSummaryLeavesItsSentence() throws Exception {
    releases.publish(StandIn.reporting(0, List.of()) + "seq 200000 >\"$markdown\"");
    assertThat(run(Map.of()).expect(0).summary())
        .contains("The summary.", "too long")
        .hasSizeLessThan(1000);
  }

  @Test
  void annotationsKeepTheirTextShareAPlaceAndCountWhatDoesNotFit() throws Exception {
    String odd = "a,line=9::b 100%0A\r\u001b[2J\n::warning::c ##[warning]d";
    String shown = odd.replace('\r', '\uFFFD').replace('\u001b', '\uFFFD');
    List<Object> recordings = new ArrayList<>();
    recordings.add(recording("passed", 0, List.of()));
    for (String name : List.of(odd, "second")) {
      recordings.add(recording(name, 1, List.of(Map.of("path", odd, "line", 7, "message", odd))));
    }
    for (int i = 0; i < 10; i++) {
      recordings.add(recording("cut " + i, 2, List.of()));
    }
    releases.publish(StandIn.reporting(2, recordings) + "printf 'no end of line'; exit 2");

    List<WorkflowCommand> commands = run(Map.of()).expect(2).commands();
    assertThat(commands).hasSize(9).allMatch(command -> command.name().equals("error"));
    assertThat(commands.subList(0, 3))
        .containsExactly(
            new WorkflowCommand("error", Map.of("title", "Reprise"), "The summary."),
            new WorkflowCommand(
                "error",
                Map.of("title", "Reprise: " + shown + " and 1 more", "file", shown, "line", "7"),
                shown),
            new WorkflowCommand("error", Map.of("title", "Reprise: cut 0"), "About cut 0."));
    assertThat(commands.getLast().message()).startsWith("4 more");
  }

  private static Object recording(String name, int exitCode, List<?> sources) {
    Map<String, Object> details =
        Map.of("exit_code", exitCode, "summary", "About " + name + ".", "sources", sources);
    return Map.of("name", name, "report", Map.of("reprise", details));
  }
}
