package dev.reprise.app.session;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.report.saved.SavedReport;
import dev.reprise.views.log.LogViewModel;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.verdict.Status;
import java.util.Optional;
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
public final class Messages {
  private final Inspection inspection;
  private final Supplier<Optional<String>> toleranceNote;
  private final LogViewModel log;
  private final ReadOnlyObjectWrapper<Status> status = new ReadOnlyObjectWrapper<>(Wording.EMPTY);
  private final ReadOnlyStringWrapper notice = new ReadOnlyStringWrapper("");
  private @Nullable SavedReport held;

  /**
   * @param toleranceNote about the tolerance files of the open recording
   */
  Messages(Inspection inspection, Supplier<Optional<String>> toleranceNote, Executor ui) {
    this.toleranceNote = toleranceNote;
    this.inspection = inspection;
    log = new LogViewModel(ui);
    inspection.baselineProperty().addListener((_, _, _) -> showCaveats());
    inspection.verdictProperty().addListener((_, _, _) -> showCaveats());
  }

  public ReadOnlyObjectProperty<Status> statusProperty() {
    return status.getReadOnlyProperty();
  }

  public ReadOnlyStringProperty noticeProperty() {
    return notice.getReadOnlyProperty();
  }

  public LogViewModel log() {
    return log;
  }

  /** Says what an action did, or why it did nothing, until the next verdict. */
  public void hint(String text) {
    if (inspection.baseline() == null && held == null) {
      status.set(Status.neutral(Wording.EMPTY.badge(), text));
    } else {
      notice.set(text);
    }
  }

  public void report(Throwable failure) {
    RepriseException explained = RepriseException.from(failure);
    log.append(explained.getMessage());
    if (held == null) {
      status.set(Status.of(explained));
    } else {
      notice.set(explained.getMessage());
    }
  }

  /** While there is a report, the banner is its verdict and nothing else. */
  void holdTo(@Nullable SavedReport report) {
    if (report != null || held != null) {
      held = report;
      status.set(report == null ? Wording.EMPTY : Status.of(report));
      showCaveats();
    }
  }

  void show(Status next) {
    if (held == null) {
      status.set(next);
    }
  }

  void show(String badge, String sentence) {
    if (held == null) {
      status.set(Status.neutral(badge, sentence));
    } else {
      notice.set(sentence);
    }
  }

  private void showCaveats() {
    notice.set(Wording.caveats(inspection.baseline(), inspection.verdict(), held, toleranceNote));
  }
}
