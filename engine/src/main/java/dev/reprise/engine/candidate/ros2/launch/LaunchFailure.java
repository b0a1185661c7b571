package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.base.NodeFailure;

/** A launched process died, hung, or kept time from advancing. It ends the run. */
final class LaunchFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String node;

  LaunchFailure(String node, String reason) {
    super(reason);
    this.node = node;
  }

  NodeFailure at(long step) {
    return new NodeFailure(node, step, String.valueOf(getMessage()), "");
  }

  /** In words that follow a process's name. */
  static String describeWaitStatus(long status) {
    int signal = (int) (status & 0x7F);
    return signal == 0
        ? "ended with status " + (status >> 8)
        : "was killed by signal "
            + signal
            + switch (signal) {
              case 6 -> " (SIGABRT)";
              case 9 -> " (SIGKILL)";
              case 11 -> " (SIGSEGV)";
              default -> "";
            };
  }
}
