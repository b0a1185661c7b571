package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.candidate.ros2.RosArguments;
import dev.reprise.engine.recording.delivery.Event;
import java.nio.file.Path;
import java.util.Optional;

/** A process that takes turns with the others: `ros2 launch` itself, or one that it started. */
final class Member {
  /** The process and the node that stand for `ros2 launch`. */
  static final String LAUNCH = "launch";

  final Link link;
  final long pid;
  final String packageName;
  final Path file;
  final String executable;
  final RosArguments arguments;

  /** When one of its threads has something to do again. */
  long wakeNs = Long.MAX_VALUE;

  boolean isLaunch;
  boolean hasStartedRos;
  boolean hasShutDown;

  Member(Link link, Event join) {
    this.link = link;
    pid = join.value(0);
    packageName = join.text(0);
    file = Path.of(join.text(1));
    executable = join.text(2);
    arguments = RosArguments.of(join.texts().subList(3, join.texts().size()));
  }

  /** The full name that the launch file gives its node, or else its executable's. */
  String name() {
    if (isLaunch) {
      return LAUNCH;
    }
    return remapped("__node:=")
        .map(node -> Skipped.fullName(remapped("__ns:=").orElse(""), node))
        .orElse(executable);
  }

  private Optional<String> remapped(String rule) {
    return arguments.remaps().stream()
        .filter(remap -> remap.startsWith(rule))
        .map(remap -> remap.substring(rule.length()))
        .findFirst();
  }
}
