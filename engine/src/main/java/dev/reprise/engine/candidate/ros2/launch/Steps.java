package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Divides a run into steps. Each fire has one of its own, so that the order of steps is that of
 * cause and effect. A replay keeps its baseline's steps instead: a fire that is new or gone must
 * not move those of every other node.
 */
final class Steps {
  /** Stands for a message of the bag, where a node's id stands for its fire. */
  static final String INPUT = "";

  private final Consumer<TraceRecord.Boundary> boundaries;
  private final @Nullable FrameCursor baseline;
  private final TraceNames names;

  /** The baseline's records that are read and not passed yet. */
  private final Deque<Ahead> ahead = new ArrayDeque<>();

  private long step = -1;
  private long latestInputNs = -1;

  /**
   * @param actor null for a boundary
   */
  private record Ahead(long timeNs, @Nullable String actor) {}

  /**
   * @param baseline its trace and inputs, in the order of its file; null for new steps
   */
  Steps(
      @Nullable FrameCursor baseline, TraceNames names, Consumer<TraceRecord.Boundary> boundaries) {
    this.baseline = baseline;
    this.names = names;
    this.boundaries = boundaries;
  }

  /** -1 before the first. */
  long step() {
    return step;
  }

  /** Begins steps up to the one in which this belongs. */
  void place(long timeNs, String actor) {
    if (baseline == null) {
      // The first fire shares its step with the input that came just before.
      if (actor.equals(INPUT) || latestInputNs != timeNs) {
        begin(timeNs);
      }
      latestInputNs = actor.equals(INPUT) ? timeNs : -1;
      return;
    }
    for (readThrough(timeNs);
        !ahead.isEmpty() && ahead.getFirst().timeNs() < timeNs;
        readThrough(timeNs)) {
      pass();
    }
    for (int count = countThrough(timeNs, actor); count > 0; count--) {
      pass();
    }
    if (step < 0) {
      ahead.poll();
      begin(timeNs);
    }
  }

  /** Begins the baseline's remaining steps. */
  void finish() {
    for (readThrough(-1); !ahead.isEmpty(); readThrough(-1)) {
      pass();
    }
  }

  /**
   * How many records lie up to the actor's next at this time; 0 if there is none before the next
   * input.
   */
  private int countThrough(long timeNs, String actor) {
    int count = 0;
    for (Ahead record : ahead) {
      count++;
      if (record.timeNs() == timeNs && actor.equals(record.actor())) {
        return count;
      }
      if (INPUT.equals(record.actor())) {
        break;
      }
    }
    return 0;
  }

  private void pass() {
    Ahead record = ahead.removeFirst();
    if (record.actor() == null) {
      begin(record.timeNs());
    }
  }

  private void begin(long clockNs) {
    boundaries.accept(new TraceRecord.Boundary(++step, clockNs, 0));
  }

  private void readThrough(long timeNs) {
    while (baseline != null
        && (ahead.isEmpty()
            || (ahead.getFirst().timeNs() == timeNs && ahead.getLast().timeNs() == timeNs))) {
      Frame frame = baseline.next();
      if (frame == null) {
        return;
      }
      if (!Reserved.isTrace(frame.channel())) {
        ahead.add(new Ahead(frame.logTimeNs(), INPUT));
      } else if (TraceRecord.decode(frame.data()) instanceof TraceRecord.Fire fire) {
        ahead.add(new Ahead(fire.timeNs(), names.node(0, fire.node())));
      } else if (TraceRecord.isBoundary(frame.data())) {
        ahead.add(new Ahead(frame.logTimeNs(), null));
      }
    }
  }
}
