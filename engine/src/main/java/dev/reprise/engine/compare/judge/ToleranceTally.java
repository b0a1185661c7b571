package dev.reprise.engine.compare.judge;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.measure.NumberErrors;
import dev.reprise.engine.compare.metric.ErrorSize;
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
          || (slot.rule().metric() instanceof ErrorSize size
              && !slot.rule().passes(errors.value(at, size)))) {
        return false;
      }
    }
    for (int place = 0; place < errors.differingCount(); place++) {
      int at = errors.differingSlot(place);
      Slot slot = requireNonNull(slots[at]);
      boolean ignored = slot.rule().ignores();
      double value =
          errors.value(
              at, slot.rule().metric() instanceof ErrorSize size ? size : ErrorSize.MAX_ABS);
      slot.field().add(errors.value(at, ErrorSize.MAX_ABS), index);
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
    if (seen == null || !(rule.ignores() || rule.metric() instanceof ErrorSize)) {
      return null;
    }
    return new Slot(
        rule,
        seen,
        rule.ignores() ? metrics.ignoring(field) : metrics.running(field),
        curves.running(field));
  }
}
