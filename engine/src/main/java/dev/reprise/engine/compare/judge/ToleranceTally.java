package dev.reprise.engine.compare.judge;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.measure.NumberErrors;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.tolerance.TopicRules;
import org.jspecify.annotations.Nullable;

/**
 * Adds pairs that pass within their tolerances to the same tallies as their observations would. Any
 * other pair, and the first difference of each field, is left to be judged in full.
 */
final class ToleranceTally {
  private record Slot(
      Rule rule,
      FieldTally.Running field,
      RuleTally.Running metric,
      CurveTally.@Nullable Running curve) {}

  private final TopicRules rules;
  private final FieldTally fields;
  private final RuleTally metrics;
  private final CurveTally curves;
  private @Nullable NumberErrors shape;
  private @Nullable Slot[] slots = {};

  ToleranceTally(TopicRules rules, FieldTally fields, RuleTally metrics, CurveTally curves) {
    this.rules = rules;
    this.fields = fields;
    this.metrics = metrics;
    this.curves = curves;
  }

  boolean absorb(long index, NumberErrors errors) {
    if (!errors.equals(shape)) {
      shape = errors;
      slots = new @Nullable Slot[errors.fields().size()];
    }
    for (int place = 0; place < errors.differingCount(); place++) {
      int at = errors.differingSlot(place);
      if (slots[at] == null) {
        slots[at] = find(errors.fields().get(at));
      }
      Slot slot = slots[at];
      if (slot == null
          || (slot.rule().metric() != Metric.IGNORE
              && !slot.rule().passes(errors.value(at, slot.rule().metric())))) {
        return false;
      }
    }
    for (int place = 0; place < errors.differingCount(); place++) {
      int at = errors.differingSlot(place);
      Slot slot = requireNonNull(slots[at]);
      boolean ignored = slot.rule().metric() == Metric.IGNORE;
      double value = errors.value(at, ignored ? Metric.MAX_ABS : slot.rule().metric());
      slot.field().add(errors.value(at, Metric.MAX_ABS), index);
      if (!ignored) {
        boolean _ = slot.metric().add(value, index);
      }
      slot.metric().absorb(index);
      if (slot.curve() != null) {
        slot.curve().add(index, value);
      }
    }
    return true;
  }

  private @Nullable Slot find(String field) {
    Rule rule = rules.ruleFor(field);
    FieldTally.Running seen = fields.ofValues(field);
    if (seen == null || (rule.metric() != Metric.IGNORE && !rule.metric().hasThreshold())) {
      return null;
    }
    return new Slot(
        rule,
        seen,
        rule.metric() == Metric.IGNORE ? metrics.ignoring(field) : metrics.running(field),
        curves.running(field));
  }
}
