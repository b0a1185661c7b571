package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.git.Revision;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A live graph with a stateful node, joined from other commands. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AttachIT {
  private static final String NODE =
      """
      import dev.reprise.node.*;
      import java.io.*;
      import std_msgs.msg.*;
      public class Counter implements Node, Stateful {
        final Output<Float64> value; final Output<UInt8MultiArray> ballast; final double increment; final int ballastBytes; double total;
        public Counter(Setup node) {
          value = node.output("value", Float64.class);
          ballast = node.output("ballast", UInt8MultiArray.class);
          increment = node.params().number("increment");
          ballastBytes = node.params().integer("ballast_bytes");
          node.trigger(Trigger.everyMillis(10));
        }
        public void tick(Tick tick) {
          value.publish(Float64.builder().data(total += increment));
          ballast.publish(UInt8MultiArray.builder().data(new byte[ballastBytes]));
          if (Math.round(total) % 100 == 0) System.out.println("reached " + Math.round(total));
        }
        public void save(DataOutput out) throws IOException { out.writeDouble(total); }
        public void restore(DataInput in) throws IOException { total = in.readDouble(); }
      }
      """;

  @TempDir static Path workspace;
  private final Cli cli = new Cli(workspace);
  private final List<Process> started = new ArrayList<>();

  @AfterEach
  void stopAll() {
    started.forEach(Process::destroyForcibly);
  }

  @Test
  void capturesAndAttachedRecordingsVerifyUntilTheNodeChanges() throws Exception {
    assertThat(cli.run(command("bag", "record", "-o", "none.mcap")).expect(2).err())
        .contains("no graph of yours is running");
    Process graph = startGraph(0);
    String capture = cli.run(command("graph", "capture")).expect(0).out().strip();
    cli.run(command("bag", "record", "--run", "--duration", "0.2", "-o", "run.mcap", "main"))
        .expect(0);
    cli.run(
            command(
                "bag", "record", "--duration", "0.2", "--topics", "**/value", "-o", "frames.mcap"))
        .expect(0);

    Process killed = start("bag", "record", "--run", "-o", "killed.mcap");
    Process survivor = start("bag", "record", "--run", "-o", "survivor.mcap");
    await(killed, "recording graph");
    await(survivor, "recording graph");
    awaitSecond(graph);
    killed.destroyForcibly().waitFor();
    graph.destroyForcibly();
    assertThat(survivor.waitFor()).isZero();

    cli.run("bag", "recover", "killed.mcap", "-o", "recovered.mcap").expect(0);
    for (String file : List.of(capture, "run.mcap", "survivor.mcap", "recovered.mcap")) {
      assertThat(cli.run(file, "--verify", "--strict-state").expect(0).err())
          .contains("resumed from the checkpoint");
    }
    assertThat(cli.run("bag", "cat", "killed.mcap").expect(2).out())
        .contains("/main/counter/value");
    assertThat(cli.run("frames.mcap", "--verify").expect(2).err())
        .contains("only its frames", "--run");
    assertThat(cli.run("bag", "cat", "frames.mcap").expect(0).out())
        .contains("/value", "data")
        .doesNotContain("ballast");
    cli.edit("graphs/main.yaml", "increment: 1", "increment: 1.5");
    for (String file : List.of(capture, "run.mcap")) {
      assertThat(cli.run(file, "--verify").expect(1).err())
          .contains("field 'data'", "first at frame 0");
    }
  }

  @Test
  void aRecorderThatStandsStillLosesStepsAndHoldsUpNothing() throws Exception {
    Process graph = startGraph(400_000);
    Process recorder = start("bag", "record", "--run", "--compression", "lz4", "-o", "lossy.mcap");
    await(recorder, "recording graph");
    signal("STOP", recorder);
    awaitSecond(graph);
    signal("CONT", recorder);
    graph.toHandle().destroy();
    await(recorder, "were lost because this recorder fell behind");
    assertThat(recorder.waitFor()).isEqualTo(2);
    assertThat(cli.run("lossy.mcap", "--verify").expect(1).err())
        .contains("[record-side-tap-loss]");
    assertThat(cli.run("bag", "info", "lossy.mcap").out()).contains("first_loss.json");
  }

  @Test
  void aCaptureThatCannotBeWrittenFailsTheRunWhenItEnds() throws Exception {
    Path captures = workspace.resolve("flashback");
    if (Files.exists(captures)) {
      Files.move(captures, workspace.resolve("earlier-captures"));
    }
    Files.writeString(captures, "a file where the folder should be");
    Process graph = startGraph(1);
    cli.run(command("graph", "capture")).expect(2);
    graph.toHandle().destroy();
    await(graph, "Error: a Flashback capture is lost");
    assertThat(graph.waitFor()).isEqualTo(2);
    Files.delete(captures);
  }

  private Process startGraph(int ballastBytes) throws IOException {
    Files.writeString(
        Files.createDirectories(workspace.resolve("nodes/counter")).resolve("Counter.java"), NODE);
    Files.writeString(
        Files.createDirectories(workspace.resolve("graphs")).resolve("main.yaml"),
        "nodes:\n- {id: counter, type: counter, params: {increment: 1, ballast_bytes: %d}, outputs: [{name: value, schema: std_msgs/Float64}, {name: ballast, schema: std_msgs/UInt8MultiArray}]}"
            .formatted(ballastBytes));
    Revision.startIn(new Workspace(workspace));
    Process graph = start("graph", "run", "main", "--flashback", "0.3");
    await(graph, "reached 100");
    return graph;
  }

  /** Until the graph has gone on for more than a second from now. */
  private static void awaitSecond(Process graph) throws IOException {
    while (graph.errorReader().ready()) {
      graph.errorReader().readLine();
    }
    await(graph, "reached");
    await(graph, "reached");
  }

  private static void await(Process process, String text) {
    assertThat(process.errorReader().lines().anyMatch(line -> line.contains(text)))
        .as(text)
        .isTrue();
  }

  private static void signal(String name, Process process) throws Exception {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().waitFor())
        .isZero();
  }

  private Process start(String... arguments) throws IOException {
    started.add(command(arguments).start());
    return started.getLast();
  }

  private ProcessBuilder command(String... arguments) {
    ProcessBuilder command = cli.command(arguments);
    command.environment().put("REPRISE_RUN_DIR", workspace.resolve("runs").toString());
    return command;
  }
}
