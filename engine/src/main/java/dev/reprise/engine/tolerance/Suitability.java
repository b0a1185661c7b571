package dev.reprise.engine.tolerance;

import dev.reprise.engine.measure.FieldTree;
import dev.reprise.engine.metric.Metric;
import dev.reprise.engine.metric.Rule;
import dev.reprise.mcap.types.FieldType;
import dev.reprise.mcap.types.MessageType;
import dev.reprise.mcap.types.Primitive;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which metrics can judge which fields. */
public final class Suitability {
  /** Protobuf's types can be recursive. */
  static final int MAX_DEPTH = 8;

  private Suitability() {}

  /** In the order in which to offer them. */
  public static List<Metric> metricsFor(FieldTree field) {
    return Arrays.stream(Metric.values()).filter(metric -> suits(metric, field)).toList();
  }

  static boolean suits(Metric metric, FieldTree field) {
    if (!metric.isMeasured() || field.isUntyped()) {
      return true;
    }
    if (metric == Metric.BBOX_IOU) {
      return field.type() instanceof FieldType.ArrayOf && isNumber(field);
    }
    // Each field is a set of its own, so values could trade elements and no set would notice.
    if (metric.allowsAnyLength() && mixesElements(field, false, 0)) {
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

  static boolean isFlag(FieldTree field) {
    return field.element() instanceof FieldType.Scalar scalar
        && scalar.primitive() == Primitive.BOOL;
  }

  /** Whether it is, or holds, an array of messages that have several fields. */
  private static boolean mixesElements(FieldTree field, boolean inArray, int depth) {
    boolean repeated = inArray || field.type() instanceof FieldType.ArrayOf;
    List<FieldTree> children = field.children();
    return depth > MAX_DEPTH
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
