package dev.reprise.engine.compare.judge;

import dev.reprise.engine.compare.measure.NumberKind;
import dev.reprise.engine.compare.measure.Totals;
import dev.reprise.engine.compare.metric.CloudShare;
import dev.reprise.engine.compare.metric.CompoundMetric;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.TrajectoryMetric;
import dev.reprise.engine.compare.tolerance.TopicRules;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.FieldSummary;
import dev.reprise.engine.compare.verdict.FrameMarks;
import dev.reprise.engine.compare.verdict.RuleResult;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.meaning.PointCloud;
import dev.reprise.mcap.schema.yaml.Suggestions;
import java.util.ArrayList;
import java.util.List;

/** Names whatever a topic's result left out or let pass. */
final class ToleratedNotes {
  private static final int MOST_SPARED_NOTES = 5;

  private ToleratedNotes() {}

  /** Warnings for rules that are valid, but probably a mistake. */
  static List<String> warnings(TopicResult topic, List<String> fieldsSeen, TopicRules rules) {
    List<String> warnings = new ArrayList<>();
    if (topic.marks().leftOutFrames() > 2 * topic.pairedFrames()) {
      warnings.add(
          topic.pairedFrames() == 0
              ? "nothing of it lies in the overlap, so it was not compared at all"
              : "most of it lies outside the overlap");
    }
    rules.uncheckedFields().stream()
        .filter(field -> !fieldsSeen.isEmpty() && !fieldsSeen.contains(field))
        .forEach(
            field ->
                warnings.add(
                    "no decoded frame has the field '"
                        + field
                        + "' that the tolerances name"
                        + Suggestions.didYouMean(field, fieldsSeen)));
    return warnings.stream().map(warning -> topic.topic() + ": " + warning).toList();
  }

  static List<String> notes(
      TopicResult topic, Totals.Topic counts, Strictness strictness, TopicRules rules) {
    List<String> notes = new ArrayList<>();
    FrameMarks marks = topic.marks();
    if (marks.leftOutFrames() > 0) {
      notes.add(
          "%d baseline and %d candidate frame(s) lie outside the overlap, and were not compared"
              .formatted(
                  marks.leftOutBaseline().cardinality(), marks.leftOutCandidate().cardinality()));
    }
    long reorderedFrames =
        counts.matchingUsed().reorderedFrames().values().stream().max(Long::compare).orElse(0L);
    if (topic.fields().encodingOnlyFrames() > reorderedFrames && !strictness.strictBytes()) {
      notes.add(
          topic.fields().encodingOnlyFrames()
              + " frame(s) have equal values and differ in encoding only (padding, field order or"
              + " byte order); `bag diff --strict-bytes` fails them");
    }
    if (marks.unpairedFrames() > 0
        && topic.violations().stream().noneMatch(Violation.Unpaired.class::isInstance)) {
      notes.add(marks.unpairedFrames() + " unpaired frame(s) are within the allowed share");
    }
    for (RuleResult rule : topic.rules()) {
      String field =
          rule.field().isEmpty() && rule.rule().metric() instanceof CompoundMetric
              ? "the message"
              : rule.field().isEmpty()
                  ? "every field without a rule of its own"
                  : "field '" + rule.field() + "'";
      if (rule.rule().ignores()) {
        notes.add(field + " is ignored; it differs in " + rule.absorbedFrames() + " frame(s)");
      } else if (rule.failedFrames() == 0 && rule.absorbedFrames() > 0) {
        notes.add(
            field
                + " differs in "
                + rule.absorbedFrames()
                + " frame(s), within "
                + rule.rule().describe()
                + " ("
                + rule.describeWorst()
                + ")");
      }
    }
    notes.addAll(leftByCompounds(topic, counts.fieldsSeen(), rules));
    topic.fields().changed().stream()
        .map(FieldSummary::field)
        .distinct()
        .flatMap(field -> rules.spared(field).map(kind -> spared(field, kind)).stream())
        .limit(MOST_SPARED_NOTES)
        .forEach(notes::add);
    if (topic.passed() && !topic.fields().undecodable().isEmpty()) {
      notes.add("compared as bytes: " + topic.fields().undecodable());
    }
    return notes.stream().map(note -> topic.topic() + ": " + note).toList();
  }

  /** The parts of a cloud or a pose that its metric does not measure. */
  private static List<String> leftByCompounds(
      TopicResult topic, List<String> fieldsSeen, TopicRules rules) {
    List<String> notes = new ArrayList<>();
    for (String named : rules.measuredFields()) {
      Metric metric = rules.ruleFor(named).metric();
      List<String> uncompared =
          fieldsSeen.stream()
              .filter(
                  field ->
                      FieldNames.parent(field).equals(named)
                          && rules.measuredAt(field).equals(named))
              .filter(field -> !PointCloud.COORDINATES.contains(FieldNames.names(field).getLast()))
              .toList();
      if (metric instanceof CloudShare && !uncompared.isEmpty()) {
        notes.add(
            "not compared, as `cloud` judges only positions: " + String.join(", ", uncompared));
      }
      if (metric instanceof TrajectoryMetric
          && topic.fields().changed().stream()
              .map(FieldSummary::field)
              .anyMatch(
                  field ->
                      FieldNames.within(field, rules.orientationOf(named))
                          && rules.ruleFor(field).isExact())) {
        notes.add(
            "the orientation stays exact, as `"
                + metric.spelling()
                + "` has no `rotation_threshold`");
      }
    }
    return notes;
  }

  private static String spared(String field, NumberKind kind) {
    String what =
        switch (kind) {
          case FLAG -> "a flag";
          case ENUM -> "an enum";
          case TIME -> "a stamp or duration";
          case INTEGER, FLOAT -> "an integer, and its bound also reaches floating-point numbers";
        };
    return "field '"
        + field
        + "' stays exact, as it is "
        + what
        + "; only a rule that names it relaxes it";
  }
}
