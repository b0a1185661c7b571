package dev.reprise.engine.compare.judge;

import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.FieldMeasure;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.Scalars;
import dev.reprise.engine.compare.metric.TrajectoryMetric;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.tolerance.TopicRules;
import dev.reprise.engine.compare.verdict.DifferenceRows;
import dev.reprise.engine.compare.verdict.DifferenceRows.Status;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.compare.verdict.PlaceDifference;
import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Turns one topic's judged pairs into rows. Each failing pair gets at least one that fails. */
final class RowLister {
  private final TopicRules rules;
  private final DifferenceRows rows;

  /** The pair whose frames are lent next. */
  private Observation.@Nullable Differing pair;

  private @Nullable FailedPair failure;
  private boolean anyRow;
  private boolean anyFailingRow;

  RowLister(TopicRules rules, DifferenceRows rows) {
    this.rules = rules;
    this.rows = rows;
  }

  /**
   * @param failed null if the pair passes
   */
  void expect(Observation.Differing differing, @Nullable FailedPair failed) {
    pair = differing;
    failure = failed;
  }

  void unpaired(Observation.Unpaired alone) {
    Status status = alone.side() == Side.BASELINE ? Status.MISSING : Status.EXTRA;
    add(alone.topic(), alone.frame(), "", null, null, status);
  }

  void offer(Observation.Frames frames) {
    Observation.Differing expected = pair;
    if (expected == null) {
      return;
    }
    pair = null;
    anyRow = false;
    anyFailingRow = false;
    if (expected.moved()) {
      add(
          expected,
          "(step)",
          BigInteger.valueOf(expected.baseline().step()),
          BigInteger.valueOf(expected.candidate().step()),
          Status.DIVERGED);
    }
    if (!expected.difference().fields().isEmpty()) {
      frames.places().forEach(place -> add(expected, place));
    }
    if (failure != null && !anyFailingRow) {
      String field = failure.failedMetrics().stream().findFirst().orElse("(bytes)");
      add(expected, field, null, null, Status.DIVERGED);
    } else if (!anyRow && expected.difference().differs()) {
      add(expected, "(bytes)", null, null, Status.TOLERATED);
    }
  }

  private void add(Observation.Differing at, PlaceDifference place) {
    boolean isLength = place.kind() == FieldDifference.Kind.LENGTH;
    add(
        at,
        isLength ? place.path() + " (length)" : place.path(),
        cell(place.baseline()),
        cell(place.candidate()),
        status(place));
  }

  private Status status(PlaceDifference place) {
    Rule rule = rules.ruleFor(place.field());
    if (failure != null && failure.fails(place.asField(), rules) && !isWithinBound(place, rule)) {
      return Status.DIVERGED;
    }
    if (rule.metric() instanceof TrajectoryMetric) {
      return Status.BY_TRAJECTORY;
    }
    return rule.ignores() ? Status.IGNORED : Status.TOLERATED;
  }

  /** Whether it is only for another element that the array fails. */
  private boolean isWithinBound(PlaceDifference place, Rule rule) {
    if (place.kind() != FieldDifference.Kind.VALUE
        || !(place.baseline() instanceof Value.Scalar baseline)
        || !(place.candidate() instanceof Value.Scalar candidate)
        || !rules.covers(place.asField())) {
      return false;
    }
    double error = Scalars.distance(baseline, candidate);
    return switch (rule.metric()) {
      case ErrorSize.MAX_ABS -> rule.passes(error);
      case ErrorSize.MAX_REL -> rule.passes(FieldMeasure.relative(error, baseline.asDouble()));
      default -> false;
    };
  }

  private void add(
      Observation.Differing at,
      String field,
      @Nullable Object baseline,
      @Nullable Object candidate,
      Status status) {
    anyRow = true;
    anyFailingRow |= status == Status.DIVERGED;
    add(at.topic(), at.baseline(), field, baseline, candidate, status);
  }

  private void add(
      String topic,
      FrameRef frame,
      String field,
      @Nullable Object baseline,
      @Nullable Object candidate,
      Status status) {
    rows.add(
        new DifferenceRows.Row(
            topic, frame.index(), frame.timeNs(), field, baseline, candidate, status));
  }

  /** Flags and enums are numbers too, so that they do not make a column of numbers text. */
  private static @Nullable Object cell(@Nullable Value value) {
    return switch (value) {
      case null -> null;
      case Value.Scalar number ->
          switch (number.primitive()) {
            case FLOAT64 -> Double.valueOf(number.asDouble());
            case FLOAT32 -> Float.valueOf((float) number.asDouble());
            default -> Bits.toInteger(number.primitive(), number.bits());
          };
      case Value.Text text -> text.text();
      case Value.Packed _, Value.Sequence _, Value.Struct _, Value.Null _ -> Values.show(value);
    };
  }
}
