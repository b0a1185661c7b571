package dev.reprise.editor.model;

import dev.reprise.editor.yaml.SourceText;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.check.cached.ErrorSeries;
import dev.reprise.engine.compare.tolerance.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** A tolerance file being edited, and what it makes of a comparison. For the UI thread only. */
public final class ToleranceViewModel {
  private final Executor background;
  private final Executor ui;
  private final ToleranceDocument document;
  private final LiveJudging judging;
  private final ReadOnlyObjectWrapper<@Nullable Path> file = new ReadOnlyObjectWrapper<>();
  private final ReadOnlyBooleanWrapper dirty = new ReadOnlyBooleanWrapper();
  private final ReadOnlyObjectWrapper<@Nullable FieldRef> selection = new ReadOnlyObjectWrapper<>();
  private final RuleViewModel rule;
  private final EntriesViewModel entries;
  private @Nullable ToleranceAnalyzer examiner;
  private boolean closed;

  /**
   * @param background one thread, which runs tasks in order
   */
  public ToleranceViewModel(Executor background, Executor ui) {
    this.background = background;
    this.ui = ui;
    document = new ToleranceDocument(background, ui);
    judging = new LiveJudging(background, ui);
    rule = new RuleViewModel(document);
    entries =
        new EntriesViewModel(
            document, () -> examiner == null ? null : examiner.comparison, selection);
    document.draft.addListener(
        (_, _, draft) -> {
          file.set(draft.file());
          dirty.set(draft.dirty());
          rejudge();
        });
    judging.analysis.addListener(
        (_, _, analysis) -> {
          if (analysis != null && selection.get() == null) {
            selection.set(analysis.firstFailing().orElse(null));
          }
          showSelection();
        });
  }

  /** Keeps the text, and judges the new comparison by it. */
  public void setComparison(@Nullable CachedComparison comparison) {
    if (examiner != null) {
      examiner.cancel();
    }
    examiner = comparison == null ? null : new ToleranceAnalyzer(comparison);
    judging.reset();
    FieldRef selected = selection.get();
    if (comparison != null
        && selected != null
        && !comparison.topicTypes().containsKey(selected.topic())) {
      selection.set(null);
    }
    rejudge();
  }

  /** Drops unsaved changes. A file that does not exist is an empty one, to be saved there. */
  public void open(Path path) {
    judging.reset();
    document.open(path);
  }

  /** Drops unsaved changes, for rules that have no file and need no saving, such as a report's. */
  public void openText(String text) {
    judging.reset();
    document.openText(text);
  }

  /** Whether a command that is given the editor's file, if any, would judge by other rules. */
  public boolean isUnsaved() {
    Draft draft = document.draft.get();
    return draft.dirty() || (draft.file() == null && !draft.text().raw().isEmpty());
  }

  /** Reads the file again, so that no verdict rests on rules that it no longer holds. */
  public void refresh() {
    document.refresh();
  }

  /** Saves a valid text, or else prompts. {@code then} runs only once the file holds that text. */
  public void saveTo(Path path, Runnable then) {
    document.save(path, examiner == null ? null : examiner.comparison, then);
  }

  /**
   * Proceeds at once if nothing is unsaved, and else as the user answers.
   *
   * @param save saves, and then runs what it is given
   */
  public void whenSettled(Consumer<Runnable> save, Runnable proceed) {
    if (!dirty.get()) {
      proceed.run();
      return;
    }
    document.prompt.set(
        new Prompt(
            "The tolerances have unsaved changes.",
            List.of(
                new Prompt.Answer("Save", () -> save.accept(proceed)),
                new Prompt.Answer(
                    "Discard",
                    () -> {
                      document.edit(new SourceText(document.draft.get().savedText()), null);
                      proceed.run();
                    }),
                new Prompt.Answer("Cancel", () -> {}))));
  }

  public void answer(Prompt.Answer answer) {
    document.prompt.set(null);
    answer.action().run();
  }

  /**
   * @param field a path without indexes; empty for the whole topic
   */
  public void select(String topic, String field) {
    FieldRef ref = new FieldRef(topic, field);
    if (!ref.equals(selection.get())) {
      endGesture();
      judging.series.set(null);
      selection.set(ref);
      showSelection();
    }
  }

  /** For another recording, whose fields are others. */
  public void clearSelection() {
    endGesture();
    judging.series.set(null);
    selection.set(null);
    showSelection();
  }

