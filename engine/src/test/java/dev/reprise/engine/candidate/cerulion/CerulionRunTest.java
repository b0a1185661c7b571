package dev.reprise.engine.candidate.cerulion;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CerulionRunTest {
  @TempDir Path folder;
  private StandIn standIn;
  private Path recording;
  private final List<String> log = Collections.synchronizedList(new ArrayList<>());
  private RunControl control = new RunControl(log::add, _ -> {});

  @BeforeEach
  void install() throws IOException {
    standIn = new StandIn(folder);
    recording = Files.writeString(folder.resolve("a run; $(x).mcap"), "");
  }

  @Test
  void handlesOnlyWorkspacesWhoseNodesAreAllRust() throws IOException {
    Workspace workspace = new Workspace(standIn.workspace());
    Files.writeString(workspace.root().resolve("nodes/planner/plot.py"), "");
    assertThat(CerulionRun.handles(workspace)).isTrue();
    Files.writeString(
        Files.createDirectories(workspace.root().resolve("nodes/guard/src")).resolve("Guard.java"),
        "");
    assertThat(CerulionRun.handles(workspace)).isFalse();
    assertThat(CerulionRun.handles(new Workspace(folder))).isFalse();
  }

  @Test
  void passesOptionsOnAndRelaysOutputAndReport() throws IOException {
    standIn.set("report.json", StandIn.passingReport(2));
    standIn.set("output", "coordination: lockstep\nreplay PASS\n");
    Path tolerance = Files.writeString(folder.resolve("tolerance.yaml"), "");
    ResimRequest request =
        new ResimRequest(
            Path.of("").toAbsolutePath().relativize(recording),
            standIn.workspace(),
            List.of(),
            1_500_000_000,
            RunPlan.DEFAULT_NODE_TIMEOUT_NS,
            null);

    assertThat(invocation().run(request, true, tolerance, true))
        .isEqualTo(new CerulionRun(ExitCode.PASS, "", StandIn.passingReport(2), false));
    assertThat(log).containsExactly("coordination: lockstep", "replay PASS");
    assertThat(Files.readAllLines(standIn.file("arguments")))
        .containsSequence(
            "--resim",
            "all",
            "--duration",
            "1.5",
            "--strict-state",
            "--tolerance",
            tolerance.toString(),
            "--verify");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7})
  void passesEachFailingCodeOnWithItsError(int code) throws IOException {
    standIn.set("exit", code);
    standIn.set("output", "building\nError: the reason\n  and its cause\n");
    CerulionRun run = verify(null);
    assertThat(run.exitCode().code()).isEqualTo(code);
    assertThat(run.problem()).endsWith("It said: the reason\n  and its cause");
  }

  @Test
  void aDivergenceWithItsReportIsNoProblem() throws IOException {
    ObjectNode report = StandIn.passingReport(1).put("passed", false);
    standIn.set("report.json", report);
    standIn.set("exit", 6);
    assertThat(verify(null))
        .isEqualTo(new CerulionRun(ExitCode.SCHEDULE_DIVERGED, "", report, false));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"topics_checked": 0, "topics_passed": 0}                   | 2 | compared no frame
          {"ticks_replayed": 0}                                       | 2 | compared no frame
          {"topics_passed": 0, "declined_frame_comparisons": [{}]}    | 2 | compared no frame
          {"topics_passed": 1, "declined_frame_comparisons": [{}]}    | 0 | ''
          {"topics_passed": 1}                                        | 5 | `topics_passed`
          {"passed": false}                                           | 5 | `passed`
          {"passed": "true"}                                          | 5 | `passed`
          {"violations": [{}]}                                        | 5 | `violations`
          {"node_failures": [{}]}                                     | 5 | `node_failures`
          {"trace_divergence": {}}                                    | 5 | `trace_divergence`
          {"aborted": {}}                                             | 5 | `aborted`
          """)
  void aPassMustBeBorneOutByItsReport(String change, int code, String problem) throws IOException {
    standIn.set(
        "report.json",
        StandIn.passingReport(2).setAll(Json.parseObject(change.getBytes(UTF_8)).orElseThrow()));
    CerulionRun run = verify(null);
    assertThat(run.exitCode().code()).isEqualTo(code);
    assertThat(run.problem()).contains(problem);
  }

  @Test
  void onlyAVerdictNeedsAReport() throws IOException {
    assertThat(verify(null).exitCode()).isEqualTo(ExitCode.INTERNAL_ERROR);
    standIn.set("report.json", "{\"passed\": tr");
    assertThat(verify(null).problem()).contains("no readable report");
    assertThat(invocation().run(request(null), false, folder.resolve("unused.yaml"), false))
        .isEqualTo(new CerulionRun(ExitCode.PASS, "", null, false));
  }

  @ParameterizedTest
  @CsvSource({"exit, 101, exited with 101", "signal, KILL, signal 9"})
  void aCrashIsNoVerdictAndLeavesNoFrames(String file, String content, String problem)
      throws IOException {
    standIn.set("report.json", StandIn.passingReport(1));
    standIn.set("replayed.mcap", "half");
    standIn.set(file, content);
    CerulionRun run = verify(folder.resolve("out.mcap"));
    assertThat(run.exitCode()).isEqualTo(ExitCode.INTERNAL_ERROR);
    assertThat(run.problem()).contains(problem);
    assertThat(run.recordedOut()).isFalse();
    assertThat(folder.resolve("out.mcap")).doesNotExist();
  }

  @Test
  void keepsTheReplayedFramesWhereTheVersionCanAndNeverOverwrites() throws IOException {
    standIn.set("report.json", StandIn.passingReport(1));
    Path out = folder.resolve("new/out.mcap");
    assertThat(verify(out))
        .isEqualTo(new CerulionRun(ExitCode.PASS, "", StandIn.passingReport(1), false));
    assertThat(log).singleElement().asString().contains("has no --record-out");

    standIn.set("replayed.mcap", "frames");
    assertThat(verify(out).recordedOut()).isTrue();
    assertThat(verify(out).problem()).contains("already exists");
    assertThat(out).hasContent("frames");
  }

  @Test
  void refusesWhatItCannotDo() {
    CerulionRun missing =
        new Invocation(folder.toString(), control).run(request(null), true, null, false);
    assertThat(missing.exitCode()).isEqualTo(ExitCode.REFUSED);
    assertThat(missing.problem()).contains("no `cerulion` on PATH");

    ResimRequest some =
        new ResimRequest(
            recording,
            standIn.workspace(),
            List.of("planner"),
            RunPlan.UNLIMITED,
            RunPlan.DEFAULT_NODE_TIMEOUT_NS,
            null);
    assertThat(invocation().run(some, true, null, false).problem()).contains("Use --resim all");
    assertThat(standIn.file("arguments")).doesNotExist();
  }

  @Test
  @Timeout(30)
  void cancellingEndsItAndItsWorkers() throws Exception {
    standIn.set("hang", "");
    CompletableFuture<ProcessHandle> worker = new CompletableFuture<>();
    control =
        new RunControl(
            line -> {
              worker.complete(
                  ProcessHandle.of(Long.parseLong(line.replace("worker ", ""))).orElseThrow());
              control.cancel();
            },
            _ -> {});
    assertThatThrownBy(() -> verify(null)).isInstanceOf(CancellationException.class);
    // An orphan that nothing has reaped yet still counts as alive, but no longer has a command.
    while (worker.get().info().command().isPresent()) {
      Thread.sleep(10);
    }
  }

  @Test
  void signingInIsGraverThanAllButAnInternalError() {
    assertThat(
            Arrays.stream(ExitCode.values())
                .filter(code -> !ExitCode.SIGN_IN_NEEDED.isGraverThan(code)))
        .containsExactly(ExitCode.INTERNAL_ERROR, ExitCode.SIGN_IN_NEEDED);
  }

  private CerulionRun verify(@Nullable Path recordOut) {
    return invocation().run(request(recordOut), true, null, false);
  }

  private ResimRequest request(@Nullable Path recordOut) {
    return ResimRequest.whole(recording, standIn.workspace(), recordOut);
  }

  private Invocation invocation() {
    return new Invocation(standIn.binFolder().toString(), control);
  }
}
