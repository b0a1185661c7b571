package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.event.MethodEntryEvent;
import com.sun.jdi.request.EventRequest;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class DebugIT {
  @Test
  @Timeout(300)
  void aNodeThatTheUsersOwnDebuggerHoldsDoesNotTimeOut(@TempDir Path folder) throws Exception {
    Files.writeString(
        Files.createDirectory(folder.resolve("graphs")).resolve("g.yaml"),
        "nodes: [{id: held, type: held}]");
    Files.writeString(
        Files.createDirectories(folder.resolve("nodes/held")).resolve("Held.java"),
        """
        import dev.reprise.node.*;
        public class Held implements Node {
          public Held(Setup node) { node.trigger(Trigger.everyMillis(10)); }
          public void tick(Tick tick) {}
        }
        """);
    ProcessBuilder command =
        new Cli(folder)
            .command("graph run g --fast --duration 0.05 --node-timeout 2".split(" ", 0));
    command
        .environment()
        .put(
            "REPRISE_NODE_JAVA_OPTIONS",
            "-agentlib:jdwp=transport=dt_socket,server=y,address=127.0.0.1:0");
    Process run =
        command.redirectOutput(ProcessBuilder.Redirect.PIPE).redirectErrorStream(true).start();
    try (BufferedReader output = run.inputReader()) {
      String listening =
          output.lines().filter(line -> line.contains("dt_socket")).findFirst().orElseThrow();
      VirtualMachine jvm = attach(listening.substring(listening.lastIndexOf(' ') + 1));
      var entry = jvm.eventRequestManager().createMethodEntryRequest();
      entry.addClassFilter("Held");
      entry.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
      entry.enable();
      for (var events = jvm.eventQueue().remove();
          events.stream().noneMatch(MethodEntryEvent.class::isInstance);
          events = jvm.eventQueue().remove()) {
        events.resume();
      }
      Thread.sleep(Duration.ofSeconds(4));
      jvm.dispose();
      var rest = output.lines().toList();
      assertThat(run.waitFor()).as("%s", rest).isZero();
    } finally {
      run.destroy();
    }
  }

  private static VirtualMachine attach(String port) throws Exception {
    AttachingConnector connector =
        Bootstrap.virtualMachineManager().attachingConnectors().stream()
            .filter(each -> each.name().equals("com.sun.jdi.SocketAttach"))
            .findFirst()
            .orElseThrow();
    var arguments = connector.defaultArguments();
    arguments.get("hostname").setValue("127.0.0.1");
    arguments.get("port").setValue(port);
    return connector.attach(arguments);
  }
}
