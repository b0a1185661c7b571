package dev.reprise.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.process.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PythonNodesIT {
  private static final String TRACKER = "nodes/tracker/tracker.py";

  @TempDir Path scratch;

  @BeforeAll
  static void needsPython() {
    boolean found = Programs.find("python3", Path.of("")).isPresent();
    assumeTrue(found || Boolean.getBoolean("reprise.requireTools"), "there is no python3");
  }

  @Test
  void theExampleVerifiesUntilAConstantChanges() throws Exception {
    Cli cli = Cli.inExample("python_tracker", scratch);
    cli.run("graph", "run", "python_tracker", "--fast", "--duration", "2", "--record", "a.mcap")
        .expect(0);
    cli.run("a.mcap", "--verify").expect(0);
    cli.edit(TRACKER, "VELOCITY_GAIN = 0.1", "VELOCITY_GAIN = 0.2");
    assertThat(cli.run("a.mcap", "--verify").expect(1).err())
        .contains("cause: field 'twist.twist.linear.x'", "node 'tracker': its code changed");
    try (Stream<Path> files = Files.walk(scratch)) {
      assertThat(files).noneMatch(file -> file.endsWith("__pycache__"));
    }
  }

  @Test
  void aCaptureResumesStateAndEveryGenerator() throws Exception {
    Cli cli =
        node(
            "self.total = 0.0",
            """
            self.total += random.random() + tick.random.next_double() + hash("a") % 7
            self.out.publish(Float64(data=self.total))
            if tick.step == 900: tick.capture("late")
            """);
    Files.writeString(
        scratch.resolve("nodes/n/n.py"),
        """
            def save(self): return {'total': self.total}
            def restore(self, state): self.total = state['total']
        """,
        StandardOpenOption.APPEND);
    cli.run("graph", "run", "g", "--fast", "--duration", "10", "--flashback", "2").expect(0);
    String capture;
    try (Stream<Path> captures = Files.list(scratch.resolve("flashback"))) {
      capture =
          captures
              .filter(file -> file.toString().endsWith(".mcap"))
              .findFirst()
              .orElseThrow()
              .toString();
    }
    cli.run(
            "bag",
            "play",
            capture,
            "--resim",
            "all",
            "--verify",
            "--strict-state",
            "--report",
            "r.json")
        .expect(0);
    assertThat(cli.json("r.json").at("/rank_execution/0/first_step").asLong()).isPositive();
    cli.edit("nodes/n/n.py", "= state['total']", "= 0.0");
    cli.run(capture, "--verify").expect(1);
  }

  @Test
  void printingIsLoggedAndACrashHasItsTraceback() throws Exception {
    Cli cli =
        node(
            "print('constructing')",
            """
            os.write(1, b'straight to descriptor 1\\n')
            self.out.publish(Float64(data=1 / (2 - tick.step)))
            """);
    assertThat(cli.run("graph", "run", "g", "--fast", "--duration", "1").expect(3).err())
        .contains(
            "constructing",
            "straight to descriptor 1",
            "node 'n' failed at step 2: ZeroDivisionError",
            "n.py\", line 11, in tick")
        .doesNotContain("_session.py");
  }

  @Test
  void aHangHasItsStack() throws Exception {
    Cli cli = node("pass", "while True: pass\n");
    assertThat(
            cli.run("graph", "run", "g", "--fast", "--duration", "1", "--node-timeout", "3")
                .expect(3)
                .err())
        .contains("failed at step 0: it did not return within 3 s", "n.py\", line 10 in tick");
  }

  @Test
  void mistakesAreNamed() throws Exception {
    Cli cli = node("node.params.number('gain', 1)", "pass\n");
    cli.edit("graphs/g.yaml", "type: n,", "type: n, params: {gian: 2},");
    assertThat(cli.run("graph", "validate", "g").expect(2).err())
        .contains("no parameter `gian` (did you mean `gain`?)");
    cli.edit("nodes/n/n.py", "pass", "pass pass");
    assertThat(cli.run("node", "build").expect(3).err()).contains("nodes/n/n.py:10: error:");
  }

  @Test
  void aBusyNodeDiesWithItsKilledHost() throws Exception {
    Cli cli = node("pass", "print(os.getpid())\nsum(range(10**15))\n");
    Process run = cli.command("graph", "run", "g", "--node-timeout", "100").start();
    ProcessHandle node = null;
    try (BufferedReader log = run.errorReader()) {
      String pid = log.lines().filter(line -> line.matches("\\[n] \\d+")).findFirst().orElseThrow();
      node = ProcessHandle.of(Long.parseLong(pid.substring("[n] ".length()))).orElseThrow();
      node.parent().orElseThrow().destroyForcibly();
      assertThat(run.waitFor()).isEqualTo(3);
      // A process that nobody reaps stays listed, but has no command.
      for (int polls = 0; polls < 300 && node.info().command().isPresent(); polls++) {
        Thread.sleep(100);
      }
      assertThat(node.info().command()).isEmpty();
    } finally {
      run.destroyForcibly();
      Stream.ofNullable(node).forEach(ProcessHandle::destroyForcibly);
    }
  }

  @Test
  void theManualsProgramSpeaksTheProtocol() throws Exception {
    Cli cli = node("pass", "pass\n");
    String manual = Files.readString(Cli.ROOT.resolve("docs/node-protocol.md"));
    Files.writeString(
        scratch.resolve("nodes/n/n.py"), manual.split("```python\n", 2)[1].split("```", 2)[0]);
    Files.writeString(scratch.resolve("nodes/n/node.yaml"), "command: [python3, n.py]");
    cli.run("graph", "run", "g", "--fast", "--duration", "0.2", "--record", "a.mcap").expect(0);
    assertThat(cli.run("bag", "cat", "a.mcap", "--json").expect(0).out())
        .contains("{\"data\":0.2}");
  }

  @Test
  void ros2EntriesRunLiveAndNeverInAResim() throws Exception {
    Cli cli =
        node(
            "pass",
            """
            while not (os.path.exists('ready') and os.path.exists('failing')): pass
            self.out.publish(Float64())
            """);
    Path ros2 = Files.createDirectory(scratch.resolve("bin")).resolve("ros2");
    Files.writeString(
        ros2,
        """
        #!/usr/bin/env python3
        import signal, sys
        print(*sys.argv[1:])
        if sys.argv[1] == 'launch':
            open('failing', 'w').close()
            sys.exit(7)
        signal.signal(signal.SIGINT, lambda *_: sys.exit('got SIGINT'))
        open('ready', 'w').close()
        signal.pause()
        """);
    assertThat(ros2.toFile().setExecutable(true)).isTrue();
    Files.writeString(
        scratch.resolve("graphs/g.yaml"),
        """
        - {id: lidar, ros2: {package: p, executable: e, args: [-v], params_file: f.yaml, params: {hz: 5, frame: "1"}}}
        - {id: arm, ros2: {launch: arm.launch.py, args: ["sim:=true"]}}
        """,
        StandardOpenOption.APPEND);

    assertThat(
            cli.run(
                    withPath(
                        cli.command("graph", "run", "g", "--duration", "1", "--record", "a.mcap")))
                .expect(3)
                .err())
        .contains(
            "[lidar] run p e -v --ros-args --params-file f.yaml -p hz:=5 -p frame:='1'",
            "[lidar] got SIGINT",
            "[arm] launch arm.launch.py sim:=true",
            "ros2 entry 'arm' ended with status 7");
    assertThat(
            cli.run(withPath(cli.command("a.mcap", "--verify", "--report", "r.json")))
                .expect(0)
                .err())
        .contains("were skipped")
        .doesNotContain("[lidar]", "launching");
    assertThat(cli.json("r.json").path("ros2_entries_skipped")).hasToString("[\"lidar\",\"arm\"]");

    cli.edit("graphs/g.yaml", "hz: 5", "hz: 6");
    assertThat(cli.run("a.mcap", "--verify").expect(2).err())
        .contains("the ros2 entry lidar has changed");
    cli.run("bag", "accept", "a.mcap", "-o", "b.mcap").expect(0);
    cli.run("b.mcap", "--verify").expect(0);
  }

  private ProcessBuilder withPath(ProcessBuilder command) {
    command
        .environment()
        .merge("PATH", scratch.resolve("bin").toString(), (rest, ours) -> ours + ":" + rest);
    return command;
  }

  /**
   * A graph {@code g} of one node, {@code n}, whose tick starts on line 10 and runs every 10 ms.
   */
  private Cli node(String constructor, String tick) throws IOException {
    String source =
        """
        import os, random
        from reprise import Node, Trigger
        from reprise.msg.std_msgs import Float64
        class N(Node):
            def __init__(self, node):
                self.out = node.output("out", Float64)
                node.trigger(Trigger.every_millis(10))
                %s
            def tick(self, tick):
        """
            .formatted(constructor);
    OutputFiles.replace(scratch.resolve("nodes/n/n.py"), (source + tick.indent(8)).getBytes(UTF_8));
    OutputFiles.replace(
        scratch.resolve("graphs/g.yaml"),
        "nodes:\n- {id: n, type: n, outputs: [{name: out, schema: std_msgs/Float64}]}\n"
            .getBytes(UTF_8));
    return new Cli(scratch);
  }
}
