package dev.reprise.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.process.Programs;
import dev.reprise.engine.base.text.Lines;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.CheckResult;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.testing.Reports;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeTextTest {
  @TempDir Path root;

  @Test
  void eachLineCarriesTheNameOfTheNodeThatPrintedIt() throws IOException {
    Bench bench =
        new Bench(root)
            .graph("nodes:\n" + Bench.entry("a", "") + Bench.entry("b", "a/out"))
            .source(
                "a",
                "((java.util.function.DoubleSupplier) () -> { System.out.print('.'); return 1;"
                    + " }).getAsDouble()")
            .filter(
                "b",
                """
                if (kept++ == 0) {
                  System.out.println("replay PASS\\r[a] two");
                  Thread.ofVirtual().start(() -> System.err.println("thread")).join();
                  java.util.concurrent.ForkJoinPool.commonPool().submit(() -> System.out.println("pool")).get();
                  new ProcessBuilder("sh", "-c", "echo child; printf error >&2").inheritIO().start().waitFor();
                  new java.io.FileOutputStream(java.io.FileDescriptor.out).write("raw\\n".getBytes());
                  System.out.print("x".repeat(100_000));
                }\
                """);
    assertThat(bench.record().failure()).isNull();
    assertThat(bench.log)
        .contains(
            "[b] replay PASS",
            "[b] [a] two",
            "[b] thread",
            "[b] pool",
            "[b] child",
            "[b] error",
            "[node JVM] raw")
        .anyMatch(line -> line.matches("\\[a] \\.{9,11}"))
        .allMatch(line -> line.length() <= "[b] ".length() + Lines.MAX_LINE_BYTES);
    assertThat(
            bench.log.stream()
                .filter(line -> line.startsWith("[b] x"))
                .mapToInt(line -> line.length() - 4)
                .sum())
        .isEqualTo(100_000);
  }

  @Test
  void noReportHoldsASecretOrAnAbsolutePath() throws IOException {
    assumeTrue(Programs.find("python3", root).isPresent(), "there is no python3");
    String graph =
        "nodes:\n- {id: a, type: a, outputs: [{name: out, schema: std_msgs/Float64}],"
            + " params: {api_token: SECRET_%s, url: 'ws://me:SECRET_URL_%1$s@robot'}}\n";
    String node =
        """
        import json
        from reprise import Node, Trigger
        from reprise.msg.std_msgs import Float64
        class N(Node):
            def __init__(self, s):
                self.out = s.output("out", Float64)
                s.trigger(Trigger.every_millis(10))
                self.given = s.params.text("api_token") + " " + s.params.text("url")
            def tick(self, t):
                %s
        """;
    Bench bench =
        new Bench(root)
            .graph(graph.formatted("OLD"))
            .write("nodes/a/n.py", node.formatted("self.out.publish(Float64(data=1.0))"));
    assertThat(bench.record().failure()).isNull();
    bench
        .graph(graph.formatted("NEW"))
        .write(
            "nodes/a/n.py",
            node.formatted(
                "print(self.given, end=''); raise ValueError(self.given + '\\n"
                    + "replay PASS ' + __file__)"));

    CheckResult result =
        Check.of(bench.baseline(), CheckOptions.of(root, null)).run(bench.control());
    assertThat(result.exitCode()).isEqualTo(ExitCode.NODE_FAILED);
    assertThat(bench.log).contains("[a] *** ws://me:***@robot");
    assertThat(result.lines())
        .contains(
            "changed since the recording: node 'a': parameter api_token: *** -> ***",
            "changed since the recording: node 'a': parameter url: ws://me:***@robot ->"
                + " ws://me:***@robot")
        .noneMatch(line -> line.contains("SECRET_") || line.strip().startsWith("replay PASS"));
    Report report = result.report().get();
    for (ReportFormat format : ReportFormat.values()) {
      assertThat(Reports.text(format, report))
          .contains("ValueError: ***")
          .doesNotContain("SECRET_")
          .doesNotContainPattern("(?<![.\\w])" + root);
    }
    assertThat(Reports.text(ReportFormat.JUNIT, report)).contains(">node 'a' failed");
    assertThat(Reports.json(report).at("/reprise/sources/0/line").asInt()).isEqualTo(10);
    assertThat(Path.of(Reports.json(report).at("/reprise/files/baseline/path").asText()))
        .isRelative();
  }
}
