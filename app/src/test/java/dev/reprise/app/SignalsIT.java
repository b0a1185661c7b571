package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What is left when a run is ended from outside, or by its nodes. */
@EnabledOnOs(OS.LINUX)
@Timeout(180)
class SignalsIT {
  /** Each node starts a process whose parent ends at once, and notes its id. */
  private static final String JAVA_NODE =
      """
      import dev.reprise.node.*;
      import std_msgs.msg.Float64;
      public class N implements Node {
        final Output<Float64> out;
        public N(Setup node) throws Exception {
          out = node.output("out", Float64.class);
          node.trigger(Trigger.everyMillis(10));
          new ProcessBuilder("sh", "-c", "sleep 170 & echo $! >>" + System.getenv("PIDS")).start().waitFor();
        }
        public void tick(Tick tick) { out.publish(Float64.builder().data(1)); }
      }
      """;

  private static final String PYTHON_NODE =
      """
      import os, subprocess, time
      from reprise import Node, Trigger
      class N(Node):
          def __init__(self, node):
              node.trigger(Trigger.every_millis(10))
              subprocess.run('sleep 170 & echo $! >>"$PIDS"', shell=True)
              self.ticks = 0
              self.own_session = subprocess.Popen(["sleep", "170"], start_new_session=True)
              print(self.own_session.pid, file=open(os.environ["PIDS"], "a"), flush=True)
          def tick(self, tick):
              self.ticks += 1
              if self.ticks == 5:
                  open(os.environ["PIDS"] + ".ticked", "w").close()
                  exec(os.environ["THEN"])
      """;

  @TempDir static Path workspace;
  @TempDir Path scratch;
  private final Cli cli = new Cli(workspace);
  private final List<Process> started = new ArrayList<>();

  @BeforeEach
  void writeWorkspace() throws IOException {
    write("nodes/j/N.java", JAVA_NODE);
    write("nodes/p/n.py", PYTHON_NODE);
    write(
        "graphs/g.yaml",
        "nodes: [{id: j, type: j, outputs: [{name: out, schema: std_msgs/Float64}]}, {id: p, type:"
            + " p}]");
    Files.createDirectories(scratch.resolve("tmp"));
    Files.createDirectories(scratch.resolve("out"));
  }

  @AfterEach
  void stopAll() {
    started.forEach(Process::destroyForcibly);
  }

  @Test
  void aClosedTerminalFinishesTheRecordingHoweverOftenItIsReported() throws Exception {
    Process run = start("time.sleep(1)", "--flashback", "0");
    for (int i = 0; i < 2; i++) {
      new ProcessBuilder("sh", "-c", "kill -s HUP -- -" + run.pid()).start().waitFor();
      Thread.sleep(300);
    }
    assertThat(run.waitFor()).isZero();
    assertThat(cli.run("bag", "info", recording(), "--json").expect(0).out())
        .contains("\"replay_grade\": true");
    awaitNothingLeft();
  }

  @Test
  void aKilledRunLeavesNoFileAndNoProcess() throws Exception {
    start("time.sleep(170)", "--fast", "--duration", "1").destroyForcibly();
    awaitNothingLeft();
    await("no partial recording", () -> names("out").isEmpty());
  }

  @Test
  void aFailedNodeLeavesNoProcess() throws Exception {
    assertThat(start("os._exit(9)", "--fast", "--duration", "1").waitFor()).isEqualTo(3);
    awaitNothingLeft();
  }

  @Test
  void oneSigtermEndsARunWhoseNodeHangs() throws Exception {
    Process run = start("time.sleep(170)", "--fast", "--duration", "1", "--node-timeout", "160");
    run.toHandle().destroy();
    assertThat(run.waitFor()).isEqualTo(130);
    awaitNothingLeft();
  }

  /** As the leader of a process group. Returns once the Python node runs the statement. */
  private Process start(String statement, String... options) throws Exception {
    ProcessBuilder command = cli.command("graph", "run", "g", "--record", recording());
    command.command().addAll(List.of(options));
    command.command().addAll(0, List.of("env", "--default-signal=HUP", "setsid"));
    command.environment().put("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + scratch.resolve("tmp"));
    command.environment().put("REPRISE_RUN_DIR", scratch.resolve("runs").toString());
    command.environment().put("PIDS", scratch.resolve("pids").toString());
    command.environment().put("THEN", statement);
    // Every write fails there, as it does on a terminal that has gone.
    File gone = new File("/dev/full");
    Process run = command.redirectOutput(gone).redirectError(gone).start();
    started.add(run);
    await("five ticks", () -> Files.exists(scratch.resolve("pids.ticked")));
    return run;
  }

  private void awaitNothingLeft() throws Exception {
    List<String> orphans = Files.readAllLines(scratch.resolve("pids"));
    assertThat(orphans).hasSizeGreaterThanOrEqualTo(3);
    for (String pid : orphans) {
      // One that has ended and was not yet reaped has no command.
      await(
          "the end of process " + pid,
          () ->
              ProcessHandle.of(Long.parseLong(pid))
                  .flatMap(process -> process.info().command())
                  .isEmpty());
    }
    await("an empty temporary folder", () -> names("tmp").isEmpty());
  }

  private static void await(String what, Callable<Boolean> condition) throws Exception {
    for (int polls = 0; !condition.call(); polls++) {
      assertThat(polls).as("polls for " + what).isLessThan(1200);
      Thread.sleep(50);
    }
  }

  private List<String> names(String folder) {
    return List.of(scratch.resolve(folder).toFile().list());
  }

  private String recording() {
    return scratch.resolve("out/run.mcap").toString();
  }

  private static void write(String file, String text) throws IOException {
    Files.createDirectories(workspace.resolve(file).getParent());
    Files.writeString(workspace.resolve(file), text);
  }
}
