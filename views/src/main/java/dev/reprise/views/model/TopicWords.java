package dev.reprise.views.model;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.Role;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.report.FirstDivergence;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.report.TopicReport;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a card says of a failing topic.
 *
 * @param lane null where the recording is not open
 */
record TopicWords(ReportedTopic topic, @Nullable TopicLane lane) {
  private static final int FIELDS_LISTED = 8;

  /** What is wrong at its first divergence. */
  String sentence() {
    RateChange rate = rate();
    if (rate != null) {
      return "Frames come " + rate.describe();
    }

    if (topic.violations(Violation.MissingTopic.class).findAny().isPresent()) {
      return "Only the baseline has frames on this topic";
    }
    if (topic.violations(Violation.ExtraTopic.class).findAny().isPresent()) {
      return "Only the candidate has this topic";
    }
    if (topic.first().isPresent() && topic.isUnpaired()) {
      return "Only the "
          + Inspection.nameOf(
              topic.frame(Side.BASELINE).isPresent() ? Side.BASELINE : Side.CANDIDATE)
          + " has this frame";
    }
    return Stream.of(
            content().map(this::values),
            topic.fields().findAny().isEmpty()
                ? Stream.<String>empty()
                : topic.deviations().stream(),
            topic.fields().map(this::values),
            topic.first().map(FirstDivergence::detail).stream(),
            violations())
        .flatMap(Function.identity())
        .findFirst()
        .orElse("It differs");
  }

  List<String> details() {
    List<TopicReport.ChangedField> fields =
        rate() == null ? topic.stored().changedFields() : List.of();
    String differing =
        Phrases.firstOf(
            fields.stream().map(TopicReport.ChangedField::field).distinct().toList(),
            FIELDS_LISTED);
    String sentence = sentence();
    return Stream.of(
            Stream.of(counts()),
            topic.ofOtherNodes().stream(),
            rate() == null ? topic.deviations().stream() : Stream.<String>empty(),
            violations(),
            Stream.of(
                differing.isEmpty() ? "" : "Fields that differ: " + differing,
                topic
                    .first()
                    .filter(first -> first.role() == Role.DOWNSTREAM)
                    .map(FirstDivergence::describeRole)
                    .orElse(""),
                topic.where().isEmpty() ? "" : "First at " + topic.where()))
        .flatMap(Function.identity())
        .filter(line -> !line.isEmpty() && !line.equals(sentence))
        .map(Wording::inflected)
        .toList();
  }

  /** Null unless a changed rate is the first thing wrong with it. */
  @Nullable RateChange rate() {
    RateChange rate = lane == null ? null : lane.rateChange();
    return rate != null && topic.index(Side.BASELINE).orElse(Long.MAX_VALUE) >= rate.fromIndex()
        ? rate
        : null;
  }

  /** The field that the sentence names, if it is not the first that differs; else empty. */
  String fieldAfterStamp() {
    return content()
        .findFirst()
        .filter(field -> !field.path().equals(topic.firstField()))
        .map(this::path)
        .orElse("");
  }

  /** The failing fields at the first divergence, without stamps and counters. */
  private Stream<FirstDivergence.Field> content() {
    return topic
        .fields()
        .filter(field -> !Worst.isStamp(topic.stored(), ArrayKeys.fieldOf(field.path())));
  }

  private String path(FirstDivergence.Field field) {
    TopicResult result = lane == null ? null : lane.result();
    return Optional.ofNullable(result).map(TopicResult::first).stream()
        .flatMap(first -> first.fields().stream())
        .filter(found -> found.path().equals(field.path()))
        .map(FieldDifference::pathByKey)
        .findFirst()
        .orElse(field.path());
  }

  private String values(FirstDivergence.Field field) {
    return path(field)
        + (field.kind() == FieldDifference.Kind.LENGTH ? " has " : " is ")
        + Wording.inflected(field.shownCandidate())
        + " instead of "
        + Wording.inflected(field.shownBaseline());
  }

  private String counts() {
    TopicReport.Counts frames = topic.stored().frames();
    if (rate() != null) {
      return Units.count(frames.candidateFrames(), "frame")
          + " instead of "
          + Units.count(frames.baselineFrames());
    }
    return Phrases.join(
        ", ",
        frames.pairedFrames() == 0
            ? ""
            : "Fails in "
                + Units.count(frames.divergedFrames())
                + " of "
                + Units.count(frames.pairedFrames(), "frame"),
        frames.toleratedFrames() == 0
            ? ""
            : "differs and passes in " + Units.count(frames.toleratedFrames()),
        frames.missingFrames() == 0 ? "" : Units.count(frames.missingFrames()) + " missing",
        frames.extraFrames() == 0 ? "" : Units.count(frames.extraFrames()) + " extra");
  }

  /** An exceeded bound is worded here, since a replay's line for it has every digit. */
  private Stream<String> violations() {
    List<String> further = topic.furtherViolations();
    return topic.violations().stream()
        .filter(found -> further.contains(found.detail()))
        .map(
            found ->
                found.violation() instanceof Violation.ToleranceExceeded exceeded
                        && exceeded.worstValue() != null
                        && exceeded.threshold() != null
                    ? Phrases.join(
                        " ",
                        exceeded.field(),
                        "fails",
                        exceeded.metric(),
                        Decimals.rounded(exceeded.threshold()),
                        "with",
                        Decimals.apartFrom(exceeded.worstValue(), exceeded.threshold()))
                    : Wording.inflected(found.detail()));
  }
}
