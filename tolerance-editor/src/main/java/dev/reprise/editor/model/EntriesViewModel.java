package dev.reprise.editor.model;

import dev.reprise.editor.yaml.EntryWriter;
import dev.reprise.editor.yaml.SourceText;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.tolerance.Problem;
import dev.reprise.engine.compare.verdict.FieldNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The matches, streams, signals and checks of the editor's text. For the UI thread only. */
public final class EntriesViewModel {
  private final ToleranceDocument document;
  private final Supplier<@Nullable CachedComparison> comparison;
  private final ObservableValue<@Nullable FieldRef> selection;
  private final ObservableValue<List<Entry>> entries;

  EntriesViewModel(
      ToleranceDocument document,
      Supplier<@Nullable CachedComparison> comparison,
      ObservableValue<@Nullable FieldRef> selection) {
    this.document = document;
    this.comparison = comparison;
    this.selection = selection;
    entries = document.draft.map(draft -> Entry.allIn(draft.text()));
  }

  public ObservableValue<List<Entry>> entries() {
    return entries;
  }

  /** A new one, with what the selected field tells filled in. */
  public Entry start(EntryKind kind) {
    FieldRef ref = selection.getValue();
    Map<String, String> values = new HashMap<>();
    if (ref != null) {
      values.put("topic", ref.topic());
      values.put("field", ref.field());
      values.put("array", arrayAround(ref));
      if (kind == EntryKind.SIGNAL) {
        values.put("name", FieldNames.names(ref.field()).getLast());
      }
    }
    values.keySet().retainAll(kind.inputs());
    return new Entry(kind, values);
  }

  /**
   * Returns what is wrong with the entry, or nothing if it was written.
   *
   * @param old the one that it replaces; null for a new one
   */
  public String apply(@Nullable Entry old, Entry entry) {
    Optional<String> missing =
        entry.kind().inputs().stream().filter(input -> entry.value(input).isEmpty()).findFirst();
    if (missing.isPresent()) {
      return "Enter `" + missing.get() + "`, such as " + entry.kind().hint(missing.get());
    }
    Entry replaced = old != null && entries.getValue().contains(old) ? old : null;
    return change(
        text -> {
          if (entry.kind().isCheck()) {
            return EntryWriter.setItem(
                text,
                Entry.CHECKS,
                replaced == null ? checks().size() : checks().indexOf(replaced),
                entry.yaml());
          }
          boolean samePlace = replaced != null && replaced.path().equals(entry.path());
          if (!samePlace && EntryWriter.has(text, entry.path())) {
            throw RepriseException.refused(
                "The file has " + String.join(" › ", entry.path()) + " already. Edit that one");
          }
          SourceText written = EntryWriter.put(text, entry.path(), entry.yaml());
          return replaced == null || samePlace
              ? written
              : EntryWriter.remove(written, replaced.path());
        });
  }

  /** Returns why the entry must stay, or nothing if it is gone. */
  public String remove(Entry entry) {
    if (!entries.getValue().contains(entry)) {
      return "";
    }
    return change(
        text ->
            entry.kind().isCheck()
                ? EntryWriter.setItem(text, Entry.CHECKS, checks().indexOf(entry), null)
                : EntryWriter.remove(text, entry.path()));
  }

  /** Refuses a change that gives the file an error which it did not have. */
  private String change(UnaryOperator<SourceText> edit) {
    Draft draft = document.draft.get();
    try {
      SourceText edited = edit.apply(draft.text());
      List<String> known = errors(draft);
      Optional<String> error =
          errors(draft.withText(edited)).stream()
              .filter(found -> !known.contains(found))
              .findFirst();
      if (error.isEmpty()) {
        document.edit(edited, null);
      }
      return error.map(found -> "Not changed: " + found).orElse("");
    } catch (RepriseException refusal) {
      return String.valueOf(refusal.getMessage());
    }
  }

  private List<String> errors(Draft draft) {
    return draft.check(comparison.get()).problems().stream()
        .filter(problem -> problem.severity() == Problem.Severity.ERROR)
        .map(Problem::message)
        .toList();
  }

  private List<Entry> checks() {
    return entries.getValue().stream().filter(entry -> entry.kind().isCheck()).toList();
  }

  private String arrayAround(FieldRef ref) {
    CachedComparison compared = comparison.get();
    TopicType type = compared == null ? null : compared.topicTypes().get(ref.topic());
    return FieldNames.outwards(ref.field())
        .filter(field -> type != null && type.find(field).filter(FieldTree::mayBeArray).isPresent())
        .findFirst()
        .orElse("");
  }
}
