package dev.reprise.app.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.app.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The action on pull requests, in the kinds of checkout that actions/checkout makes. */
class EditedBaselinesIT {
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

  private String shell(String script) throws Exception {
    Map<String, String> identity =
        Map.of(
            "GIT_AUTHOR_NAME",
            "test",
            "GIT_COMMITTER_NAME",
            "test",
            "EMAIL",
            "test@example.invalid");
    Cli.Result result = new Cli(scratch).run(Runner.isolated(identity, "bash", "-ec", script));
    assertThat(result.exitCode()).as(result.out()).isZero();
    return result.out().strip();
  }

  /** The base branch moves on after the event's base commit, with a recording of its own. */
  private void openPullRequest(String change) throws Exception {
    shell(
        """
        git init -q -b main origin; cd origin; mkdir recordings
        touch recordings/{kept,changed,removed}.mcap recordings/tolerance.yaml bounds.yaml Node.java
        git add -A; git commit -qm start; git tag start
        git switch -qc topic; %s
        git add -A; git commit -qm change; git commit -q --allow-empty -m later
        git switch -q main; touch recordings/theirs.mcap; git add -A; git commit -qm theirs
        git switch -qc trial; git merge -q --no-ff -m merge topic
        """
            .formatted(change));
    runner.set("event.pull_request.base.sha", shell("git -C origin rev-parse start"));
    runner.set("event.pull_request.head.sha", shell("git -C origin rev-parse topic"));
  }

  private Path checkOut(String options) throws Exception {
    Path checkout = Files.createTempDirectory(scratch, "checkout");
    shell("git clone -q --no-local " + options + " origin " + checkout.getFileName());
    return checkout;
  }

  private Runner.Job run(Path checkout) throws Exception {
    String artifact = checkout.getFileName().toString();
    return runner
        .run(
            checkout,
            Map.of(
                "recordings",
                "recordings",
                "tolerance",
                "./bounds.yaml",
                "artifact-name",
                artifact))
        .expect(0);
  }

  @Test
  void editsAreFoundInAShallowTrialMergeAndInAWholeBranch() throws Exception {
    openPullRequest(
        """
        for file in recordings/{changed.mcap,tolerance.yaml,kept.tolerance.yaml} bounds.yaml Node.java; do
          echo new >"$file"
        done
        rm recordings/removed.mcap\
        """);
    for (String options : List.of("--depth 1 -b trial", "-b topic")) {
      Runner.Job job = run(checkOut(options));
      assertThat(job.outputs()).containsEntry("edited", "true");
      assertThat(job.commands())
          .allMatch(command -> command.name().equals("warning"))
          .extracting(WorkflowCommand::file)
          .containsExactly(
              "bounds.yaml",
              "recordings/changed.mcap",
              "recordings/kept.tolerance.yaml",
              "recordings/removed.mcap",
              "recordings/tolerance.yaml");
      assertThat(job.summary())
          .containsSubsequence(
              "changes the tolerance file <code>bounds.yaml",
              "adds the tolerance file <code>recordings/kept.tolerance.yaml",
              "removes the recording <code>recordings/removed.mcap",
              "The Markdown report.");
    }
  }

  @Test
  void aChangeOfCodeAloneIsNotPointedOut() throws Exception {
    openPullRequest("echo new >Node.java");
    Path checkout = checkOut("--depth 2 -b trial");
    shell("rm -rf origin");
    Runner.Job job = run(checkout);
    assertThat(job.outputs()).containsEntry("edited", "false");
    assertThat(job.commands()).isEmpty();
    assertThat(job.summary()).startsWith("The Markdown report.");
  }

  @Test
  void aCheckoutOfAnotherUserIsRead() throws Exception {
    assumeTrue(shell("id -u").equals("0"), "only root can give a folder to another user");
    openPullRequest("echo new >recordings/changed.mcap");
    Path checkout = checkOut("-b trial");
    shell("chown -R 1001 " + checkout.getFileName());
    assertThat(run(checkout).outputs()).containsEntry("edited", "true");
  }

