package dev.reprise.app.session;


import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.index.Events;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.recording.trace.Vocabulary;
import dev.reprise.engine.report.saved.SavedReport;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.views.verdict.Status;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the window says about a session that has no verdict, and about the command behind it. */
final class Wording {
  static final Status EMPTY = Status.neutral("NO RECORDING", "Open a recording, or try the demo.");

  private Wording() {}

  static Status opened(FrameIndex index) {
    String contents =
        String.format(
            Locale.ROOT,
            "%,d frame(s) on %,d topic(s)",
            index.topics().values().stream().mapToLong(Events::size).sum(),
            index.topics().size());
    if (index.damage().isPresent()) {
      return new Status(
          Status.Tone.FAILED,
          "DAMAGED",
          "Showing the " + contents + " that come before the damage.",
          null);
    }
    if (index.words() == Vocabulary.PROCESS) {
      return Status.neutral(
          "NOT JUDGED",
          "A delivery log with " + contents + ". Run replays its process from the sourced ROS 2.");
    }
    return Status.neutral(
        "NOT JUDGED",
        contents
            + (index.steps().size() == 0
                ? ". It has no scheduler trace to re-execute, but it can be compared with another"
                    + " recording."
                : ". Run re-executes the workspace's nodes and compares what they publish."));
  }

  /** Damage, warnings and whatever the verdict left out or forgave. */
  static String caveats(
      @Nullable IndexedRecording baseline,
      @Nullable Verdict verdict,
      @Nullable SavedReport report,
      Supplier<Optional<String>> toleranceNote) {
    Set<String> lines = new LinkedHashSet<>();
    if (baseline != null) {
      baseline.index().damage().ifPresent(lines::add);
      lines.addAll(baseline.recording().info().warnings());
    }
    if (report != null) {
      lines.addAll(report.caveats());
    } else if (verdict != null) {
      toleranceNote.get().ifPresent(lines::add);
      lines.addAll(verdict.warnings());
      lines.addAll(verdict.notes());
    }
    return String.join("\n", lines);
  }

  /**
   * How much of a report's runs is on screen.
   *
   * @param fromFile false for the report of a run that has just ended
   */
  static String extent(LocatedRuns runs, boolean fromFile) {
    IndexedRecording baseline = runs.baseline();
    IndexedRecording candidate = runs.candidate();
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
            + String.join(" ", runs.remarks()))
        .strip();
  }
}
