package dev.reprise.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, disabledReason = "it finds the nodes' JVMs through /proc")
class NodeJvmsTest {
  private final NodeJvms jvms = NodeJvms.reusing();
  @TempDir Path root;

  @AfterEach
  void endJvms() {
    jvms.close();
    assertThat(waiting()).isEmpty();
  }

  @Test
  void aKeptJvmHasNoStaticStateOrOutputOfTheRunBefore() throws IOException {
    Bench bench = recorded("static int fires;", "System.out.print('.'); double x = fires++;");

    assertThat(verify(bench)).isEqualTo(ExitCode.PASS);
    List<String> firstLog = List.copyOf(bench.log);
    List<ProcessHandle> kept = waiting();
    assertThat(kept).hasSize(1);
    assertThat(firstLog).singleElement().asString().matches("\\[a] \\.{9,11}");

    assertThat(verify(bench)).isEqualTo(ExitCode.PASS);
    assertThat(bench.log).isEqualTo(firstLog);

    node(bench, "static int fires = 1;", "double x = fires++;");
    assertThat(verify(bench)).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(waiting()).isEqualTo(kept);

    node(bench, "", "double x = 1 / tick.step();");
    assertThat(verify(bench)).isEqualTo(ExitCode.NODE_FAILED);
    assertThat(waiting()).isEmpty();
  }

  @Test
  void aNodeThatStartsThreadsAndSetsPropertiesGetsANewJvmEachTime() throws IOException {
    Bench bench =
        recorded(
            "static int fires;",
            """
            double x = fires++ + Integer.getInteger("left", 0)
                + Thread.getAllStackTraces().keySet().stream().filter(t -> t.getName().equals("left")).count();
            System.setProperty("left", "" + fires);
            Thread.ofPlatform().name("left").start(() -> { while (true) java.util.concurrent.locks.LockSupport.park(); });
            """);

    for (int run = 0; run < 2; run++) {
      assertThat(verify(bench)).isEqualTo(ExitCode.PASS);
      assertThat(waiting()).isEmpty();
    }
  }

  @Test
  void aJvmThatDiedWhileWaitingIsNoFailureOfANode() throws Exception {
    Bench bench = recorded("", "double x = 1;");
    jvms.prepare(new Workspace(root));
    while (waiting().isEmpty()) {
      Thread.sleep(10);
    }
    ProcessHandle jvm = waiting().getFirst();
    jvm.destroyForcibly();
    jvm.onExit().join();

    assertThat(verify(bench)).isEqualTo(ExitCode.PASS);
  }

  private Bench recorded(String fields, String statements) throws IOException {
    Bench bench = new Bench(root).graph("nodes:\n" + Bench.entry("a", ""));
    node(bench, fields, statements);
    assertThat(bench.record().failure()).isNull();
    return bench;
  }

  private static void node(Bench bench, String fields, String statements) throws IOException {
    bench.node(
        "a",
        "Output<Float64> out;" + fields,
        "out = node.output(\"out\", Float64.class); node.trigger(Trigger.everyMillis(10));",
        statements + "out.publish(Float64.builder().data(x));");
  }

  private ExitCode verify(Bench bench) {
    bench.log.clear();
    return Check.of(bench.baseline(), CheckOptions.of(root, null))
        .sharing(jvms)
        .run(bench.control())
        .exitCode();
  }

  private List<ProcessHandle> waiting() {
    return ProcessHandle.current().children().filter(this::worksInRoot).toList();
  }

  private boolean worksInRoot(ProcessHandle child) {
    try {
      return Files.isSameFile(Path.of("/proc/" + child.pid() + "/cwd"), root);
    } catch (IOException ended) {
      return false;
    }
  }
}
