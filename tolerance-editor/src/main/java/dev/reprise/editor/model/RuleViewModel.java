package dev.reprise.editor.model;

import static java.util.Objects.requireNonNull;

import dev.reprise.editor.yaml.EntryWriter;
import dev.reprise.editor.yaml.RuleWriter;
import dev.reprise.editor.yaml.SourceText;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Metrics;
import dev.reprise.engine.compare.metric.Range;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.Setting;
import java.util.List;
import java.util.function.UnaryOperator;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** The selected field's rule, and the ways to change it. For the UI thread only. */
public final class RuleViewModel {
  private final ToleranceDocument document;
  private final ReadOnlyObjectWrapper<@Nullable Rule> rule = new ReadOnlyObjectWrapper<>();
  private @Nullable Subject subject;

  /**
   * @param whole where the field is a part of something that one metric judges, that; else the
   *     field
   */
  record Subject(FieldRef selected, FieldRef whole, ToleranceAnalyzer analyzer) {}

  RuleViewModel(ToleranceDocument document) {
    this.document = document;
  }

  void show(@Nullable Subject subject, @Nullable Rule shown) {
    this.subject = subject;
    rule.set(shown);
  }

  /** It follows a change of rule at once, ahead of the verdict. */
  public ReadOnlyObjectProperty<@Nullable Rule> ruleProperty() {
    return rule.getReadOnlyProperty();
  }

  /** Those that suit the selected field. */
  public List<Metric> metrics() {
    return subject == null ? List.of() : subject.analyzer().metrics(subject.selected());
  }

  /** A bound means something else under another metric, so the new one starts at its strictest. */
  public void chooseMetric(Metric metric) {
    change(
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
    change(
        null, old -> new Rule(old.metric(), old.bound(), match && old.metric().takesNonFinite()));
  }

  /** Whether the selected field has a bound, or is exact and would get {@code max_abs} from one. */
  public boolean takesBound() {
    Rule present = rule.get();
    return present != null
        && (present.metric().bound().isPresent()
            || (present.isExact() && metrics().contains(ErrorSize.MAX_ABS)));
  }

  /** The numbers that the bound may have. */
  public Range boundRange() {
    Rule present = rule.get();
    return (present == null ? ErrorSize.MAX_ABS : present.metric())
        .bound()
        .or(ErrorSize.MAX_ABS::bound)
        .orElseThrow()
        .range();
  }

  /** Returns what is wrong with the text, or nothing if it was applied. */
  public String typeBound(String typed) {
    double bound = TypedNumber.parse(typed);
    if (!boundRange().contains(bound)) {
      return TypedNumber.askFor(boundRange());
    }
    setBound(bound, Gesture.TYPING_BOUND);
    return "";
  }

  /** As {@link #typeBound}, for another key of the metric. No text gives a number its default. */
  public String typeSetting(String key, String typed) {
    Rule present = rule.get();
    Metric changed;
    switch (present == null ? null : setting(present.metric(), key)) {
      case null -> {
        return "";
      }
      case Setting.Choice choice -> changed = choice.set().apply(typed);
      case Setting.Amount amount -> {
        double value = TypedNumber.parse(typed);
        if (typed.isBlank()
            && !amount.required()
            && setting(Metrics.kindOf(requireNonNull(present).metric()), key)
                instanceof Setting.Amount usual) {
          value = usual.value();
        } else if (!amount.range().contains(value)) {
          return TypedNumber.askFor(amount.range());
        }
        changed = amount.set().apply(value);
      }
    }
    Metric metric = changed;
    if (metric.conflict().isEmpty()) {
      change(Gesture.TYPING_SETTING, old -> new Rule(metric, old.bound(), old.matchNonFinite()));
    }
    return metric.conflict().orElse("");
  }

  /** All moves until {@link #endGesture} are one step to undo. */
  public void moveThreshold(double bound) {
    setBound(bound, Gesture.MOVING_THRESHOLD);
  }

  public void endGesture() {
    document.history.endGesture();
  }

  /** Whether the rule is written on the field, under the topic's own name. */
  public boolean canRemove() {
    return subject != null && EntryWriter.has(document.draft.get().text(), path(subject.whole()));
  }

  /** The field then has the rule that it inherits, or none. */
  public void remove() {
    if (subject != null && canRemove()) {
      List<String> path = path(subject.whole());
      refusing(() -> document.edit(EntryWriter.remove(document.draft.get().text(), path), null));
    }
  }

  private static List<String> path(FieldRef ref) {
    return RuleWriter.path(ref.topic(), ref.field());
  }

  private static @Nullable Setting setting(Metric metric, String key) {
    return metric.settings().stream()
        .filter(setting -> setting.key().equals(key))
        .findFirst()
        .orElse(null);
  }

  private void setBound(double bound, Gesture gesture) {
    if (takesBound()) {
      change(
          gesture,
          old ->
              new Rule(
                  old.isExact() ? ErrorSize.MAX_ABS : old.metric(), bound, old.matchNonFinite()));
    }
  }

  private void change(@Nullable Gesture gesture, UnaryOperator<Rule> change) {
    Subject edited = subject;
    Rule old = rule.get();
    Rule changed = old == null ? null : change.apply(old);
    if (edited == null || old == null || changed == null || changed.equals(old)) {
      return;
    }
    FieldRef target =
        changed.metric().spelling().equals(old.metric().spelling())
            ? edited.whole()
            : edited.selected();
    refusing(
        () -> {
          SourceText text = edited.analyzer().write(document.draft.get().text(), target, changed);
          show(new Subject(edited.selected(), target, edited.analyzer()), changed);
          document.edit(text, gesture);
        });
  }

  private void refusing(Runnable edit) {
    try {
      edit.run();
    } catch (RepriseException refusal) {
      document.prompt.set(Prompt.notice(refusal.getMessage()));
    }
  }
}
