package dev.reprise.engine.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.Table;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.FieldSummary;
import dev.reprise.engine.compare.verdict.TopicFields;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.mcap.encoding.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The summary by field with which a diff of two recordings begins. */
final class FieldTable {
  private static final int ROWS_SHOWN = 12;
  private static final int NAMES_SHOWN = 12;

  private FieldTable() {}

  static List<String> lines(Verdict verdict) {
    List<String> lines = new ArrayList<>();
    List<String> same = new ArrayList<>();
    for (TopicResult topic : verdict.topics()) {
      if (topic.passedExactly()) {
        same.add(topic.topic());
      } else {
        lines.add(topic.topic() + ": " + Explanation.extent(topic));
        details(topic.fields()).forEach(line -> lines.add("  " + line));
      }
    }
    if (!same.isEmpty() && !lines.isEmpty()) {
      lines.add("unchanged topics: " + some(same));
    }
    return lines;
  }

  private static List<String> details(TopicFields fields) {
    String prefix = sharedPrefix(fields);
    List<List<String>> rows = new ArrayList<>();
    fields
        .schemaChanges()
        .forEach(
            change ->
                rows.add(
                    List.of(
                        "schema",
                        change.field().isEmpty() ? "(the type)" : change.field(),
                        change.describe())));
    // A field's place in the list says how much it tells: sizes first, and outer ones before inner.
    fields.changed().stream()
        .sorted(
            Comparator.<FieldSummary, Boolean>comparing(
                    field -> field.kind() == FieldDifference.Kind.VALUE)
                .thenComparingLong(
                    field ->
                        field.kind() == FieldDifference.Kind.VALUE
                            ? 0
                            : FieldNames.outwards(field.field()).count()))
        .forEach(
            field ->
                rows.add(
                    List.of(
                        field.kind() == FieldDifference.Kind.LENGTH ? "length" : "value",
                        field.field().substring(prefix.length()),
                        change(field),
                        field.frames() + " frame(s)")));
    List<List<String>> shown =
        new ArrayList<>(
            rows.subList(0, Math.min(rows.size(), ROWS_SHOWN + fields.schemaChanges().size())));
    if (fields.encodingOnlyFrames() > 0) {
      shown.add(
          List.of(
              "encoding only",
              "",
              "equal values in other bytes",
              fields.encodingOnlyFrames() + " frame(s)"));
    }
    List<String> lines = new ArrayList<>();
    if (!prefix.isEmpty()) {
      lines.add("in " + prefix.substring(0, prefix.length() - 1) + ":");
    }
    lines.addAll(Table.lines(shown));
    int hidden = rows.size() - ROWS_SHOWN - fields.schemaChanges().size();
    if (hidden > 0) {
      lines.add("and " + hidden + " more changed field(s), which --report lists");
    }
    if (!fields.undecodable().isEmpty()) {
      lines.add("compared as bytes: " + fields.undecodable());
    }
    if (!rows.isEmpty() && !fields.unchanged().isEmpty()) {
      lines.add(
          "unchanged: "
              + some(
                  fields.unchanged().stream()
                      .filter(field -> field.startsWith(prefix))
                      .map(field -> field.substring(prefix.length()))
                      .toList()));
      if (!prefix.isEmpty()) {
        lines.add("nothing differs outside " + prefix.substring(0, prefix.length() - 1));
      }
    }
    return lines;
  }

  private static String change(FieldSummary field) {
    FieldDifference first = field.first();
    if (field.kind() == FieldDifference.Kind.LENGTH) {
      return Values.show(requireNonNull(first.baseline()))
          + " -> "
          + Values.show(requireNonNull(first.candidate()))
          + " elements";
    }
    return Double.isFinite(field.worstDelta()) && field.worstDelta() > 0
        ? "worst difference "
            + Decimals.rounded(field.worstDelta())
            + " (frame "
            + field.worstIndex()
            + ")"
        : first.baselineText() + " -> " + first.candidateText();
  }

  /**
   * The top-level message that holds many changed fields and all of them, so that it is said once.
   */
  private static String sharedPrefix(TopicFields fields) {
    if (fields.changed().size() <= ROWS_SHOWN || !fields.schemaChanges().isEmpty()) {
      return "";
    }
    String first = fields.changed().getFirst().field();
    String prefix = first.substring(0, first.indexOf('.') + 1);
    return fields.changed().stream().allMatch(field -> field.field().startsWith(prefix))
        ? prefix
        : "";
  }

  private static String some(List<String> names) {
    return names.stream().limit(NAMES_SHOWN).collect(joining(", "))
        + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "");
  }
}
