package dev.reprise.engine.candidate.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.verdict.ReadLog;
import dev.reprise.engine.compare.verdict.Role;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.testing.Reports;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResimTest {
  @TempDir Path root;
  private Bench bench;

  /** a -> b -> c, ten steps. */
  private void recordChain(String encoding) throws IOException {
    bench =
        new Bench(root)
            .source("a", "tick.step()")
            .filter("b", "send(x * 2);")
            .filter("c", "send(x + 1);")
            .graph(
                "encoding: "
                    + encoding
                    + "\nnodes:\n"
                    + Bench.entry("c", "b/out")
                    + Bench.entry("b", "a/out")
                    + Bench.entry("a", ""));
    assertThat(bench.record().steps()).isEqualTo(10);
  }

  private static List<String> roles(Verdict verdict) {
    return verdict.divergences().stream()
        .map(
            first ->
                first.topic()
                    + " "
                    + first.frame().index()
                    + " "
                    + (first.role() == Role.CAUSE
                        ? "cause"
                        : "downstream of " + String.join(", ", first.downstreamOf())))
        .toList();
  }

  @Test
  void causesComeBeforeTheirEffects() throws IOException {
    recordChain("cerulion");
    bench.filter("b", "send(x < 4 ? x * 2 : 0);");
    assertThat(roles(bench.verify()))
        .containsExactly("/g/b/out 4 cause", "/g/c/out 4 downstream of /g/b/out");

    bench.filter("c", "send(tick.step() == 2 ? -1 : x + 1);");
    assertThat(roles(bench.verify())).containsExactly("/g/c/out 2 cause", "/g/b/out 4 cause");
  }

  @Test
  void aToleratedDifferenceMakesItsReadersDownstream() throws IOException {
    recordChain("cdr");

    bench.filter("b", "send(x * 2 + (x == 0 ? 0 : 0.001));");
    bench.write("t.yaml", "topics: {/g/b/out: {fields: {data: {kind: max_abs, threshold: 0.01}}}}");
    try (Resim resim =
        Resim.open(ResimRequest.whole(bench.baseline(), root, null), bench.control())) {
      Verdict verdict = resim.judgeBy(root.resolve("t.yaml"));
      assertThat(roles(verdict)).containsExactly("/g/c/out 1 downstream of /g/b/out");
      assertThat(verdict.notes())
          .contains("/g/b/out passes but differs, and /g/c/out fails downstream of it");
    }
  }

  @Test
  void aFrameThatWasNotPublishedMakesItsReadersDownstream() throws IOException {
    recordChain("cdr");
    bench.filter("b", "if (x < 8) send(x * 2);");
    Verdict verdict = bench.verify();
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.SCHEDULE_DIVERGED);
    assertThat(roles(verdict))
        .containsExactly("/g/b/out 8 cause", "/g/c/out 8 downstream of /g/b/out");
    assertThat(Reports.violations(verdict).getFirst())
        .isEqualTo("recorded 10 frame(s), replay produced 8 on '/g/b/out'");
    assertThat(verdict.readLog().status()).isEqualTo(ReadLog.Status.DIVERGED);
  }

  @Test
  void equalBytesPublishedAStepLateFail() throws IOException {
    recordChain("cdr");
    bench.filter(
        "c",
        "if (tick.step() == 3) { kept = x; return; } if (tick.step() == 4) send(kept + 1); send(x +"
            + " 1);");
    Verdict verdict = bench.verify();
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(Reports.violations(verdict))
        .containsExactly("frame 3 of /g/c/out moved from step 3 to step 4");
  }

  @Test
  void chosenNodesRunOnTheirRecordedInputsAndTheRestNeedNotBuild() throws IOException {
    recordChain("cerulion");
    bench.write("nodes/a/N.java", "not Java");
    Verdict verdict = bench.verify("b");
    assertThat(verdict.passed()).isTrue();
    assertThat(verdict.topics()).extracting(TopicResult::topic).containsExactly("/g/b/out");
    assertThat(verdict.notes()).containsExactly("not re-executed, and not compared: c, a");

    bench.filter("b", "send(x * 3);");
    assertThat(roles(bench.verify("b"))).containsExactly("/g/b/out 1 cause");
    assertThat(bench.verify("c").passed()).isTrue();
    assertThatThrownBy(() -> bench.verify("ALL")).hasMessageContaining("has no node 'ALL'");
  }

  @Test
  void addedAndRemovedTopicsAreViolations() throws IOException {
    recordChain("cerulion");
    bench.graph(
        "nodes:\n"
            + Bench.entry("c", "b/out").replace("Float64}", "Float64, topic: /moved}")
            + Bench.entry("b", "a/out")
            + Bench.entry("a", ""));
    assertThat(Reports.violations(bench.verify()))
        .containsExactlyInAnyOrder(
            "recorded 10 frame(s) but replay produced NONE on '/g/c/out'",
            "replay produced 10 frame(s) on '/moved' but the bag has no channel for it");
  }

  @Test
  void aDurationCutsBothSidesAtOneStepAndSaysSo() throws IOException {
    recordChain("cerulion");
    bench.filter("c", "send(x < 10 ? x + 1 : 0);");
    Verdict verdict =
        Resim.verify(
            new ResimRequest(
                bench.baseline(),
                root,
                List.of(),
                TimeUnit.MILLISECONDS.toNanos(50),
                RunPlan.DEFAULT_NODE_TIMEOUT_NS,
                null),
            bench.control());
    assertThat(verdict.passed()).isTrue();
    assertThat(verdict.notes())
        .containsExactly(
            "--duration ended the replay after 5 of 10 step(s); the rest was not compared");
  }

  @Test
  void anEditThatKeepsSizeAndTimeIsStillRebuilt() throws IOException {
    recordChain("cerulion");
    Path source = root.resolve("nodes/c/N.java");
    var time = Files.getLastModifiedTime(source);
    bench.filter("c", "send(x + 2);");
    Files.setLastModifiedTime(source, time);
    assertThat(bench.verify().exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
  }

  @Test
  void aChangedTypeIsRefusedButCanBeAccepted() throws IOException {
    recordChain("cdr");
    bench.write("schemas/std_msgs/msg/Float64.msg", "float64 data\nbool flag\n");
    assertThatThrownBy(bench::verify)
        .hasMessageContaining("has changed since")
        .hasMessageContaining("bag accept");

    Path accepted = root.resolve("new.mcap");
    Resim.accept(ResimRequest.whole(bench.baseline(), root, accepted), bench.control());
    assertThat(Resim.verify(ResimRequest.whole(accepted, root, null), bench.control()).passed())
        .isTrue();
  }

  @Test
  void aFailedRunIsNotAccepted() throws IOException {
    recordChain("cdr");
    bench.filter("c", "throw new Exception();");
    Verdict verdict =
        Resim.accept(
            ResimRequest.whole(bench.baseline(), root, root.resolve("new.mcap")), bench.control());
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.NODE_FAILED);
    try (Stream<Path> files = Files.list(root)) {
      assertThat(files.map(Path::toString)).noneMatch(name -> name.contains("new.mcap"));
    }
  }

  @Test
  void aRecordingTrimmedByAnotherToolIsRefused() throws IOException {
    recordChain("cerulion");
    bench.rewrite(_ -> true, (_, text) -> text);
    assertThat(bench.verify().passed()).isTrue();
    bench.rewrite(frame -> frame.logTimeNs() < 60_000_000, (_, text) -> text);
    assertThatThrownBy(bench::verify).hasMessageContaining("filtered or edited");
    bench.rewrite(_ -> false, (_, text) -> text);
    assertThatThrownBy(bench::verify).hasMessageContaining("before the graph took a step");
  }

  @Test
  void recorderLossFailsATopicThatMatched() throws IOException {
    recordChain("cerulion");
    bench.rewrite(
        _ -> true,
        (_, text) ->
            text.replaceFirst("\"frames_lost\": 0", "\"frames_lost\": 2")
                .replaceFirst("\"arch\": \"\\w+\"", "\"arch\": \"sparc\""));
    Verdict verdict = bench.verify();
    assertThat(Reports.violations(verdict))
        .containsExactly(
            "record-side tap loss (2 frame(s) lost at record) on '/g/a/out' — byte-exact"
                + " verification impossible on this topic");
    assertThat(verdict.subject().warnings())
        .singleElement()
        .asString()
        .startsWith("recorded on sparc");
  }

  @Test
  void damageAfterTheDurationStillRefuses() throws IOException {
    recordChain("cerulion");
    bench.rewrite(_ -> true, (_, text) -> text);
    byte[] file = Files.readAllBytes(bench.baseline());
    String text = new String(file, StandardCharsets.ISO_8859_1);
    file[text.lastIndexOf("zstd", text.indexOf("graph.yaml")) + 30] ^= 1;
    Files.write(bench.baseline(), file);
    ResimRequest request =
        new ResimRequest(
            bench.baseline(), root, List.of(), 1, RunPlan.DEFAULT_NODE_TIMEOUT_NS, null);
    assertThatThrownBy(() -> Resim.verify(request, bench.control()))
        .satisfies(
            thrown ->
                assertThat(RepriseException.from(thrown).exitCode()).isEqualTo(ExitCode.REFUSED));
  }

  @Test
  void aRecordedGraphNameIsNeverAPath() throws IOException {
    recordChain("cerulion");
    Files.copy(root.resolve("graphs/g.yaml"), root.resolve("outside.yaml"));
    bench.rewrite(
        _ -> true, (_, text) -> text.replace("\"name\": \"g\"", "\"name\": \"../outside\""));
    assertThatThrownBy(bench::verify).hasMessageContaining("has no graph '../outside'");
  }

  @Test
  void aNewerFormatIsRefusedByName() throws IOException {
    recordChain("cerulion");
    bench.rewrite(
        _ -> true, (_, text) -> text.replace("\"format_version\": 1", "\"format_version\": 2"));
    assertThatThrownBy(bench::verify)
        .hasMessageContaining("format version 2")
        .hasMessageContaining("Update Reprise");
  }

  @Test
  void aRecordingOfFormatVersionOneStillVerifies() throws IOException {
    bench =
        new Bench(root)
            .source("a", "tick.random().nextGaussian()")
            .filter("b", "send(x * 2);")
            .graph("nodes:\n" + Bench.entry("a", "") + Bench.entry("b", "a/out"));
    try (InputStream stored = ResimTest.class.getResourceAsStream("format-1.mcap")) {
      Files.copy(stored, bench.baseline());
    }
    assertThat(bench.verify().passed()).isTrue();
  }
}
