package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.workspace.graph.Wiring;
import org.jspecify.annotations.Nullable;

/**
 * All that is known once two runs were measured, apart from the observations.
 *
 * @param wiring the candidate's, where it is known; without it no cause can be named
 */
public record Measured(
    Subject subject,
    Totals totals,
    @Nullable Wiring wiring,
    MeasureOptions options,
    LostState lostState) {
  public Measured(Subject subject, Totals totals, @Nullable Wiring wiring, MeasureOptions options) {
    this(subject, totals, wiring, options, LostState.NONE);
  }
}
