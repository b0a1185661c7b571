package dev.reprise.editor.model;

import dev.reprise.editor.yaml.SourceText;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.check.cached.ErrorSeries;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Metrics;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.tolerance.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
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
  private final ReadOnlyObjectWrapper<@Nullable Rule> rule = new ReadOnlyObjectWrapper<>();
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

  /**
   * Selects the field, and gives it, or each failing field inside it, the tightest rule that
   * passes.
   */
  public void tolerate(String topic, String field) {
    select(topic, field);
    ToleranceAnalyzer asked = examiner;
    Draft draft = document.draft.get();
    if (asked == null) {
      return;
    }
    background.execute(
        () -> {
          ToleranceAnalyzer.Proposal proposal = propose(asked, draft, new FieldRef(topic, field));
          ui.execute(
              () -> {
                if (!asked.equals(examiner)) {
                  return;
                }
                if (!draft.equals(document.draft.get())) {
                  tolerate(topic, field);
                  return;
                }
                document.edit(proposal.text(), null);
                document.prompt.set(
                    proposal.remark().isEmpty() ? null : Prompt.notice(proposal.remark()));
              });
        });
  }

  /** The whole text of the YAML editor, after a keystroke. */
  public void typeYaml(String shown) {
    document.edit(document.draft.get().text().withShown(shown), Gesture.TYPING_YAML);
  }

  /** Those that suit the selected field. */
  public List<Metric> metrics() {
    FieldRef ref = selection.get();
    return ref == null || examiner == null ? List.of() : examiner.metrics(ref);
  }

  /** A bound means something else under another metric, so the new one starts at its strictest. */
  public void chooseMetric(Metric metric) {
    changeRule(
        null,
        old ->
            Metrics.kindOf(old.metric()).equals(metric)
                ? old
                : new Rule(
                    metric,
                    Rule.of(metric).perfect(),
                    metric.takesNonFinite() && old.matchNonFinite()));
  }

  public void matchNonFinite(boolean match) {
    changeRule(
        null, old -> new Rule(old.metric(), old.bound(), match && old.metric().takesNonFinite()));
  }

  /** Whether the selected field has a bound, or is exact and would get {@code max_abs} from one. */
  public boolean takesBound() {
    Rule present = rule.get();
    return present != null
        && (present.metric().boundKey().isPresent()
            || (present.equals(Rule.EXACT) && metrics().contains(ErrorSize.MAX_ABS)));
  }

  /** Returns what is wrong with the text, or nothing if it was applied. */
  public String typeBound(String typed) {
    Rule present = rule.get();
    boolean share = present != null && present.metric().isScore();
    double bound =
        typed.strip().matches("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?")
            ? Double.parseDouble(typed)
            : Double.NaN;
    if (!Double.isFinite(bound) || (share && bound > 1)) {
      return share
          ? "Enter a number from 0 to 1, such as 0.5"
          : "Enter 0 or more, such as 0.001 or 1e-3";
    }
    setBound(bound, Gesture.TYPING_BOUND);
    return "";
  }

  /** All moves until {@link #endGesture} are one step to undo. */
  public void moveThreshold(double bound) {
    setBound(bound, Gesture.MOVING_THRESHOLD);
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

  /** The selected field's. It follows a change of rule at once, ahead of the verdict. */
  public ReadOnlyObjectProperty<@Nullable Rule> ruleProperty() {
    return rule.getReadOnlyProperty();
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
      rule.set(null);
    } else {
      rule.set(analysis.rule(ref));
      judging.plot(ref, examiner, analysis);
    }
  }

  private void setBound(double bound, Gesture gesture) {
    if (takesBound()) {
      changeRule(
          gesture,
          old ->
              new Rule(
                  old.equals(Rule.EXACT) ? ErrorSize.MAX_ABS : old.metric(),
                  bound,
                  old.matchNonFinite()));
    }
  }

  private void changeRule(@Nullable Gesture gesture, UnaryOperator<Rule> change) {
    FieldRef ref = selection.get();
    Rule old = rule.get();
    if (ref == null || old == null || examiner == null) {
      return;
    }
    Rule changed = change.apply(old);
    try {
      if (!changed.equals(old)) {
        SourceText text = examiner.write(document.draft.get().text(), ref, changed);
        rule.set(changed);
        document.edit(text, gesture);
      }
    } catch (RepriseException refusal) {
      document.prompt.set(Prompt.notice(refusal.getMessage()));
    }
  }

  private static ToleranceAnalyzer.Proposal propose(
      ToleranceAnalyzer examiner, Draft draft, FieldRef ref) {
    try {
      return examiner.tolerate(draft, ref);
    } catch (RuntimeException failure) {
      return new ToleranceAnalyzer.Proposal(
          draft.text(), RepriseException.from(failure).getMessage());
    }
  }
}
