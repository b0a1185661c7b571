package dev.reprise.engine.report.format;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.base.text.Table;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.FirstDivergence;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.report.TopicReport;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Each topic that differs: where it first does, and a row for each changed field. */
final class TopicTable {
  private static final int ROWS_SHOWN = 12;
  private static final int NAMES_SHOWN = 12;

  private TopicTable() {}

  static List<String> lines(CheckReport report) {
    List<String> lines = new ArrayList<>();
    List<String> same = new ArrayList<>();
    for (ReportedTopic topic : report.topics()) {
      TopicReport.Counts frames = topic.stored().frames();
      if (topic.passed() && frames.toleratedFrames() == 0 && frames.unpairedFrames() == 0) {
        same.add(topic.name());
        continue;
      }
      lines.add(topic.name() + ":" + (frames.extent().isEmpty() ? "" : " " + frames.extent()));
      Stream.of(
              topic.deviations().stream(),
              topic.first().stream().map(TopicTable::first),
              topic.furtherViolations().stream(),
              fields(topic.stored()).stream())
          .flatMap(Function.identity())
          .forEach(line -> lines.add("  " + line));
    }
    if (!same.isEmpty() && !lines.isEmpty()) {
      lines.add("unchanged topics: " + some(same));
    }
    return lines;
  }

  private static String first(FirstDivergence first) {
    return (first.describeRole().isEmpty() ? "" : first.describeRole() + ", ")
        + "first at "
        + first.where()
        + ": "
        + first.detail()
        + (first.byteOffset() == null ? "" : " (byte " + first.byteOffset() + ")");
  }

  private static List<String> fields(TopicReport topic) {
    String prefix = sharedPrefix(topic);
    List<List<String>> rows = new ArrayList<>();
    topic
        .schemaChanges()
        .forEach(
            change ->
                rows.add(
                    List.of(
                        "schema",
                        change.field().isEmpty() ? "(the type)" : change.field(),
                        change.describe())));
    topic.changedFields().stream()
        .sorted(Comparator.comparingLong(TopicTable::rank))
        .limit(ROWS_SHOWN)
        .forEach(
            field ->
                rows.add(
                    List.of(
                        field.kind() == FieldDifference.Kind.LENGTH ? "length" : "value",
                        field.field().substring(prefix.length()),
                        change(field),
                        field.frames() + " frame(s)")));
    boolean anyChanged = !rows.isEmpty();
    if (topic.frames().encodingOnlyFrames() > 0) {
      rows.add(
          List.of(
              "encoding only",
              "",
              "equal values in other bytes",
              topic.frames().encodingOnlyFrames() + " frame(s)"));
    }
    List<String> lines = new ArrayList<>();
    if (!prefix.isEmpty()) {
      lines.add("in " + prefix.substring(0, prefix.length() - 1) + ":");
    }
    lines.addAll(Table.lines(rows));
    int hidden = topic.changedFields().size() - ROWS_SHOWN;
    if (hidden > 0) {
      lines.add("and " + hidden + " more changed field(s), which --report lists");
    }
    if (topic.undecodable() != null) {
      lines.add("compared as bytes: " + topic.undecodable());
    }
    if (anyChanged && !topic.unchangedFields().isEmpty()) {
      lines.add(
          "unchanged: "
              + some(
                  topic.unchangedFields().stream()
                      .filter(field -> field.startsWith(prefix))
                      .map(field -> field.substring(prefix.length()))
                      .toList()));
      if (!prefix.isEmpty()) {
        lines.add("nothing differs outside " + prefix.substring(0, prefix.length() - 1));
      }
    }
    return lines;
  }

  /** A changed size tells more than a changed value, and an outer one more than an inner one. */
  private static long rank(TopicReport.ChangedField field) {
    return field.kind() == FieldDifference.Kind.VALUE
        ? Long.MAX_VALUE
        : FieldNames.outwards(field.field()).count();
  }

  private static String change(TopicReport.ChangedField field) {
    Double worst = field.worstDifference();
    if (field.kind() == FieldDifference.Kind.LENGTH) {
      // The unit stands once: "3 -> 12 element(s)".
      return field.firstBaseline().split(" ", 2)[0] + " -> " + field.firstCandidate();
    }
    return worst != null && worst > 0
        ? "worst difference " + Decimals.rounded(worst) + " (frame " + field.worstFrame() + ")"
        : field.firstBaseline() + " -> " + field.firstCandidate();
  }

  /**
   * The top-level message that holds many changed fields and all of them, so that it is said once.
   */
  private static String sharedPrefix(TopicReport topic) {
    if (topic.changedFields().size() <= ROWS_SHOWN || !topic.schemaChanges().isEmpty()) {
      return "";
    }
    String first = topic.changedFields().getFirst().field();
    String prefix = first.substring(0, first.indexOf('.') + 1);
    return topic.changedFields().stream().allMatch(field -> field.field().startsWith(prefix))
        ? prefix
        : "";
  }

  private static String some(List<String> names) {
    return Phrases.firstOf(names, NAMES_SHOWN);
  }
}
