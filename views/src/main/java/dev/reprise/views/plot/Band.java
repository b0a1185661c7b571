package dev.reprise.views.plot;

import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.Rule;
import java.util.Optional;

/** How far a difference may lie from zero, where a rule bounds each value by itself. */
record Band(Rule rule) {
  static Optional<Band> of(Rule rule) {
    return rule.metric() == ErrorSize.MAX_ABS || rule.metric() == ErrorSize.MAX_REL
        ? Optional.of(new Band(rule))
        : Optional.empty();
  }

  /** Never wider than it is for any of these baseline values, so no failure is drawn inside it. */
  double halfWidth(Series.Extent baseline) {
    if (rule.metric() == ErrorSize.MAX_ABS) {
      return rule.bound();
    }
    double least = baseline.hasNumbers() ? Math.max(baseline.min(), -baseline.max()) : 0;
    return least > 0 ? rule.bound() * least : 0;
  }
}
