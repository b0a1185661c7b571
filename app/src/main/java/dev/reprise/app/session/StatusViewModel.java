package dev.reprise.app.session;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.report.saved.SavedReport;
import dev.reprise.views.log.LogViewModel;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.verdict.Status;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

/**
 * What the window tells the user: the banner's status, the notice that qualifies it, and the log.
 */
public final class StatusViewModel {
  static final Status EMPTY = Status.neutral("NO RECORDING", "Open a recording, or try the demo.");

  private final Inspection inspection;
  private final Supplier<Optional<String>> toleranceNote;
  private final LogViewModel log;
  private final ReadOnlyObjectWrapper<Status> banner = new ReadOnlyObjectWrapper<>(EMPTY);
  private final ReadOnlyStringWrapper notice = new ReadOnlyStringWrapper("");
  private @Nullable SavedReport openReport;

  /** Whether a later run has begun than the one whose verdict the views show. */
  private boolean outdated;

  private List<String> ofSuite = List.of();

  /**
   * @param toleranceNote about the tolerance files of the open recording
   */
  StatusViewModel(Inspection inspection, Supplier<Optional<String>> toleranceNote, Executor ui) {
    this.toleranceNote = toleranceNote;
    this.inspection = inspection;
    log = new LogViewModel(ui);
    inspection
        .baselineProperty()
        .addListener(
            (_, _, _) -> {
              outdated = false;
              showCaveats();
            });
    inspection.verdictProperty().addListener((_, _, _) -> showCaveats());
  }

  public ReadOnlyObjectProperty<Status> bannerProperty() {
    return banner.getReadOnlyProperty();
  }

  public ReadOnlyStringProperty noticeProperty() {
    return notice.getReadOnlyProperty();
  }

  public LogViewModel log() {
    return log;
  }

  /** Says what an action did, or why it did nothing, until the next verdict. */
  public void hint(String text) {
    notice.set(text);
  }

  public void report(Throwable failure) {
    RepriseException explained = RepriseException.from(failure);
    log.append(explained.getMessage());
    if (openReport == null) {
      banner.set(Status.of(explained));
    } else {
      notice.set(explained.getMessage());
    }
  }

  /** While there is a report, the banner is its verdict and nothing else. */
  void showReport(@Nullable SavedReport report) {
    if (report != null || openReport != null) {
      openReport = report;
      banner.set(report == null ? EMPTY : Status.of(report));
      showCaveats();
    }
  }

  boolean isOutdated() {
    return outdated;
  }

  void setOutdated(boolean isOutdated) {
    outdated = isOutdated;
  }

  /** An outdated comparison is still judged after each edit, and must not pass for today's code. */
  void showJudged(Status judged) {
    if (!outdated) {
      show(judged);
    }
  }

  /** After a run that gave no comparison. */
  void explainOutdated() {
    if (outdated && inspection.verdict() != null) {
      showCaveats();
    }
  }

  void show(Status next) {
    if (openReport == null) {
      banner.set(next);
    }
  }

  void show(String badge, String sentence) {
    if (openReport == null) {
      banner.set(Status.neutral(badge, sentence));
    } else {
      notice.set(sentence);
    }
  }

  /** What qualifies the result of the suite whose table is on screen. */
  void showOfSuite(List<String> caveats) {
    if (!caveats.equals(ofSuite)) {
      ofSuite = caveats;
      showCaveats();
    }
  }

  /** Damage, warnings, and whatever the verdict left out or tolerated. */
  void showCaveats() {
    IndexedRecording baseline = inspection.baseline();
    Verdict verdict = inspection.verdict();
    Set<String> lines = new LinkedHashSet<>(ofSuite);
    if (outdated && verdict != null) {
      lines.add("The views still show the last run that finished. Log has the output of this one.");
    }
    if (baseline != null) {
      baseline.index().damage().ifPresent(lines::add);
      lines.addAll(baseline.recording().info().warnings());
    }
    if (openReport != null) {
      lines.addAll(openReport.caveats());
    } else if (verdict != null) {
      toleranceNote.get().ifPresent(lines::add);
      lines.addAll(verdict.warnings());
      lines.addAll(verdict.notes());
    }
    notice.set(String.join("\n", lines));
  }
}
