package dev.reprise.app.session;

import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.compare.tolerance.NearbyTolerances;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides which rules the editor holds: a file that the user chose, else the recording's own, as
 * for {@code --verify}; and a report's while one is open. Unsaved edits are never replaced unasked.
 */
final class ToleranceChoice {
  private final ToleranceViewModel editor;
  private Consumer<Runnable> askToSave = Runnable::run;
  private boolean exact;

  /** Null while two recordings are compared, which have no file of their own. */
  private @Nullable Path recording;

  /** The file that was last put in the editor because it was a recording's own. */
  private @Nullable Path ownFile;

  /** The file that the command line named. */
  private @Nullable Path named;

  /** Whether the editor holds the file that a suite gives the open recording. */
  private boolean inSuite;

  private boolean holdsReportRules;

  /** The file that the editor held before a report's rules. */
  private @Nullable Path fileBeforeReport;

  ToleranceChoice(ToleranceViewModel editor) {
    this.editor = editor;
  }

  /**
   * @param file null to use each recording's own
   * @param ignoreOwnFiles lasts as long as the window
   */
  void choose(@Nullable Path file, boolean ignoreOwnFiles) {
    exact |= ignoreOwnFiles;
    if (file != null) {
      named = file;
      editor.open(file);
    }
  }

  /**
   * @param baseline null where two recordings are compared
   * @throws RepriseException if it has two files of its own
   */
  void follow(@Nullable Path baseline) {
    recording = baseline;
    Path held = editor.fileProperty().get();
    if (exact || inSuite || editor.dirtyProperty().get() || (held != null && !isOwnFile(held))) {
      return;
    }
    Path own = baseline == null ? null : NearbyTolerances.own(baseline.toAbsolutePath());
    ownFile = own == null ? null : own.normalize();
    if (own != null && (held == null || !isOwnFile(held))) {
      editor.open(own);
    } else if (own == null && held != null) {
      editor.openText("");
    }
  }

  /** Says which of the recording's tolerance files is used or left unused. */
  Optional<String> note() {
    Path file = editor.fileProperty().get();
    return Optional.ofNullable(recording)
        .filter(_ -> !inSuite && (file != null || !editor.isUnsaved()))
        .flatMap(path -> NearbyTolerances.note(path, file));
  }

  void setAskToSave(Consumer<Runnable> thenProceed) {
    askToSave = thenProceed;
  }

  /** Proceeds at once if nothing is unsaved, and else as the user answers. */
  void whenSaved(Runnable proceed) {
    if (editor.dirtyProperty().get()) {
      askToSave.accept(proceed);
    } else {
      proceed.run();
    }
  }

  boolean isExact() {
    return exact;
  }

  @Nullable Path named() {
    return named;
  }

  /**
   * Drops unsaved edits, so call it from {@link #whenSaved}.
   *
   * @param file null to judge exactly
   */
  void useSuiteRules(@Nullable Path file) {
    inSuite = true;
    hold(file);
  }

  void leaveSuiteRules() {
    if (inSuite && !editor.dirtyProperty().get()) {
      hold(named);
    }
    inSuite = false;
  }

  private void hold(@Nullable Path file) {
    if (file == null) {
      editor.openText("");
    } else {
      editor.open(file);
    }
  }

  void useReportRules(String text) {
    fileBeforeReport = Optional.ofNullable(editor.fileProperty().get()).orElse(fileBeforeReport);
    holdsReportRules = true;
    editor.openText(text);
  }

  /**
   * Gives the editor its file back.
   *
   * @param keepIfNoFile whether the report's rules stay where there was no file, to run again by
   */
  void leaveReportRules(boolean keepIfNoFile) {
    if (holdsReportRules && editor.fileProperty().get() == null && !editor.dirtyProperty().get()) {
      if (fileBeforeReport != null) {
        editor.open(fileBeforeReport);
      } else if (!keepIfNoFile) {
        editor.openText("");
      }
    }
    holdsReportRules &= keepIfNoFile && editor.fileProperty().get() == null;
    fileBeforeReport = holdsReportRules ? fileBeforeReport : null;
  }

  private boolean isOwnFile(Path file) {
    return file.toAbsolutePath().normalize().equals(ownFile);
  }
}
