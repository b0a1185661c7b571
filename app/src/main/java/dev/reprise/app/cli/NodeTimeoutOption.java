package dev.reprise.app.cli;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.runtime.link.RunPlan;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** When a node counts as hung. */
final class NodeTimeoutOption {
  @Option(
      names = "--node-timeout",
      paramLabel = "S",
      converter = SecondsConverter.class,
      description =
          "Fail a node whose constructor or tick takes longer than this many seconds. Default: 10.")
  @Nullable Long givenNs;

  long timeoutNs() {
    if (givenNs != null && givenNs == 0) {
      throw RepriseException.refused("--node-timeout must be more than 0 seconds");
    }
    return givenNs == null ? RunPlan.DEFAULT_NODE_TIMEOUT_NS : givenNs;
  }
}
