package dev.reprise.engine.check.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.CheckResult;
import dev.reprise.engine.check.suite.Merge;
import dev.reprise.engine.check.suite.Shard;
import dev.reprise.engine.check.suite.Suite;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.engine.report.saved.ReportFile;
import dev.reprise.engine.testing.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The workspace lies in a subfolder of its repository, where paths are easiest to get wrong. */
class SuiteCoverageTest {
  private static final String PYTHON = "/usr/bin/python3";
  private static final String SOURCE_ONLY = "nodes:\n" + Bench.entry("source", "");

  @TempDir Path top;
  private Bench bench;

  @BeforeEach
  void makeRepository() throws IOException {
    bench = new Bench(top.resolve("robot"));
    bench.write(".gitignore", "*.mcap\n");
    git("init", "--quiet");
  }

  @Test
  void javaChangesThatNoRecordingExecutesAreNamedInEveryReport() throws IOException {
    String limit = "\nif (x > 5) {\n send(Math.min(x,\n 7));\n return;\n}\nsend(x);\n";
    bench
        .source("source", "1")
        .node(
            "mute",
            "",
            "node.output(\"out\", Float64.class); node.trigger(Trigger.everyMillis(10));",
            "")
        .filter("limit", limit)
        .filter("idle", limit)
        .filter("spare", limit)
        .filter("old", limit)
        .graph(
            SOURCE_ONLY
                + Bench.entry("mute", "")
                + Bench.entry("limit", "source/out")
                + Bench.entry("idle", "mute/out"));
    commitAndRecord();
    Files.copy(bench.baseline(), bench.root.resolve("second.mcap"));
    for (String type : List.of("limit", "idle", "spare")) {
      bench.filter(type, limit.replace("7", "8").replace("send(x)", "send(x + 0)"));
    }

    assertThat(bench.verify().warnings())
        .containsExactly("node 'idle' changed and never fired, so this replay does not test it");

    Path first = saved(suite(new Shard(1, 2)), "1.json");
    CheckResult second = suite(new Shard(2, 2));
    assertThat(second.caveats()).isEmpty();
    CheckResult merged = Merge.of(List.of(first, saved(second, "2.json")));

    assertThat(merged.exitCode()).isEqualTo(ExitCode.PASS);
    assertThat(merged.caveats())
        .containsExactly(
            "WARNING: node 'idle' of graph 'g' changed, and no recording fired it",
            "WARNING: node type 'spare' changed, and no recording runs it",
            missed("robot/nodes/idle/N.java:9, 12"),
            missed("robot/nodes/limit/N.java:9"),
            missed("robot/nodes/spare/N.java:9, 12"));
    for (ReportFormat format : ReportFormat.values()) {
      assertThat(new String(format.render(merged.report().get()), UTF_8))
          .contains("no recording fired it", "robot/nodes/limit/N.java:9")
          .doesNotContain("this replay does not test it");
    }
    assertThat(ReportFile.read(saved(merged, "all.json")).choices().getFirst().caveats())
        .contains("node type 'spare' changed, and no recording runs it");
    assertThat(top.resolve("out/jacoco.xml"))
        .content()
        .contains("<package name=\"robot/nodes/old\">")
        .doesNotContain("class name=\"std_msgs");
    assertThat(top.resolve("out/jacoco-html/robot.nodes.limit/N.java.html"))
        .content()
        .contains("class=\"nc\" id=\"L8\"", "class=\"fc\" id=\"L12\"");
    assertThat(top.resolve("out/jacoco.exec")).isNotEmptyFile();
  }

  @Test
  void pythonCountsSharedCodeAndNodesThatNeverRan() throws IOException {
    assumeTrue(
        TetheredProcess.output(List.of(PYTHON, "-c", "import coverage")).isPresent(),
        "needs Debian's python3-coverage");
    String shared =
        "def limit(x):\n    if x > 5:\n        return min(x,\n            7)\n    return x\n";
    bench.write("lib/shared.py", shared).graph(SOURCE_ONLY);
    python("source", PYTHON);
    python("spare", PYTHON);
    commitAndRecord();
    bench.write("lib/shared.py", shared.replace("7", "8").replace("return x", "return +x"));

    CheckResult result = suite(Shard.WHOLE);

    assertThat(result.exitCode()).isEqualTo(ExitCode.PASS);
    assertThat(result.caveats()).containsExactly(missed("robot/lib/shared.py:4"));
    assertThat(top.resolve("out/coverage.xml"))
        .content()
        .containsPattern("filename=\"robot/nodes/spare/n.py\"[^>]* line-rate=\"0\"")
        .containsPattern("filename=\"robot/nodes/source/n.py\"[^>]* line-rate=\"1\"")
        .doesNotContain("reprise/", top.toString());
    assertThat(top.resolve("out/htmlcov/index.html")).isNotEmptyFile();
    assertThat(top.resolve("out/.coverage")).isNotEmptyFile();
  }

