package dev.reprise.engine.check.debug;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.debug.Breakpoint;
import dev.reprise.engine.base.debug.Debuggee;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.GraphCheck;
import dev.reprise.engine.check.LaunchCheck;
import dev.reprise.engine.check.ProcessCheck;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.format.TextReport;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Replays a check up to one fire, where the node waits for a debugger. What it does from there on
 * is not judged, since a debugger can change anything.
 */
public final class Debugging {
  private final Check check;
  private final int port;
  private final RunControl control;
  private final Consumer<AttachHelp> waiting;

  /**
   * @param port for a Java or Python node; 0 for any free one
   * @param waiting told once the node waits, on one of the run's threads
   */
  public Debugging(Check check, int port, RunControl control, Consumer<AttachHelp> waiting) {
    if (!supports(check)) {
      throw RepriseException.refused(
          "--debug needs a graph of Reprise's nodes, a delivery log or a ROS 2 launch");
    }
    this.check = check;
    this.port = port;
    this.control = control;
    this.waiting = waiting;
    requireFreePort();
  }

  public static boolean supports(Check check) {
    return check instanceof GraphCheck
        || check instanceof ProcessCheck
        || check instanceof LaunchCheck;
  }

  /**
   * Replays once for the verdict, and again to stop at the fire that it blames.
   *
   * @param nodeId the only node to consider, or null
   * @return false if the first replay passed, so that there was nothing to debug
   */
  public boolean atFault(@Nullable String nodeId) {
    Choice choice;
    try (ScratchFolder scratch = ScratchFolder.create("reprise-debug-")) {
      Path replay = scratch.path().resolve("replay.mcap");
      Verdict verdict = check.judge(replay, control);
      control.logAll(TextReport.lines(CheckReport.of(verdict)));
      if (verdict.passed()) {
        return false;
      }
      choice = choose(Fault.of(verdict, check instanceof ProcessCheck ? null : nodeId), replay);
    }
    control.log("");
    control.log("Replaying again, up to " + choice.fire().describe() + ". " + choice.why());
    at(choice.fire());
    return true;
  }

  /**
   * @param nodeId needed only if several nodes fire in the step
   */
  public void atStep(long step, @Nullable String nodeId) {
    if (check instanceof ProcessCheck) {
      at(read(check.baseline(), log -> new LoggedFires(DeliveryLog.of(log)).inStep(step)));
      return;
    }
    List<Fire> fires = firesIn(check.baseline(), step);
    if (fires.stream().noneMatch(fire -> isOf(fire, nodeId))) {
      fires = todaysFiresIn(step);
    }
    List<Fire> wanted = fires.stream().filter(fire -> isOf(fire, nodeId)).toList();
    String names = fires.stream().map(Fire::nodeId).collect(joining(", "));
    if (wanted.size() > 1) {
      throw RepriseException.refused(
          "several nodes fire at step %s. Choose one with --node: %s".formatted(step, names));
    }
    if (wanted.isEmpty()) {
      throw RepriseException.refused(
          fires.isEmpty()
              ? "no node fires at step %s. The window's timeline shows each fire's step"
                  .formatted(step)
              : "'%s' does not fire at step %s. These do: %s".formatted(nodeId, step, names));
    }
    at(wanted.getFirst());
  }

  /** Returns when the replay has ended. */
  public void at(Fire fire) {
    AtomicBoolean reached = new AtomicBoolean();
    RunControl stopping = control.branch(control::log, control::progress);
    stopping.breakAt(
        breakpointAt(fire),
        debuggee -> {
          // A JVM listens again after each debugger has gone.
          if (!reached.getAndSet(true)) {
            waiting.accept(AttachHelp.of(fire, debuggee, sourcesOf(fire, debuggee)));
          }
        });
    for (NodeFailure failure : check.judge(null, stopping).subject().nodeFailures()) {
      control.logAll(failure.describe().lines().toList());
    }
    if (!reached.get()) {
      throw RepriseException.refused(
          "the replay ended without running "
              + fire.describe()
              + ". That node is not replayed, or does not fire there today, or is flaky");
    }
  }

  private Choice choose(Fault fault, Path replay) {
    if (check instanceof ProcessCheck) {
      DeliveryLog log = read(check.baseline(), DeliveryLog::of);
      return new LoggedFires(log)
          .choose(fault, read(replay, run -> DeliveryLog.ofReplay(run, log)));
    }
    if (fault instanceof Fault.Failure(NodeFailure failure)
        && failure.step() == NodeFailure.NO_STEP) {
      throw new RepriseException(
          ExitCode.NODE_FAILED,
          "'%s' fails outside any fire, as in its constructor, so there is no fire to stop in"
              .formatted(failure.nodeId()));
    }
    return indexed(
        check.baseline(),
        then ->
            indexed(
                replay,
                now -> new TracedFires(then, now, check instanceof LaunchCheck).choose(fault)));
  }

  private Breakpoint breakpointAt(Fire fire) {
    return switch (check) {
      case ProcessCheck _ ->
          new LoggedFires(read(check.baseline(), DeliveryLog::of)).breakpointAt(fire);
      case LaunchCheck _ -> new Breakpoint.AtTime(fire.nodeId(), fire.timeNs(), fire.nthAtTime());
      default -> new Breakpoint.InStep(fire.nodeId(), fire.step(), fire.nthInStep(), port);
    };
  }

  /** For a fire that only today's code has. */
  private List<Fire> todaysFiresIn(long step) {
    try (ScratchFolder scratch = ScratchFolder.create("reprise-debug-")) {
      Path replay = scratch.path().resolve("replay.mcap");
      Verdict _ = check.judge(replay, control);
      return firesIn(Files.exists(replay) ? replay : check.baseline(), step);
    }
  }

  private List<Fire> firesIn(Path file, long step) {
    return indexed(file, index -> TracedFires.inStep(index, step));
  }

  private @Nullable String sourcesOf(Fire fire, Debuggee debuggee) {
    return debuggee instanceof Debuggee.Jvm && check instanceof GraphCheck graph
        ? graph.folderOf(fire.nodeId()).map(Path::toString).orElse(null)
        : null;
  }

  private void requireFreePort() {
    if (port != 0) {
      try {
        new ServerSocket(port, 1, InetAddress.ofLiteral(Debuggee.HOST)).close();
      } catch (IOException | IllegalArgumentException unusable) {
        throw RepriseException.refused(
            "--debug-port %s cannot be used: %s. Leave it out for a free one"
                .formatted(port, unusable.getMessage()));
      }
    }
  }

  private <T> T indexed(Path file, Function<FrameIndex, T> use) {
    return read(
        file,
        recording -> {
          try (FrameIndex index = FrameIndex.of(recording, control)) {
            return use.apply(index);
          }
        });
  }

  private static <T> T read(Path file, Function<Recording, T> use) {
    try (Recording recording = Recordings.open(file)) {
      return use.apply(recording);
    }
  }

  private static boolean isOf(Fire fire, @Nullable String nodeId) {
    return nodeId == null || nodeId.equals(fire.nodeId());
  }
}
