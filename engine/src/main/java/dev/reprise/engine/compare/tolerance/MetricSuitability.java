package dev.reprise.engine.compare.tolerance;

import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.BoxIou;
import dev.reprise.engine.compare.metric.CompoundMetric;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.ListMetric;
import dev.reprise.engine.compare.metric.MessageMetric;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Metrics;
import dev.reprise.engine.compare.metric.NumberMetric;
import dev.reprise.engine.compare.metric.PackedMetric;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.TimeDifference;
import dev.reprise.engine.compare.metric.TrajectoryMetric;
import dev.reprise.engine.compare.metric.Unmeasured;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.Times;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which metrics can judge which fields. */
public final class MetricSuitability {
  /** Limits the search, since protobuf types can be recursive. */
  static final int MAX_DEPTH = 8;

  private static final int MAX_FIELDS_SEARCHED = 1000;

  private MetricSuitability() {}

  /**
   * The metrics that suit a field, in the order in which to offer them. The empty path means all of
   * a topic's fields. Empty if no rule can name the field.
   */
  public static List<Metric> metricsFor(TopicType type, String field) {
    List<String> fields = field.isEmpty() ? topLevelFields(type) : List.of(field);
    if (type.input() || fields.isEmpty() || !fields.stream().allMatch(type::takesRule)) {
      return List.of();
    }
    return Metrics.KINDS.stream()
        .filter(
            metric ->
                metric instanceof CompoundMetric
                    ? suits(metric, type, field)
                    : fields.stream().allMatch(each -> suits(metric, type, each))
                        && !isBoundOnTime(metric, type, field))
        .toList();
  }

  static List<String> topLevelFields(TopicType type) {
    return type.roots().stream()
        .flatMap(root -> root.children().stream())
        .map(FieldTree::path)
        .distinct()
        .toList();
  }

  /**
   * Whether the metric suits the field in each of the topic's types. Observed values can rule out
   * only the set metrics.
   */
  static boolean suits(Metric metric, TopicType type, String field) {
    if (metric instanceof CompoundMetric compound) {
      return typed(type, field).allMatch(found -> suits(compound, found))
          && !(metric instanceof TrajectoryMetric && isInArray(type, field));
    }

    return type.trees().stream()
            .flatMap(tree -> tree.find(field).stream())
            .allMatch(found -> suits(metric, found))
        && type.observed(field).filter(seen -> mixesElements(metric, seen)).isEmpty();
  }

  /** Seconds and their fraction would each get the bound, so no value of it is right. */
  static boolean isBoundOnTime(Metric metric, TopicType type, String field) {
    return metric instanceof NumberMetric
        && metric.bound().isPresent()
        && typed(type, field).anyMatch(found -> found.meaning() == Meaning.TIME);
  }