  @Test
  void aFileNameStaysText() throws Exception {
    openPullRequest("touch $'recordings/<b>[a](b)`c`,\\n::error::d.mcap'");
    Runner.Job job = run(checkOut("-b trial"));
    assertThat(job.commands())
        .extracting(WorkflowCommand::file)
        .containsExactly("recordings/<b>[a](b)`c`,\n::error::d.mcap");
    assertThat(job.summary())
        .contains(
            "<code>recordings/&#60;b&#62;&#91;a&#93;&#40;b&#41;&#96;c&#96;,\uFFFD&#58;&#58;error&#58;&#58;d.mcap</code>");
  }

  @Test
  void onlyASubmoduleWithRecordingsCounts() throws Exception {
    openPullRequest(
        """
        for module in recordings/fleet vendor; do
          mkdir $module; git update-index --add --cacheinfo "160000,$(git rev-parse HEAD),$module"
        done\
        """);
    assertThat(run(checkOut("-b trial")).commands())
        .extracting(WorkflowCommand::file)
        .containsExactly("recordings/fleet");
  }

  @Test
  void aFileOfAnyNameCountsAmongTheRecordingsUnlessTheCodeIsThereToo() throws Exception {
    openPullRequest("touch recordings/monday");
    Path checkout = checkOut("-b trial");
    assertThat(run(checkout).commands())
        .extracting(WorkflowCommand::file)
        .containsExactly("recordings/monday");
    assertThat(runner.run(checkout, Map.of("recordings", ".")).outputs())
        .containsEntry("edited", "false");
  }

  @Test
  void shardsWarnOnceAndTheMergeRepeatsTheList() throws Exception {
    openPullRequest("echo new >recordings/changed.mcap");
    Path checkout = checkOut("-b trial");
    assertThat(runner.run(checkout, Map.of("recordings", "recordings", "shard", "2/2")).commands())
        .isEmpty();
    assertThat(runner.run(scratch, Map.of("merge", "true")).expect(0).summary())
        .contains("changes the recording <code>recordings/changed.mcap");
  }

  @Test
  void whereItCannotTellItSaysWhy() throws Exception {
    openPullRequest("echo new >recordings/changed.mcap");
    Map<String, Path> checkouts =
        Map.of(
            "its base could not be fetched", checkOut("--depth 1 -b trial"),
            "does not reach back", checkOut("--depth 1 -b topic"),
            "the checkout is not this pull request", checkOut("-b main"),
            "not in a git checkout", Files.createDirectory(scratch.resolve("unpacked")));
    shell("rm -rf origin");
    for (Map.Entry<String, Path> checkout : checkouts.entrySet()) {
      Runner.Job job = run(checkout.getValue());
      assertThat(job.outputs()).containsEntry("edited", "unknown");
      assertThat(job.summary()).contains("cannot tell", checkout.getKey());
      assertThat(job.commands()).extracting(WorkflowCommand::name).containsExactly("warning");
    }
  }

  @Test
  void plainBagsAreJudgedAgainstTheBaseAndADifferenceCanBeAccepted() throws Exception {
    openPullRequest("echo new >Node.java");
    Path checkout = checkOut("--depth 1 -b trial");
    releases.publish(StandIn.reporting(1, List.of()) + "echo \"$@\"; exit 1");

    Runner.Job job =
        runner.run(
            checkout,
            Map.of(
                "recordings", "recordings", "base", "true", "accept", "true", "build", "make all"));

    assertThat(job.log())
        .contains("--base=" + shell("git -C origin rev-parse main") + " --build=make all");
    assertThat(job.exitCode()).isZero();
    assertThat(job.summary()).contains("These differences were accepted");

    Map<String, Map<String, Object>> unacceptable =
        Map.of(
            "broken",
            Map.of("status", "broken"),
            "stored",
            Map.of(
                "passed",
                false,
                "reprise",
                Map.of("commands", Map.of("accept", "reprise bag accept"))));
    for (String name : unacceptable.keySet()) {
      releases.publish(StandIn.reporting(1, List.of(unacceptable.get(name))) + "exit 1");
      runner
          .run(
              checkout,
              Map.of(
                  "recordings",
                  "recordings",
                  "base",
                  "true",
                  "accept",
                  "true",
                  "artifact-name",
                  name))
          .expect(1);
    }
  }
}
