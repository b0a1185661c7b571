package dev.reprise.engine.check.debug;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.StackFrame;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.ExceptionEvent;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.debug.Debuggee;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class DebuggingIT {
  private static final String GRAPH = "nodes:\n" + Bench.entry("a", "") + Bench.entry("b", "a/out");

  @TempDir Path folder;
  private Bench bench;
  private RunControl control;
  private Duration nodeTimeout = Duration.ofSeconds(60);
  private CompletableFuture<Void> replay;

  @BeforeEach
  void makeWorkspace() throws IOException {
    bench = new Bench(folder);
    control = bench.control();
    // It sends 10 * step, plus 0, 1 and 2, so `b` fires three times in each step.
    bench
        .graph(GRAPH)
        .node(
            "a",
            "Output<Float64> out;",
            "out = node.output(\"out\", Float64.class); node.trigger(Trigger.everyMillis(10));",
            "for (int i = 0; i < 3; i++) out.publish(Float64.builder().data(10 * tick.step() +"
                + " i));");
  }

  @AfterEach
  void endReplay() {
    control.cancel();
    if (replay != null) {
      replay.exceptionally(_ -> null).join();
    }
  }

  @Test
  void aJavaDebuggerOpensInTheFireThatDiverged() throws Exception {
    bench.filter("b", "send(x);").record();
    bench.filter("b", "\n kept = x;\n send(x >= 41 ? -x : x);");
    AttachHelp help = start(debugging -> assertThat(debugging.atFault(null)).isTrue());
    assertThat(help.fire().describe()).isEqualTo("'b' at step 4 (fire 2 of that step)");
    assertThat(help.command()).contains("jdb -attach 127.0.0.1:", "nodes/b");

    VirtualMachine jvm = attach(((Debuggee.Jvm) help.debuggee()).port());
    ExceptionEvent stopped = await(jvm, ExceptionEvent.class);
    StackFrame frame = stopped.thread().frame(0);
    assertThat(frame.location().method()).hasToString("N.tick(dev.reprise.node.Tick)");
    assertThat(frame.visibleVariableByName("tick")).isNotNull();
    var node = frame.thisObject();
    assertThat(node.getValue(node.referenceType().fieldByName("kept"))).hasToString("40.0");

    var nextLine = frame.location().method().locationsOfLine(frame.location().lineNumber() + 1);
    jvm.eventRequestManager().createBreakpointRequest(nextLine.getFirst()).enable();
    jvm.resume();
    frame = await(jvm, BreakpointEvent.class).thread().frame(0);
    assertThat(frame.getValue(frame.visibleVariableByName("x"))).hasToString("41.0");
    jvm.dispose();
    replay.join();
  }

  @Test
  void pdbOpensInTheFireThatFailsAndHasNoTimeout() throws Exception {
    python("pass").record();
    python("assert x != 52");
    nodeTimeout = Duration.ofSeconds(8);
    AttachHelp help = start(debugging -> debugging.atFault(null));
    assertThat(help.fire().describe()).isEqualTo("'b' at step 5 (fire 3 of that step)");
    Thread.sleep(nodeTimeout.plusSeconds(2));

    assertThat(pdb(help.command(), "next\np tick.step, x\nquit\n"))
        .contains("b.py(12)tick()", "(5, 52.0)");
    replay.join();
    assertThat(bench.log.subList(bench.log.size() - 8, bench.log.size()))
        .anyMatch(line -> line.contains("AssertionError"));
  }

  @Test
  void aPythonBreakpointTakesPdbButFailsIfNobodyComes() throws Exception {
    python("pass").record();
    python("if x == 31: breakpoint()");
    CompletableFuture<String> session = new CompletableFuture<>();
    RunControl attaching =
        new RunControl(
            line -> {
              if (line.contains("waits for a debugger")) {
                session.completeAsync(() -> pdb(line.split("`", -1)[1], "p x\ncontinue\n"));
              }
            },
            _ -> {});
    assertThat(check().judge(null, attaching).passed()).isTrue();
    assertThat(session.get()).contains("31.0");

    nodeTimeout = Duration.ofSeconds(4);
    Verdict unattended = check().judge(null, control);
    assertThat(unattended.exitCode()).isEqualTo(ExitCode.NODE_FAILED);
  }

  @Test
  void gdbOpensInTheTickOfACppNode() throws Exception {
    Tools.assumeInstalled("c++", "gdb");
    bench
        .write(
            "nodes/b/node.yaml",
            """
            build: test -x b || c++ -std=c++17 -g -pthread -I"$REPRISE_INCLUDE_DIR" b.cpp -o b
            command: ./b
            """)
        .write(
            "nodes/b/b.cpp",
            """
            #include <reprise/node.hpp>
            #include <std_msgs/msg/float64.hpp>
            struct B : reprise::Node {
              reprise::Input<std_msgs::msg::Float64> in;
              reprise::Output<std_msgs::msg::Float64> out;
              double kept = 0;
              explicit B(reprise::Setup& node) {
                in = node.input<std_msgs::msg::Float64>("in");
                out = node.output<std_msgs::msg::Float64>("out");
                node.trigger(reprise::Trigger::on(in));
              }
              void tick(reprise::Tick& tick) override { kept = in->data; out.publish(in.get()); }
            };
            REPRISE_NODE(B)
            """)
        .record();
    AttachHelp help = start(debugging -> debugging.atStep(6, "b"));
    String gdb = help.command() + " -nx -batch -ex 'p tick.step' -ex 'p kept'";
    assertThat(TetheredProcess.run(new ProcessBuilder("sh", "-c", gdb)).output())
        .contains("B::tick", "$1 = 6", "$2 = 52");
    replay.join();
  }

  @Test
  void aFireThatIsGoneGivesTheNearestAndCancellingEndsTheWait() throws Exception {
    bench.filter("b", "send(x);").record();
    bench.node(
        "b",
        "Input<Float64> in; Output<Float64> out;",
        "in = node.input(\"in\", Float64.class).depth(1); out = node.output(\"out\","
            + " Float64.class);"
            + " node.trigger(Trigger.on(in).throttled(java.time.Duration.ofMillis(20)));",
        "out.publish(Float64.builder().data(10 * tick.step()));");
    AttachHelp help = start(debugging -> debugging.atFault(null));
    assertThat(help.fire().nodeId()).isEqualTo("b");
    assertThat(bench.log).anyMatch(line -> line.contains("'b' no longer fires at step"));

    control.cancel();
    assertThatThrownBy(replay::get).hasCauseInstanceOf(CancellationException.class);
    assertThat(ProcessHandle.current().descendants())
        .noneMatch(child -> child.info().commandLine().orElse("").contains("onthrow="));
  }

  @Test
  void aFireThatHangsIsEnteredBeforeItDoes() throws Exception {
    python("pass").record();
    python("while x == 21: __import__('time').sleep(1)");
    nodeTimeout = Duration.ofSeconds(5);
    AttachHelp help = start(debugging -> debugging.atFault(null));
    assertThat(pdb(help.command(), "next\np x\nx = 0\n")).contains("21.0");
    replay.join();
  }

  @Test
  void saysWhenThereIsNoOneFireToStopIn() throws Exception {
    bench.filter("b", "send(x);").record();
    Debugging debugging = new Debugging(check(), 0, control, _ -> control.cancel());
    assertThat(debugging.atFault(null)).isFalse();
    assertThatThrownBy(() -> debugging.atStep(3, null))
        .hasMessage("several nodes fire at step 3. Choose one with --node: a, b");
    assertThatThrownBy(() -> debugging.atStep(3, "c"))
        .hasMessage("'c' does not fire at step 3. These do: a, b");
  }

  private Bench python(String statement) throws IOException {
    Tools.assumeInstalled("python3");
    return bench.write(
        "nodes/b/b.py",
        """
        from reprise import Node, Trigger
        from reprise.msg.std_msgs import Float64

        class B(Node):
            def __init__(self, node):
                self.x = node.input("in", Float64)
                self.out = node.output("out", Float64)
                node.trigger(Trigger.on(self.x))


            def tick(self, tick):
                x = self.x.get().data
                %s
                self.out.publish(Float64(data=x))
        """
            .formatted(statement));
  }

  private Check check() {
    return Check.of(
        bench.baseline(), CheckOptions.of(folder, null).withNodeTimeout(nodeTimeout.toNanos()));
  }

  /** Returns once the node waits. */
  private AttachHelp start(Consumer<Debugging> how) {
    CompletableFuture<AttachHelp> waiting = new CompletableFuture<>();
    Debugging debugging = new Debugging(check(), 0, control, waiting::complete);
    replay = CompletableFuture.runAsync(() -> how.accept(debugging), Thread.ofPlatform()::start);
    CompletableFuture.anyOf(waiting, replay).join();
    assertThat(waiting).as("%s", bench.log).isDone();
    return waiting.join();
  }

  private static String pdb(String command, String typed) {
    try {
      return TetheredProcess.run(
              new ProcessBuilder("sh", "-c", "printf %s \"$0\" | " + command, typed))
          .output();
    } catch (IOException failure) {
      throw new AssertionError(failure);
    }
  }

  private static VirtualMachine attach(int port) throws Exception {
    AttachingConnector connector =
        Bootstrap.virtualMachineManager().attachingConnectors().stream()
            .filter(each -> each.name().equals("com.sun.jdi.SocketAttach"))
            .findFirst()
            .orElseThrow();
    var arguments = connector.defaultArguments();
    arguments.get("hostname").setValue(Debuggee.HOST);
    arguments.get("port").setValue(String.valueOf(port));
    return connector.attach(arguments);
  }

  private static <E extends Event> E await(VirtualMachine jvm, Class<E> type)
      throws InterruptedException {
    while (true) {
      for (Event event : jvm.eventQueue().remove()) {
        if (type.isInstance(event)) {
          return type.cast(event);
        }
      }
    }
  }
}
