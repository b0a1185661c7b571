package dev.reprise.engine.runtime.host;

import dev.reprise.engine.base.debug.Breakpoint;
import dev.reprise.engine.base.debug.Debuggee;
import dev.reprise.engine.base.debug.NativeDebuggers;
import dev.reprise.engine.runtime.javanode.DebugStop;
import dev.reprise.engine.runtime.processnode.ProcessNode;
import dev.reprise.engine.runtime.scheduler.Delivery;
import dev.reprise.engine.runtime.scheduler.HostedNode;
import dev.reprise.engine.runtime.scheduler.NodeBody;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Stops a run at its breakpoint, and tells a node that is being debugged from one that hangs. */
final class Debuggers {
  /** The JDWP agent has this thread for as long as a debugger is attached. */
  private static final String JDWP_THREAD = "JDWP Command Reader";

  private final Breakpoint.@Nullable InStep breakpoint;
  private final Path runFolder;
  private volatile boolean reached;

  Debuggers(Breakpoint.@Nullable InStep breakpoint, Path runFolder) {
    this.breakpoint = breakpoint;
    this.runFolder = runFolder;
  }

  /** Whether no timeout applies now. Any thread may ask. */
  boolean holdRun() {
    return reached
        || Files.exists(runFolder.resolve(ProcessNode.DEBUGGED_FILE))
        || hasJavaDebugger()
        || NativeDebuggers.holdAnyOf(ProcessHandle.current());
  }

  /**
   * The nodes as the scheduler is to call them.
   *
   * @param waiting told of a node's process that waits. The JDWP agent speaks for this JVM
   */
  Map<String, NodeBody> bodies(Map<String, HostedNode> nodes, Consumer<Debuggee> waiting) {
    Map<String, NodeBody> bodies = new LinkedHashMap<>(nodes);
    if (breakpoint != null) {
      Breakpoint.InStep at = breakpoint;
      bodies.computeIfPresent(at.nodeId(), (_, node) -> stopping(node, at, waiting));
    }
    return bodies;
  }

  /** The thread API hides an agent's threads, and a thread dump does not. */
  private static boolean hasJavaDebugger() {
    if (ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .noneMatch(option -> option.contains("jdwp"))) {
      return false;
    }
    try {
      Object dump =
          ManagementFactory.getPlatformMBeanServer()
              .invoke(
                  new ObjectName("com.sun.management:type=DiagnosticCommand"),
                  "threadPrint",
                  new Object[] {new String[0]},
                  new String[] {String[].class.getName()});
      return String.valueOf(dump).contains(JDWP_THREAD);
    } catch (JMException noDump) {
      return false;
    }
  }

  private NodeBody stopping(NodeBody node, Breakpoint.InStep at, Consumer<Debuggee> waiting) {
    return new NodeBody() {
      private int firesInStep;

      @Override
      public Result fire(long step, long clockNs, long dueNs, List<@Nullable Delivery> inputs) {
        if (step == at.step() && firesInStep++ == at.nth()) {
          reached = true;
          if (node instanceof ProcessNode process) {
            process.stopInNextFire(at.port(), waiting);
          } else {
            DebugStop.arm();
          }
        }
        return node.fire(step, clockNs, dueNs, inputs);
      }
    };
  }
}
