package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.workspace.graph.Wiring;
import java.util.List;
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

  public Measured withSubject(Subject other) {
    return new Measured(other, totals, wiring, options, lostState);
  }

  /** The same runs, with their frames paired in another way. */
  public Measured withTopics(List<Totals.Topic> topics) {
    return new Measured(
        subject,
        new Totals(topics, totals.steps(), totals.schedule(), totals.readLog()),
        wiring,
        options,
        lostState);
  }
}
