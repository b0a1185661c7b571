package dev.reprise.engine.workspace.python;

import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.runtime.GraphRun;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.mcap.Compression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/**
 * Small ticks a second of a Python node that reads one number and publishes one, start-up included.
 */
public final class TickBenchmark {
  private static final int TICKS = 200_000;
  private static final int RUNS = 3;
  private static final long PERIOD_NS = TimeUnit.MILLISECONDS.toNanos(10);

  private static final String NODE =
      """
      from reprise import Node, Trigger
      from reprise.msg.std_msgs import Float64

      class Doubler(Node):
          def __init__(self, node):
              self.input = node.input("in", Float64)
              self.output = node.output("out", Float64)
              node.trigger(Trigger.on(self.input))

          def tick(self, tick):
              self.output.publish(Float64(data=2 * self.input.get().data))
      """;

  private TickBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    Path root = Files.createTempDirectory("tick-benchmark");
    try {
      Bench bench =
          new Bench(root)
              .source("a", "tick.step()")
              .write("nodes/b/doubler.py", NODE)
              .graph("nodes:\n" + Bench.entry("a", "") + Bench.entry("b", "a/out"));
      Workspace workspace = new Workspace(root);
      var _ = GraphRun.build(workspace, workspace.graph("g").nodes(), bench.control());
      for (int run = 0; run < RUNS; run++) {
        long startNs = System.nanoTime();
        GraphRun.Result result =
            new GraphRun(
                    workspace,
                    "g",
                    true,
                    null,
                    null,
                    Compression.NONE,
                    0,
                    TICKS * PERIOD_NS,
                    RunPlan.DEFAULT_NODE_TIMEOUT_NS)
                .run(bench.control());
        double seconds = (double) (System.nanoTime() - startNs) / 1e9;
        if (result.failure() != null || result.frames() != 2L * TICKS) {
          throw new IllegalStateException(result + " " + bench.log);
        }
        System.out.printf(
            Locale.ROOT,
            "%,.0f ticks/s (target 20,000) at load average %.1f%n",
            TICKS / seconds,
            java.lang.management.ManagementFactory.getOperatingSystemMXBean()
                .getSystemLoadAverage());
      }
    } finally {
      OutputFiles.deleteTree(root);
    }
  }
}
