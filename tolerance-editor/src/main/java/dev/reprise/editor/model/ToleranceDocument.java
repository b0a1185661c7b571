package dev.reprise.editor.model;

import dev.reprise.editor.file.StoredFile;
import dev.reprise.editor.yaml.SourceText;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.check.cached.CachedComparison;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/**
 * The text, its history and its file. Used on the UI thread; the disk is touched in the background.
 */
final class ToleranceDocument {
  final ObjectProperty<Draft> draft = new SimpleObjectProperty<>(Draft.BLANK);
  final ObjectProperty<@Nullable Prompt> prompt = new SimpleObjectProperty<>();
  final History history = new History();

  private final Executor background;
  private final Executor ui;
  private long openings;
  private boolean saving;
  private final Deque<Runnable> afterSaving = new ArrayDeque<>();

  ToleranceDocument(Executor background, Executor ui) {
    this.background = background;
    this.ui = ui;
  }

  void open(Path file) {
    long opening = ++openings;
    history.clear();
    prompt.set(null);
    draft.set(new Draft(file, SourceText.EMPTY, null, true, null));
    background.execute(
        () -> {
          Draft loaded = load(file);
          ui.execute(
              () -> {
                if (opening == openings) {
                  draft.set(loaded);
                }
              });
        });
  }

  void openText(String text) {
    openings++;
    history.clear();
    prompt.set(null);
    draft.set(
        text.isEmpty() ? Draft.BLANK : new Draft(null, new SourceText(text), text, false, null));
  }

  /** Follows a file that changed on disk, unless that would lose an edit. */
  void refresh() {
    Path file = draft.get().file();
    long opening = openings;
    if (file == null || draft.get().loading() || saving) {
      return;
    }
    background.execute(
        () -> {
          Draft found = load(file);
          ui.execute(
              () -> {
                if (opening == openings
                    && !saving
                    && file.equals(draft.get().file())
                    && !Objects.equals(found.saved(), draft.get().saved())) {
                  follow(found);
                }
              });
        });
  }

  private void follow(Draft found) {
    Runnable load =
        () -> {
          history.record(draft.get().text(), null);
          draft.set(found);
        };
    if (draft.get().dirty()) {
      prompt.set(
          new Prompt(
              found.name() + " has changed on disk.",
              List.of(
                  new Prompt.Answer("Load it", load),
                  new Prompt.Answer("Keep my text", () -> {}))));
    } else {
      load.run();
    }
  }

  void edit(SourceText edited, @Nullable Gesture gesture) {
    Draft present = draft.get();
    if (!present.loading() && !edited.equals(present.text())) {
      history.record(present.text(), gesture);
      show(edited);
    }
  }

  /** A prompt is about the text as it was, so an edit removes it. */
  void show(SourceText text) {
    if (!text.equals(draft.get().text())) {
      prompt.set(null);
      draft.set(draft.get().withText(text));
    }
  }

  /**
   * @param then runs once the file holds the editor's text
   */
  void save(Path target, @Nullable CachedComparison comparison, Runnable then) {
    if (saving) {
      afterSaving.add(() -> save(target, comparison, then));
    } else if (!draft.get().loading()) {
      write(
          target, target.equals(draft.get().file()) ? draft.get().saved() : null, comparison, then);
    }
  }

  /**
   * @param expected the only content that may be replaced
   */
  private void write(
      Path target,
      @Nullable String expected,
      @Nullable CachedComparison comparison,
      Runnable then) {
    Draft written = draft.get();
    long opening = openings;
    saving = true;
    history.endGesture();
    prompt.set(null);
    background.execute(
        () -> {
          Runnable outcome;
          try {
            written.check(comparison).requireValid();
            String found = StoredFile.read(target).orElse(null);
            if (found == null || found.equals(expected) || found.equals(written.text().raw())) {
              StoredFile.write(target, written.text().raw());
              outcome = () -> saved(target, written, then);
            } else {
              outcome = () -> askAboutConflict(target, found, comparison, then);
            }
          } catch (RuntimeException failure) {
            Prompt refusal =
                Prompt.notice("Not saved: " + RepriseException.from(failure).getMessage());
            ui.execute(() -> prompt.set(refusal));
            outcome = () -> {};
          }
          finishSaving(opening, outcome);
        });
  }

  private void finishSaving(long opening, Runnable outcome) {
    ui.execute(
        () -> {
          saving = false;
          if (opening == openings) {
            outcome.run();
          }
          if (opening != openings) {
            afterSaving.clear();
          } else if (!afterSaving.isEmpty()) {
            afterSaving.remove().run();
          }
        });
  }

  private void saved(Path target, Draft written, Runnable then) {
    draft.set(new Draft(target, draft.get().text(), written.text().raw(), false, null));
    if (!draft.get().dirty()) {
      then.run();
    }
  }

  private void askAboutConflict(
      Path target, String found, @Nullable CachedComparison comparison, Runnable then) {
    String what =
        target.equals(draft.get().file())
            ? " has changed on disk since it was opened."
            : " already exists.";
    prompt.set(
        new Prompt(
            "Not saved: " + target.getFileName() + what,
            List.of(
                new Prompt.Answer("Overwrite", () -> write(target, found, comparison, then)),
                new Prompt.Answer(
                    "Load it",
                    () -> {
                      history.record(draft.get().text(), null);
                      draft.set(new Draft(target, new SourceText(found), found, false, null));
                    }),
                new Prompt.Answer("Cancel", () -> {}))));
  }

  private static Draft load(Path file) {
    try {
      String text = StoredFile.read(file).orElse(null);
      return new Draft(
          file, text == null ? SourceText.EMPTY : new SourceText(text), text, false, null);
    } catch (RuntimeException failure) {
      return new Draft(
          file, SourceText.EMPTY, null, false, RepriseException.from(failure).getMessage());
    }
  }
}
