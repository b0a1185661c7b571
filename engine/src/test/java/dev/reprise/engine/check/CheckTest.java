package dev.reprise.engine.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.testing.Reports;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
  @TempDir Path root;
  private Bench bench;

  @BeforeEach
  void workspace() throws IOException {
    bench =
        new Bench(root)
            .source("a", "tick.step()")
            .filter("b", "send(x);")
            .filter("c", "send(x);")
            .graph(
                "nodes:\n"
                    + Bench.entry("a", "")
                    + Bench.entry("b", "a/out")
                    + Bench.entry("c", "b/out"));
  }

  @Test
  void aReportTellsWhatDivergedWhatChangedAndWhatToRun() throws Exception {
    git("init", "-q");
    commit("Start");
    bench.record();
    bench.filter("b", "System.out.println(\"tick\"); send(x < 4 ? x : x + 0.5);");
    commit("Round up");

    Report report = verify(null);
    JsonNode ours = Reports.json(report).path("reprise");
    assertThat(report.exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(ours.at("/commits/log").findValuesAsText("subject")).containsExactly("Round up");
    assertThat(ours.path("sources").findValuesAsText("path"))
        .singleElement()
        .asString()
        .endsWith("nodes/b/N.java");
    assertThat(ours.at("/output").toString()).contains("tick");
    assertThat(ours.at("/commands/accept").asText()).contains("bag accept", "base.new.mcap");
    assertThat(ours.at("/files/baseline/sha256").asText())
        .isEqualTo(
            HexFormat.of()
                .formatHex(
                    MessageDigest.getInstance("SHA-256")
                        .digest(Files.readAllBytes(bench.baseline()))));

    JsonNode cause = ours.at("/topics/0/first_divergence");
    assertThat(cause.at("/recorded/index").asInt()).isEqualTo(4);
    assertThat(
            ByteBuffer.wrap(cause.at("/replayed/data_base64").binaryValue())
                .order(ByteOrder.LITTLE_ENDIAN)
                .getDouble(32))
        .isEqualTo(4.5);
    assertThat(cause.at("/curves/0/worst").toString()).startsWith("[0.0,0.0,0.0,0.0,0.5,");
    assertThat(ours.at("/topics/0/lane").asText().replace(" ", "")).matches("={4}x+");
    assertThat(Reports.junitCases(report))
        .containsExactly("/g/b/out failure", "/g/c/out failure", "/g/a/out", "schedule");
    assertThat(Reports.text(ReportFormat.MARKDOWN, report))
        .containsSubsequence(
            "exit 1", "**cause** `/g/b/out`", "downstream `/g/c/out`", "its code changed");
  }

  @Test
  void everyFailureHasAReportThatFails() throws Exception {
    bench.record();
    bench.write("t.yaml", "topics:\n  /nope: {}\n");
    Report invalid = verify(root.resolve("t.yaml"));
    assertThat(invalid.exitCode()).isEqualTo(ExitCode.INVALID_TOLERANCE);
    assertThat(Reports.json(invalid).at("/reprise/sources/0/line").asInt()).isEqualTo(2);

    bench.filter("b", "send(y);");
    Report broken = verify(null);
    assertThat(broken.exitCode()).isEqualTo(ExitCode.NODE_FAILED);
    assertThat(Reports.json(broken).at("/reprise/sources/0/line").asInt()).isEqualTo(6);
    for (ReportFormat format : ReportFormat.values()) {
      assertThat(Reports.text(format, broken)).contains("cannot find symbol");
    }
    assertThat(Reports.junitCases(broken)).containsExactly("verdict error", "schedule skipped");

    bench.filter("b", "if (x > 2) throw new IllegalStateException(\"no\"); send(x);");
    Report thrown = verify(null);
    assertThat(Reports.json(thrown).at("/reprise/sources/0/line").asInt()).isEqualTo(6);
    assertThat(Reports.junitCases(thrown))
        .startsWith("node b error")
        .allMatch(one -> one.contains(" "));

    Files.write(bench.baseline(), Arrays.copyOf(Files.readAllBytes(bench.baseline()), 3000));
    Report cut = verify(null);
    assertThat(cut.exitCode()).isEqualTo(ExitCode.REFUSED);
    assertThat(Reports.json(cut).path("passed").asBoolean()).isFalse();
  }

  private Report verify(Path tolerance) {
    CheckResult result =
        Check.of(bench.baseline(), CheckOptions.of(root, tolerance)).run(bench.control());
    Report report = result.report().get();
    assertThat(report.exitCode()).isEqualTo(result.exitCode());
    return report;
  }

  private void commit(String subject) throws Exception {
    git("add", "graphs", "nodes");
    git(
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.invalid",
        "commit",
        "--no-gpg-sign",
        "-qm",
        subject);
  }

  private void git(String... arguments) throws Exception {
    assertThat(
            new ProcessBuilder(Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(root.toFile())
                .start()
                .waitFor())
        .isZero();
  }
}