  /** The first field inside this one that the metric suits, nearest first. */
  static Optional<String> suitedInside(CompoundMetric metric, TopicType type, String field) {
    List<FieldTree> level = typed(type, field).limit(1).toList();
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
      level =
          level.stream()
              .flatMap(found -> found.children().stream())
              .limit(MAX_FIELDS_SEARCHED)
              .toList();
      Optional<String> suited =
          level.stream()
              .filter(found -> !found.isUntyped() && suits(metric, type, found.path()))
              .map(FieldTree::path)
              .findFirst();
      if (suited.isPresent()) {
        return suited;
      }
    }
    return Optional.empty();
  }

  /** The field in each type that says what it is, or else as the frames have it. */
  private static Stream<FieldTree> typed(TopicType type, String field) {
    List<FieldTree> known =
        type.roots().stream()
            .flatMap(root -> field.isEmpty() ? Stream.of(root) : root.find(field).stream())
            .filter(
                found ->
                    !found.isUntyped()
                        && !(found.open() && found.isMessage() && found.children().isEmpty()))
            .toList();
    List<FieldTree> declared = known.stream().filter(FieldTree::open).toList();
    return (declared.isEmpty() ? known : declared).stream();
  }

  private static boolean isInArray(TopicType type, String field) {
    return FieldNames.outwards(field)
        .flatMap(outer -> typed(type, outer))
        .anyMatch(FieldTree::mayBeArray);
  }

  private static boolean suits(CompoundMetric metric, FieldTree field) {
    return switch (metric) {
      case PackedMetric _ -> metric.suits(field.packedIn()) && !field.isPointField();
      case TimeDifference _ when field.type() instanceof FieldType.Scalar number ->
          Times.isTimeName(field.name())
              && Times.unitDigits(field.name(), number.primitive()).isPresent();
      case MessageMetric _, TrajectoryMetric _ -> metric.suits(field.meaning());
    };
  }

  private static boolean suits(Metric metric, FieldTree field) {
    if (!metric.isMeasured() || field.isUntyped()) {
      return true;
    }
    if (field.name().equals(DecodedFrame.TRAILING_BYTES)) {
      return false;
    }
    if (field.packedIn() != Meaning.NONE) {
      return !(metric instanceof BoxIou);
    }
    if (metric instanceof BoxIou) {
      return field.type() instanceof FieldType.ArrayOf && isNumber(field);
    }
    if (mixesElements(metric, field)) {
      return false;
    }
    return field.element() instanceof FieldType.Scalar || holdsNumber(field, new HashSet<>());
  }

  /** Cerulion 1.0 measures only top-level scalars and float64 arrays, and has no further keys. */
  static boolean suitsCerulion(Rule rule, FieldTree field) {
    Metric metric = rule.metric();
    if (metric == Unmeasured.BIT_EXACT) {
      return true;
    }
    if (!(metric instanceof ErrorSize || metric instanceof BoxIou || metric instanceof ListMetric)
        || rule.matchNonFinite()
        || field.path().contains(".")
        || !(field.element() instanceof FieldType.Scalar scalar)) {
      return false;
    }
    if (field.type() instanceof FieldType.ArrayOf array) {
      return array.element().equals(scalar) && scalar.primitive() == Primitive.FLOAT64;
    }
    boolean wide = scalar.primitive() == Primitive.INT64 || scalar.primitive() == Primitive.UINT64;
    return !wide || (metric != ErrorSize.MAX_REL && metric != ErrorSize.RMSE);
  }

  private static boolean isFlag(FieldTree field) {
    return field.element() instanceof FieldType.Scalar scalar
        && scalar.primitive() == Primitive.BOOL;
  }

  /**
   * A set metric compares each field by itself, so it would miss values that moved between
   * elements.
   */
  private static boolean mixesElements(Metric metric, FieldTree field) {
    return metric.isMeasured() && metric.allowsAnyLength() && mixesElements(field, false, 0);
  }

  /** Whether it is, or holds, an array of arrays, or of messages that have several fields. */
  private static boolean mixesElements(FieldTree field, boolean inArray, int depth) {
    boolean repeated = inArray || field.type() instanceof FieldType.ArrayOf;
    List<FieldTree> children = field.children();
    return depth > MAX_DEPTH
        || (field.type() instanceof FieldType.ArrayOf array
            && array.element() instanceof FieldType.ArrayOf)
        || (repeated && children.size() > 1)
        || children.stream().anyMatch(child -> mixesElements(child, repeated, depth + 1));
  }

  private static boolean isNumber(FieldTree field) {
    return field.element() instanceof FieldType.Scalar && !isFlag(field);
  }

  private static boolean holdsNumber(FieldTree field, Set<MessageType> entered) {
    if (!(field.element() instanceof FieldType.Nested nested)) {
      return isNumber(field) || field.isUntyped();
    }
    List<FieldTree> children = field.children();
    return (field.open() && children.isEmpty())
        || (entered.add(nested.type())
            && children.stream().anyMatch(child -> holdsNumber(child, entered)));
  }
}