  /** Selects the field, and gives it, or each failing field inside it, the rule that fits. */
  public void tolerate(String topic, String field) {
    select(topic, field);
    ToleranceAnalyzer asked = examiner;
    Draft draft = document.draft.get();
    if (asked == null) {
      return;
    }
    background.execute(
        () -> {
          ToleranceAnalyzer.Offer offer = propose(asked, draft, new FieldRef(topic, field));
          ui.execute(
              () -> {
                if (!asked.equals(examiner)) {
                  return;
                }
                if (!draft.equals(document.draft.get())) {
                  tolerate(topic, field);
                  return;
                }
                take(offer);
              });
        });
  }

  /** The whole text of the YAML editor, after a keystroke. */
  public void typeYaml(String shown) {
    document.edit(document.draft.get().text().withShown(shown), Gesture.TYPING_YAML);
  }

  public RuleViewModel rule() {
    return rule;
  }

  public EntriesViewModel entries() {
    return entries;
  }

  public void endGesture() {
    document.history.endGesture();
  }

  public void undo() {
    document.show(document.history.undo(document.draft.get().text()));
  }

  public void redo() {
    document.show(document.history.redo(document.draft.get().text()));
  }

  /** Stops judging. A save that is under way still finishes. */
  public void close() {
    closed = true;
    setComparison(null);
  }

  /**
   * Null while there is no comparison, and until the first judgement of a new comparison or file.
   */
  public ReadOnlyObjectProperty<@Nullable Judgement> judgementProperty() {
    return judging.judgement.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<@Nullable Path> fileProperty() {
    return file.getReadOnlyProperty();
  }

  public ReadOnlyBooleanProperty dirtyProperty() {
    return dirty.getReadOnlyProperty();
  }

  /** Whether the latest edit has yet to be judged and analysed. */
  public ReadOnlyBooleanProperty busyProperty() {
    return judging.busy.getReadOnlyProperty();
  }

  /** Null while there is no verdict. */
  public ReadOnlyObjectProperty<@Nullable Analysis> analysisProperty() {
    return judging.analysis.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<List<Problem>> problemsProperty() {
    return judging.problems.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<@Nullable FieldRef> selectionProperty() {
    return selection.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<@Nullable ErrorSeries> seriesProperty() {
    return judging.series.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<@Nullable Prompt> promptProperty() {
    return document.prompt;
  }

  public ObservableValue<String> yaml() {
    return document.draft.map(draft -> draft.text().shown());
  }

  public ObservableValue<Boolean> loading() {
    return document.draft.map(Draft::loading);
  }

  public ObservableValue<Boolean> canUndo() {
    return document.draft.map(_ -> document.history.canUndo());
  }

  public ObservableValue<Boolean> canRedo() {
    return document.draft.map(_ -> document.history.canRedo());
  }

  private void rejudge() {
    if (!closed) {
      judging.judge(document.draft.get(), examiner);
    }
  }

  private void showSelection() {
    Analysis analysis = judging.analysis.get();
    FieldRef ref = selection.get();
    if (analysis == null || ref == null || examiner == null || judging.busy.get()) {
      rule.show(null, null);
    } else {
      FieldRef whole = analysis.measuredAt(ref);
      rule.show(new RuleViewModel.Subject(ref, whole, examiner), analysis.rule(ref));
      judging.plot(whole, examiner, analysis);
    }
  }

  /** Applies what is safe at once, and asks before anything that could hide a real change. */
  private void take(ToleranceAnalyzer.Offer offer) {
    document.edit(offer.safe(), null);
    SourceText risky = offer.withRisks();
    if (risky != null) {
      document.prompt.set(
          new Prompt(
              offer.remark(),
              List.of(
                  new Prompt.Answer("Write it anyway", () -> document.edit(risky, null)),
                  new Prompt.Answer("Keep checking", () -> {}))));
    } else {
      document.prompt.set(offer.remark().isEmpty() ? null : Prompt.notice(offer.remark()));
    }
  }

  private static ToleranceAnalyzer.Offer propose(
      ToleranceAnalyzer examiner, Draft draft, FieldRef ref) {
    try {
      return examiner.tolerate(draft, ref);
    } catch (RuntimeException failure) {
      return new ToleranceAnalyzer.Offer(
          draft.text(), null, RepriseException.from(failure).getMessage());
    }
  }
}
