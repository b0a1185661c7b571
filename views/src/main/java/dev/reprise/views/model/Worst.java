package dev.reprise.views.model;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.verdict.Deviation;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.report.TopicReport;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Where a topic is furthest off.
 *
 * @param field a path without indexes; empty for the whole message
 * @param words how far, such as "position 1.2 m off"
 */
public record Worst(long baselineIndex, String field, String words) {
  /** By a rule that fails; else by what the fields mean; else by a failing number. */
  static Optional<Worst> of(TopicReport topic) {
    return Stream.of(
            topic.rules().stream().filter(rule -> rule.failedFrames() > 0).flatMap(Worst::ofRule),
            topic.deviations().stream()
                .sorted(Comparator.comparing(found -> !(found instanceof Deviation.Position)))
                .flatMap(Worst::ofDeviation),
            topic.changedFields().stream()
                .filter(field -> isFailingNumber(topic, field))
                .map(Worst::ofField),
            topic.rules().stream().filter(rule -> rule.absorbedFrames() > 0).flatMap(Worst::ofRule))
        .flatMap(Function.identity())
        .findFirst();
  }

  /** Whether the field tells when a frame was made or its place in line, and not what it holds. */
  static boolean isStamp(TopicReport topic, String field) {
    return field.startsWith("(frame ")
        || FieldNames.stampOrCounter(field).isPresent()
        || topic.deviations().stream()
            .anyMatch(
                found ->
                    found instanceof Deviation.TimeShift
                        && FieldNames.within(field, found.field()));
  }

  Worst at(String place) {
    return new Worst(baselineIndex, field, words + " at " + place);
  }

  private static boolean isFailingNumber(TopicReport topic, TopicReport.ChangedField field) {
    return field.worstDifference() != null
        && !isStamp(topic, field.field())
        && topic.rules().stream().noneMatch(rule -> FieldNames.within(field.field(), rule.field()));
  }

  private static Stream<Worst> ofRule(TopicReport.AppliedRule rule) {
    Double value = rule.worstValue();
    Double bound = rule.bound();
    if (bound == null || rule.metric().equals(Rule.IGNORE.metric().spelling())) {
      return Stream.empty();
    }
    return Stream.of(
        new Worst(
            rule.worstFrame(),
            rule.field(),
            Phrases.join(
                " ",
                rule.field(),
                rule.metric(),
                value == null ? "incomparable" : Decimals.apartFrom(value, bound),
                "(bound " + Decimals.rounded(bound) + ")")));
  }

  private static Stream<Worst> ofDeviation(Deviation deviation) {
    return switch (deviation) {
      case Deviation.Position off ->
          Stream.of(
              new Worst(
                  off.frame(), off.field(), "position " + Units.metres(off.metres()) + " off"));
      case Deviation.Orientation off ->
          Stream.of(
              new Worst(off.frame(), off.field(), "turned by " + Units.degrees(off.radians())));
      case Deviation.Content off ->
          Stream.of(
              new Worst(
                  off.frame(),
                  off.field(),
                  Units.count(off.changed(), off.element().name().toLowerCase(Locale.ROOT))
                      + " changed"));
      case Deviation.Trajectory _, Deviation.TimeShift _, Deviation.FlagShift _ -> Stream.empty();
    };
  }

  private static Worst ofField(TopicReport.ChangedField field) {
    return new Worst(
        field.worstFrame(),
        field.field(),
        field.field()
            + (field.kind() == FieldDifference.Kind.LENGTH ? "'s length " : " ")
            + Decimals.rounded(requireNonNull(field.worstDifference()))
            + " off");
  }
}
