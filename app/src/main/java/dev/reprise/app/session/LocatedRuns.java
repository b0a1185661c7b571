package dev.reprise.app.session;

import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.workspace.Workspace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The runs behind a report that could be found and opened.
 *
 * @param measured null unless both runs are here, and judging them again agrees with the report
 * @param diff how they were lined up, where the report is of a diff
 * @param remarks what was not found or not used, and why; each a sentence
 */
record LocatedRuns(
    @Nullable IndexedRecording baseline,
    @Nullable MeasuredRun measured,
    @Nullable DiffRequest diff,
    List<String> remarks) {
  static final LocatedRuns NOTHING = new LocatedRuns(null, null, null, List.of());

  @Nullable IndexedRecording candidate() {
    return measured == null ? null : measured.candidate();
  }

  /**
   * How much of the runs is on screen.
   *
   * @param fromFile false for the report of a Cerulion run that has just ended
   */
  String describe(boolean fromFile) {
    IndexedRecording candidate = candidate();
    String shown;
    if (baseline == null) {
      shown = "An excerpt: only what the report holds, without the rest of the run.";
    } else if (candidate == null) {
      shown = "The whole recording, marked only where the report says that a topic diverges.";
    } else if (fromFile) {
      shown =
          "The whole comparison of %s with %s, matched by content, under the report's tolerances."
              .formatted(
                  Workspace.forDisplay(baseline.recording().path()),
                  Workspace.forDisplay(candidate.recording().path()));
    } else {
      shown = "The marks are Reprise's comparison of the frames that it replayed.";
    }
    return ((fromFile ? "" : "The verdict is Cerulion's. ")
            + shown
            + " "
            + String.join(" ", remarks))
        .strip();
  }
}
