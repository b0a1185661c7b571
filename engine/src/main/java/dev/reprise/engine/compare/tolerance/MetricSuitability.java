package dev.reprise.engine.compare.tolerance;

import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which metrics can judge which fields. */
public final class MetricSuitability {
  /** Limits the search, since protobuf types can be recursive. */
  static final int MAX_DEPTH = 8;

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
    return Arrays.stream(Metric.values())
        .filter(metric -> fields.stream().allMatch(each -> suits(metric, type, each)))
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
    return type.trees().stream()
            .flatMap(tree -> tree.find(field).stream())
            .allMatch(found -> suits(metric, found))
        && type.observed(field).filter(seen -> mixesElements(metric, seen)).isEmpty();
  }

  private static boolean suits(Metric metric, FieldTree field) {
    if (!metric.isMeasured() || field.isUntyped()) {
      return true;
    }
    if (field.name().equals(DecodedFrame.TRAILING_BYTES)) {
      return false;
    }
    if (metric == Metric.BBOX_IOU) {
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
    if (metric == Metric.BIT_EXACT) {
      return true;
    }
    if (metric == Metric.IGNORE
        || rule.matchNonFinite()
        || field.path().contains(".")
        || !(field.element() instanceof FieldType.Scalar scalar)) {
      return false;
    }
    if (field.type() instanceof FieldType.ArrayOf array) {
      return array.element().equals(scalar) && scalar.primitive() == Primitive.FLOAT64;
    }
    boolean wide = scalar.primitive() == Primitive.INT64 || scalar.primitive() == Primitive.UINT64;
    return !wide || (metric != Metric.MAX_REL && metric != Metric.RMSE);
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
