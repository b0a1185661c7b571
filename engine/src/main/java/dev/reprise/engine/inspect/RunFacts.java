package dev.reprise.engine.inspect;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.recording.cerulion.StateRecord;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.Event;
import dev.reprise.engine.recording.delivery.RosProcess;
import dev.reprise.engine.recording.delivery.Step;
import dev.reprise.engine.recording.trace.Capture;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.recording.trace.Coverage;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.RecorderStamp;
import dev.reprise.engine.recording.trace.ReplayGrade;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceOutline;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.RecordingInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.Stream;

/** Puts into words what Cerulion's trace and attachments, or a delivery log, say of a run. */
final class RunFacts {
  private final Recording recording;
  private final List<RunFact> facts = new ArrayList<>();

  private RunFacts(Recording recording) {
    this.recording = recording;
  }

  /** None for a recording that Reprise made from step 0, or that is no graph's. */
  static List<RunFact> of(Recording recording) {
    RunFacts run = new RunFacts(recording);
    run.attempt("capture", run::origin);
    if (Reserved.isByReprise(recording.info())) {
      run.attempt("checkpoint", run::ownCheckpoint);
    } else {
      run.attempt("trace", run::trace);
      run.attempt(RunFact.HEALTH, run::health);
      run.attempt(
          "coverage",
          () -> run.warn("coverage", String.join("; ", Coverage.read(recording).gaps())));
      run.attempt("checkpoints", run::checkpoints);
    }
    return run.facts;
  }

  static List<RunFact> ofProcess(DeliveryLog log) {
    RosProcess process = log.process();
    return Stream.of(
            new RunFact("process", process.name(), false),
            new RunFact("arguments", Shell.command(Secrets.maskWords(process.arguments())), false),
            new RunFact("ros 2", process.distribution() + ", " + process.middleware(), false),
            new RunFact("nodes", String.join(", ", log.nodes()), false),
            new RunFact(
                "windows",
                log.lastStep()
                    + " on "
                    + log.steps().stream()
                        .filter(window -> window.thread() != Event.NONE)
                        .map(Step::thread)
                        .distinct()
                        .count()
                    + " thread(s)",
                false))
        .filter(fact -> !fact.value().isEmpty())
        .toList();
  }

  private void origin() {
    add(RunFact.VERSION, RecorderStamp.read(recording).cerulionVersion());
    Capture.read(recording).ifPresent(capture -> add("capture", capture.describe()));
    Json.attachment(recording, Reserved.LIVE_RUN)
        .filter(run -> run.path("attached_mid_run").asBoolean())
        .ifPresent(_ -> add("start", "the recorder joined a run that was under way"));
    long markers = count(Reserved.NONDETERMINISM);
    warn(
        "clock",
        markers == 0
            ? ""
            : "the recorder marked " + markers + " stretch(es) of frames that share one timestamp");
  }

  private void ownCheckpoint() {
    Checkpoint.read(recording)
        .ifPresent(
            checkpoint -> {
              add("checkpoint", "before step " + checkpoint.step());
              warn("no state of", String.join(", ", checkpoint.unsavedNodes()));
            });
    warn(
        RunFact.HEALTH,
        String.join("; ", RecorderHealth.read(recording).problems(recording.info())));
  }

  private void trace() {
    if (!ReplayGrade.hasTrace(recording.info())) {
      return;
    }
    RecorderStamp stamp = RecorderStamp.read(recording);
    TraceNames names = TraceNames.read(recording);
    TraceOutline outline = TraceOutline.of(recording);
    add(
        "trace",
        "format "
            + stamp.traceFormat()
            + ", "
            + stamp.coordination()
            + (stamp.coordinationInferred() ? " (inferred)" : "")
            + ", "
            + outline.fires()
            + " fire(s)");
    for (int rank = 0; rank < names.ranks().size(); rank++) {
      LongSummaryStatistics steps = outline.stepsByRank().get(rank);
      Optional<Long> lostAt = outline.lostAt(rank);
      facts.add(
          new RunFact(
              "rank " + rank,
              String.join(", ", names.ranks().get(rank).nodeIds())
                  + (steps == null
                      ? " (no steps)"
                      : " (steps " + steps.getMin() + " to " + steps.getMax() + ")")
                  + lostAt.map(step -> "; its worker was lost at step " + step).orElse(""),
              lostAt.isPresent()));
    }
    String holes = outline.edgesWithHoles().stream().map(names::describe).collect(joining(", "));
    facts.add(
        new RunFact(
            "read log",
            (outline.reads() == 0 ? "none" : outline.reads() + " read(s)")
                + (holes.isEmpty() ? "" : ", with holes at " + holes),
            !holes.isEmpty()));
  }

  private void health() {
    RecorderHealth health = RecorderHealth.read(recording);
    List<String> problems = health.problems(recording.info());

    warn(RunFact.HEALTH, String.join("; ", problems));
    if (problems.isEmpty() && health.json() != null) {
      add(RunFact.HEALTH, health.describeNoLoss());
    }
  }

  private void checkpoints() {
    if (count(Reserved.STATE) > 0) {
      SortedSet<Long> steps = StateRecord.checkpointSteps(recording);
      add(
          "checkpoints",
          steps.isEmpty()
              ? "none is whole"
              : steps.size() + ", the first after step " + steps.getFirst());
    }
  }

  private long count(String topic) {
    RecordingInfo info = recording.info();
    return info.channels().stream()
        .filter(channel -> channel.topic().equals(topic))
        .mapToLong(info::frameCount)
        .sum();
  }

  /** Reads one part, so that damage to it does not hide the other facts. */
  private void attempt(String name, Runnable part) {
    try {
      part.run();
    } catch (RecordingException damage) {
      warn(name, "cannot be read: " + damage.getMessage());
    }
  }

  private void add(String name, String value) {
    keep(new RunFact(name, value, false));
  }

  private void warn(String name, String value) {
    keep(new RunFact(name, value, true));
  }

  private void keep(RunFact fact) {
    if (!fact.value().isEmpty()) {
      facts.add(fact);
    }
  }
}
