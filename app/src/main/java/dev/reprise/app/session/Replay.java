package dev.reprise.app.session;

import dev.reprise.engine.check.GraphCheck;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.recording.trace.ReplayGrade;

/** Whether the open recording can be replayed. */
public enum Replay {
  NO_RECORDING("Open a recording first."),
  TWO_RECORDINGS(
      "Two recordings are compared, so nothing is replayed. Open one alone to replay it."),
  DAMAGED(
      "A damaged recording cannot be replayed. `reprise bag recover` saves what is left of it."),
  NO_TRACE("This recording has no scheduler trace to replay. Compare it with another recording."),
  NO_WORKSPACE("Choose the workspace whose nodes to run: the folder that has graphs/."),
  POSSIBLE("");

  private final String obstacle;

  Replay(String obstacle) {
    this.obstacle = obstacle;
  }

  static Replay of(RunsViewModel runs) {
    IndexedRecording baseline = runs.inspection().baseline();
    if (baseline == null) {
      return NO_RECORDING;
    }
    if (runs.diff() != null) {
      return TWO_RECORDINGS;
    }
    if (baseline.index().damage().isPresent()) {
      return DAMAGED;
    }
    if (!(runs.replay(runs.options(null)) instanceof GraphCheck)) {
      return POSSIBLE;
    }
    if (!ReplayGrade.hasTrace(baseline.recording().info())) {
      return NO_TRACE;
    }
    return runs.workspace() == null ? NO_WORKSPACE : POSSIBLE;
  }

  public String obstacle() {
    return obstacle;
  }
}
