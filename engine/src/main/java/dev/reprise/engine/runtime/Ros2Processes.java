package dev.reprise.engine.runtime;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.process.Programs;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.runtime.link.NodeOutput;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.graph.Ros2Entry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code ros2:} entries of a live run. One that ends early is reported, and not restarted. */
final class Ros2Processes implements AutoCloseable {
  private static final Duration SHUTDOWN_TIMEOUT = Duration.ofSeconds(5);

  private static final Duration POLL = Duration.ofMillis(50);

  private record Running(String id, TetheredProcess child) {}

  private final RunControl control;
  private final List<Running> running = new ArrayList<>();
  private final List<String> earlyEnds = new CopyOnWriteArrayList<>();
  private final List<NodeFailure> failures = new CopyOnWriteArrayList<>();
  private volatile boolean stopping;

  private Ros2Processes(RunControl control) {
    this.control = control;
  }

  static Ros2Processes launch(List<Ros2Entry> entries, Workspace workspace, RunControl control) {
    Ros2Processes processes = new Ros2Processes(control);
    try {
      entries.forEach(entry -> processes.start(entry, workspace));
      return processes;
    } catch (RuntimeException failure) {
      processes.close();
      throw failure;
    }
  }

  /** A warning for each entry that ended before the run did. */
  List<String> earlyEnds() {
    return List.copyOf(earlyEnds);
  }

  /** The first entry that ended early with a status other than 0. */
  @Nullable NodeFailure firstFailure() {
    return failures.isEmpty() ? null : failures.getFirst();
  }

  @Override
  public void close() {
    stopping = true;
    running.forEach(entry -> entry.child().interrupt());
    long beganNs = System.nanoTime();
    for (Running entry : running) {
      while (!entry.child().awaitEnd(POLL)
          && !control.isCancelled()
          && !Thread.currentThread().isInterrupted()) {
        if (System.nanoTime() - beganNs > SHUTDOWN_TIMEOUT.toNanos()) {
          control.log(
              "WARNING: ros2 entry '%s' was still running %d s after SIGINT, and was killed"
                  .formatted(entry.id(), SHUTDOWN_TIMEOUT.toSeconds()));
          break;
        }
      }
      entry.child().close();
      entry.child().awaitOutput();
    }
  }

  private void start(Ros2Entry entry, Workspace workspace) {
    Path ros2 =
        Programs.find("ros2", workspace.root())
            .orElseThrow(
                () ->
                    RepriseException.refused(
                        "the graph's ros2 entry '"
                            + entry.id()
                            + "' cannot be launched: there is no `ros2` on PATH. Source a ROS 2"
                            + " install first"));
    List<String> command =
        Stream.concat(Stream.of(ros2.toString()), entry.arguments().stream()).toList();
    ProcessBuilder builder = new ProcessBuilder(command).directory(workspace.root().toFile());
    builder.environment().putIfAbsent("PYTHONUNBUFFERED", "1");
    control.log(
        "launching '"
            + entry.id()
            + "': ros2 "
            + Shell.command(Secrets.maskWords(entry.arguments())));
    Secrets secrets = Secrets.of(List.of(entry.arguments()));
    try {
      TetheredProcess child =
          new TetheredProcess(builder)
              .relayLines(line -> control.log(NodeOutput.label(entry.id()) + secrets.mask(line)));
      Running started = new Running(entry.id(), child);
      running.add(started);
      child.onExit(() -> reportEnd(started));
    } catch (IOException failure) {
      throw RepriseException.cannot("launch the ros2 entry '" + entry.id() + "'", failure);
    }
  }

  private void reportEnd(Running entry) {
    if (!stopping) {
      int status = entry.child().awaitStatus();
      String what = "ros2 entry '" + entry.id() + "' ended with status " + status;
      earlyEnds.add(what + " before the run did");
      if (status != 0) {
        failures.add(
            new NodeFailure(entry.id(), NodeFailure.NO_STEP, "it ended with status " + status, ""));
      }
      entry.child().awaitOutput();
      control.log("WARNING: " + what + "; the graph runs on without it");
    }
  }
}
