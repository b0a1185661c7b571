package dev.reprise.engine.workspace.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.process.Programs;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.testing.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StaleCodeTest {
  @TempDir Path root;
  private Bench bench;

  @BeforeEach
  void oneNode() throws IOException {
    bench = new Bench(root).graph("nodes:\n" + Bench.entry("a", ""));
  }

  @Test
  void constantsBehindManifestsAreCompiledAgainAndTheirFileIsNamed() throws IOException {
    jar("team/outer.jar", "outer", "", "Class-Path: my%20lib/middle.jar absent.jar");
    jar("team/my lib/middle.jar", "middle", "1", "Class-Path: ../outer.jar ../classes/");
    compile("team/classes", "inner", "1");
    bench
        .source("a", "middle.L.MAX + inner.L.MAX")
        .write("nodes/a/node.yaml", "classpath: [../../team/outer.jar]");
    bench.record();

    jar("team/outer.jar", "outer", "", "Class-Path: my%20lib/middle.jar\nBuilt-By: ci");
    assertThat(bench.verify().subject().changes()).isEmpty();

    compile("team/classes", "inner", "2");
    assertDiverges("node 'a': its code changed in team/classes");

    compile("team/classes", "inner", "1");
    jar("team/my lib/middle.jar", "middle", "2", "Class-Path: ../classes/");
    assertDiverges("node 'a': its code changed in team/my lib/middle.jar");
  }

  @Test
  void noPycHidesAChangeHoweverLateOrOddlyItsModuleIsLoaded() throws Exception {
    List<String> modules = List.of("lib/late.py", "lib/by_path.py", "site-packages/edited.py");
    pythonNode(
        """
        sys.path += ["lib", "site-packages"]
        import late, edited
        spec = importlib.util.spec_from_file_location("any", "lib/by_path.py")
        by_path = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(by_path)
        self.out.publish(Float64(data=late.MAX * by_path.MAX * edited.MAX))
        """);
    writeKeepingTimes(modules, "MAX = 1.0");
    assertThat(
            new ProcessBuilder("python3", "-m", "compileall", "-q", "lib", "site-packages")
                .directory(root.toFile())
                .start()
                .waitFor())
        .isZero();
    writeKeepingTimes(modules, "MAX = 2.0");
    bench.record();
    assertThat(bench.cat("/g/a/out")).startsWith("0.010000000 {data: 8}");
    bench.write("lib/unused.py", "");
    assertThat(bench.verify().subject().changes()).isEmpty();

    writeKeepingTimes(modules, "MAX = 1.0");
    assertDiverges(
        "node 'a': its code changed in lib/by_path.py, lib/late.py, site-packages/edited.py");
  }

  @Test
  void aProgramsScriptAndItsModulesAreNamedAndNeverStale() throws Exception {
    assumeTrue(Programs.find("python3", root).isPresent(), "needs python3");
    String script =
        """
        import os, socket, struct, limits
        link = socket.socket(socket.AF_UNIX)
        link.connect(os.environ["REPRISE_SOCKET"])
        requests = link.makefile("rb")
        replies = {
            1: b'{"protocol": 1, "outputs": [{"name": "out", "type": "std_msgs/Float64"}],'
               b' "trigger": {"policy": "period", "interval_ns": 10000000}}',
            2: struct.pack("<IIdI", 1, 0, limits.MAX, 0),
            3: bytes(9),
        }
        while (header := struct.unpack("<II", requests.read(8)))[0] in replies:
            requests.read(header[1])
            link.sendall(struct.pack("<II", header[0], len(replies[header[0]])) + replies[header[0]])
        """;
    bench
        .write("lib/main.py", script)
        .write("nodes/a/node.yaml", "command: [python3, ../../lib/main.py]");
    writeKeepingTimes(List.of("lib/limits.py"), "MAX = 1.0");
    assertThat(TetheredProcess.output(List.of("python3", "-m", "compileall", path("lib"))))
        .isPresent();
    bench.record();
    writeKeepingTimes(List.of("lib/limits.py"), "MAX = 2.0");
    bench.write("lib/main.py", script + "# edited");
    assertDiverges("node 'a': its code changed in lib/limits.py, lib/main.py");
  }

  @Test
  void aRecordingWithOnlySourceHashesIsComparedByThose() throws IOException {
    pythonNode("sys.path.append('lib'); import limits; self.out.publish(Float64())");
    bench.write("lib/limits.py", "").record();
    bench.rewrite(
        _ -> true,
        (name, text) ->
            name.equals(RunManifest.FINAL_CODE) ? "" : text.replace("\"code\":", "\"other\":"));
    assertThat(bench.verify().subject().changes()).isEmpty();

    bench.write("nodes/a/helper.py", "");
    assertThat(bench.verify().subject().changes())
        .map(Change::describe)
        .containsExactly("node 'a': its code changed");
  }

  @Test
  void damagedBuildsAreMadeAgainAndSoundOnesAreNot() throws IOException {
    pythonNode("self.out.publish(Float64())");
    bench.source("b", "1").graph("nodes:\n" + Bench.entry("a", "") + Bench.entry("b", "")).record();
    bench.log.clear();
    assertThat(bench.verify().passed()).isTrue();
    assertThat(bench.log).isEmpty();

    try (Stream<Path> files = Files.walk(root.resolve(".reprise"))) {
      for (Path file :
          files
              .filter(file -> file.toString().matches(".*(jar|class-name|Float64.java|msgs.py)"))
              .toList()) {
        Files.write(file, new byte[(int) Files.size(file)]);
      }
    }
    assertThat(bench.verify().passed()).isTrue();
    assertThat(bench.log).containsExactly("building node a", "building node b");
  }

  private void assertDiverges(String change) {
    Verdict verdict = bench.verify();
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(verdict.subject().changes()).map(Change::describe).containsExactly(change);
  }

  private void pythonNode(String tick) throws IOException {
    assumeTrue(Programs.find("python3", root).isPresent(), "needs python3");
    bench.write(
        "nodes/a/n.py",
        """
        import importlib.util, sys
        from reprise import Node, Trigger
        from reprise.msg.std_msgs import Float64
        class N(Node):
            def __init__(self, node):
                self.out = node.output("out", Float64)
                node.trigger(Trigger.every_millis(10))
            def tick(self, tick):
        """
            + tick.indent(8));
  }

  private void writeKeepingTimes(List<String> files, String text) throws IOException {
    for (String file : files) {
      bench.write(file, text);
      Files.setLastModifiedTime(root.resolve(file), FileTime.fromMillis(1_000_000_000_000L));
    }
  }

  private void compile(String folder, String name, String value) throws IOException {
    bench.write(
        "src/L.java",
        "package %s; public class L { public static final double MAX = 0%s; }"
            .formatted(name, value));
    tool("javac", "-proc:none", "-d", path(folder), path("src/L.java"));
  }

  private void jar(String file, String name, String value, String manifest) throws IOException {
    compile("src/classes", name, value);
    bench.write("src/manifest", manifest + "\n").write(file, "");
    tool("jar", "cfm", path(file), path("src/manifest"), "-C", path("src/classes"), name);
  }

  private String path(String file) {
    return root.resolve(file).toString();
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
