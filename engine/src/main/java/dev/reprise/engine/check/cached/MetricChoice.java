package dev.reprise.engine.check.cached;

import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.NumberKind;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.Angle;
import dev.reprise.engine.compare.metric.BoxIou;
import dev.reprise.engine.compare.metric.CloudShare;
import dev.reprise.engine.compare.metric.Distance;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.GridDistance;
import dev.reprise.engine.compare.metric.MessageMetric;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Metrics;
import dev.reprise.engine.compare.metric.Psnr;
import dev.reprise.engine.compare.metric.RotationAngle;
import dev.reprise.engine.compare.metric.Ssim;
import dev.reprise.engine.compare.metric.TimeDifference;
import dev.reprise.engine.compare.metric.TrajectoryMetric;
import dev.reprise.engine.compare.tolerance.MetricSuitability;
import dev.reprise.engine.compare.tolerance.TopicRules;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.meaning.Meaning;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which metric fits each field of one topic, and the widest bound that still checks something. */
final class MetricChoice {
  /** A bound may be at most this share of its signal's range. */
  static final double WIDEST_SHARE = 1.0 / 3;

  private static final double LEAST_PSNR_DB = 20;

  /** Radians lie within one turn, apart from rounding. */
  private static final double MOST_RADIANS = 1.01 * Math.TAU;

  private static final List<MessageMetric> ON_MESSAGES =
      List.of(new TimeDifference(), new RotationAngle(), new Distance());

  /** A metric, and the field to write it on. */
  record Target(String field, Metric metric) {}

  private final TopicType type;
  private final TopicRules present;

  MetricChoice(TopicType type, TopicRules present) {
    this.type = type;
    this.present = present;
  }

  /** The metrics to compute for a field, so that whichever is chosen later has its values. */
  Set<Metric> wanted(String field, boolean costly) {
    Set<Metric> wanted = new HashSet<>();
    ON_MESSAGES.stream().filter(metric -> suits(metric, field)).forEach(wanted::add);
    if (!field.isEmpty()) {
      wanted.add(ErrorSize.MAX_ABS);
      if (Meaning.isAngleName(FieldNames.names(field).getLast())) {
        wanted.add(new Angle());
      }
    }
    Metric written = present.ruleMeasuring(field).metric();
    if (written.bound().isPresent() && !(written instanceof TrajectoryMetric)) {
      wanted.add(written);
    }
    if (costly) {
      fallback(field).filter(metric -> !(metric instanceof CloudShare)).ifPresent(wanted::add);
    }
    return wanted;
  }

  /** The field's present metric if that has a bound, and else the one for what the field means. */
  Target first(String field, SignalRanges ranges) {
    Metric written = present.ruleFor(field).metric();
    if (written.bound().isPresent()) {
      return new Target(present.measuredAt(field), written);
    }
    String name = FieldNames.names(field).getLast();
    String parent = FieldNames.parent(field);
    for (MessageMetric metric : ON_MESSAGES) {
      // A rule on the field itself would outrank one on the message around it.
      if (metric.judges(name)
          && suits(metric, parent)
          && present.lineOf(field) == present.lineOf(parent)) {
        return new Target(parent, metric);
      }
    }
    if (suits(new TimeDifference(), field)) {
      return new Target(field, new TimeDifference());
    }
    boolean radians =
        Meaning.isAngleName(name)
            && NumberKind.of(type, field).equals(Optional.of(NumberKind.FLOAT))
            && ranges.greatestSize(field) <= MOST_RADIANS;
    return new Target(field, radians ? new Angle() : ErrorSize.MAX_ABS);
  }

  /**
   * For the data of an image, a grid or a cloud: the metric to try if no bound on its numbers is
   * safe.
   */
  Optional<Metric> fallback(String field) {
    return Metrics.KINDS.stream()
        .filter(
            metric ->
                metric instanceof Ssim
                    || metric instanceof GridDistance
                    || metric instanceof CloudShare)
        .filter(metric -> suits(metric, field))
        .findFirst();
  }

  /** Why no bound suits the field, whatever its values. */
  Optional<Proposal.Sizeless> sizeless(String field) {
    if (!type.explains(field)) {
      return Optional.of(Proposal.Sizeless.UNEXPLAINED);
    }
    if (present.ruleFor(field).metric().bound().isPresent()) {
      return Optional.empty();
    }
    String parent = FieldNames.parent(field);
    return NumberKind.of(type, field)
        .map(
            kind ->
                switch (kind) {
                  case FLAG -> Proposal.Sizeless.FLAG;
                  case ENUM -> Proposal.Sizeless.ENUM;
                  case TIME ->
                      suits(new TimeDifference(), field) || suits(new TimeDifference(), parent)
                          ? null
                          : Proposal.Sizeless.TIME_WITHOUT_UNIT;
                  case INTEGER ->
                      Meaning.isIdentifierName(FieldNames.names(field).getLast())
                              || describesData(field)
                          ? Proposal.Sizeless.IDENTIFIER
                          : null;
                  case FLOAT -> null;
                });
  }

  /** The greatest error, or the least score, that is written unasked. For a cloud, the radius. */
  double limit(Target target, SignalRanges ranges) {
    String field = target.field();
    return switch (target.metric()) {
      case Psnr _ -> LEAST_PSNR_DB;
      case Ssim _, BoxIou _ -> 1 - WIDEST_SHARE;
      case TimeDifference _ -> WIDEST_SHARE * ranges.periodSeconds();
      // These have no range of their own, and take one radian, one metre or the whole value.
      case Angle _, RotationAngle _, GridDistance _, CloudShare _, TrajectoryMetric _ ->
          WIDEST_SHARE;
      case ErrorSize size when size == ErrorSize.MAX_REL -> WIDEST_SHARE;
      case Distance _ ->
          WIDEST_SHARE * (isPosition(field) ? ranges.ofPosition(field) : ranges.ofVector(field));
      default -> WIDEST_SHARE * ranges.ofNumber(field);
    };
  }

  boolean takesRule(String field) {
    return !MetricSuitability.metricsFor(type, field).isEmpty();
  }

  private boolean isPosition(String field) {
    return meaningOf(field) == Meaning.POSE_2D || meaningOf(FieldNames.parent(field)).isPose();
  }

  /** Whether it is an integer such as an image's width, which says how the data is laid out. */
  private boolean describesData(String field) {
    return !FieldNames.names(field).contains(Meaning.DATA)
        && Stream.concat(FieldNames.outwards(field).skip(1), Stream.of(""))
            .anyMatch(outer -> meaningOf(outer).isPacked());
  }

  private Meaning meaningOf(String field) {
    return (field.isEmpty() ? type.roots().stream() : type.find(field).stream())
        .map(FieldTree::meaning)
        .min(Comparator.naturalOrder())
        .orElse(Meaning.NONE);
  }

  private boolean suits(Metric metric, String field) {
    return (field.isEmpty() || type.find(field).filter(found -> !found.isUntyped()).isPresent())
        && MetricSuitability.metricsFor(type, field).contains(metric);
  }
}