  @Test
  void aMissingCoveragePyIsRefusedBeforeAnyReplay() throws IOException {
    python("source", "[python3, -S]");
    bench.graph(SOURCE_ONLY).write("base.mcap", "");

    assertThatThrownBy(() -> suite(Shard.WHOLE))
        .hasMessageContainingAll("node 'source'", "pip install coverage");
    assertThat(bench.log).noneMatch(line -> line.contains("base.mcap"));
  }

  @Test
  void cppIsCountedByGcov() throws IOException {
    String node =
        """
        #include <reprise/node.hpp>
        #include <std_msgs/msg/float64.hpp>
        struct N : reprise::Node {
          reprise::Output<std_msgs::msg::Float64> out;
          explicit N(reprise::Setup& node) {
            out = node.output<std_msgs::msg::Float64>("out");
            node.trigger(reprise::Trigger::every_millis(10));
          }
          void tick(reprise::Tick& tick) override {
            std_msgs::msg::Float64 value;
            if (tick.step > 1000) {
              value.data = 7;
            }
            out.publish(value);
          }
        };
        REPRISE_NODE(N)
        """;
    bench
        .graph(SOURCE_ONLY)
        .write("nodes/source/n.cpp", node)
        .write(
            "nodes/source/CMakeLists.txt",
            """
            cmake_minimum_required(VERSION 3.20)
            project(source CXX)
            set(CMAKE_CXX_FLAGS_RELWITHDEBINFO -O0)
            find_package(Reprise REQUIRED)
            reprise_add_node(source_node n.cpp)
            """);
    commitAndRecord();
    bench.write("nodes/source/n.cpp", node.replace("7", "8").replace("1000", "999"));

    assertThat(suite(Shard.WHOLE).caveats()).containsExactly(missed("robot/nodes/source/n.cpp:12"));
    assertThat(top.resolve("out/lcov.info"))
        .content()
        .containsOnlyOnce("SF:")
        .contains("SF:robot/nodes/source/n.cpp\n", "DA:12,0\n");
  }

  private void python(String type, String interpreter) throws IOException {
    bench
        .write("nodes/" + type + "/node.yaml", "python_path: [../../lib]\npython: " + interpreter)
        .write("lib/__init__.py", "")
        .write(
            "nodes/" + type + "/n.py",
            """
            from reprise import Node, Trigger
            from reprise.msg.std_msgs import Float64
            from shared import limit
            class N(Node):
                def __init__(self, node):
                    self.out = node.output("out", Float64)
                    node.trigger(Trigger.every_millis(10))
                def tick(self, tick):
                    self.out.publish(Float64(data=limit(1.0)))
            """);
  }

  private void commitAndRecord() throws IOException {
    git("add", ".");
    git("-c", "user.name=Test", "-c", "user.email=", "commit", "--no-gpg-sign", "-qm", "Start");
    bench.record();
  }

  private void git(String... arguments) throws IOException {
    List<String> command = Stream.concat(Stream.of("git"), Stream.of(arguments)).toList();
    TetheredProcess.Result ended =
        TetheredProcess.run(new ProcessBuilder(command).directory(top.toFile()));
    assertThat(ended.status()).as(ended.output()).isZero();
  }

  private CheckResult suite(Shard shard) {
    CheckOptions options = CheckOptions.of(bench.root, null);
    return new Suite(bench.root, options, shard, 1, true, null, top.resolve("out"))
        .run(bench.control());
  }

  private Path saved(CheckResult result, String name) throws IOException {
    return Files.write(top.resolve(name), ReportFormat.JSON.render(result.report().get()));
  }

  private static String missed(String place) {
    return "WARNING: changed lines that no recording executed: " + place;
  }
}
