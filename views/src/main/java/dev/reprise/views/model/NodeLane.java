package dev.reprise.views.model;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.Events;
import dev.reprise.engine.recording.index.NodeFires;
import dev.reprise.engine.recording.trace.Vocabulary;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A node's fires.
 *
 * @param faultStep the step at which the node failed or left the recorded schedule, if it did
 */
public record NodeLane(
    String name,
    @Nullable NodeFires baseline,
    @Nullable NodeFires candidate,
    long toBaselineClockNs,
    OptionalLong faultStep,
    @Nullable RateChange rateChange)
    implements Lane {

  public @Nullable NodeFires fires(Side side) {
    return side == Side.BASELINE ? baseline : candidate;
  }

  public int level() {
    return requireNonNull(baseline == null ? candidate : baseline).level();
  }

  public Vocabulary words() {
    return requireNonNull(baseline == null ? candidate : baseline).words();
  }

  @Override
  public String eventName() {
    return words().fire;
  }

  public int rank() {
    return requireNonNull(baseline == null ? candidate : baseline).rank();
  }

  @Override
  public Events events(Side side) {
    NodeFires fires = fires(side);
    return fires == null
        ? Events.none()
        : fires.shifted(side == Side.BASELINE ? 0 : toBaselineClockNs);
  }

  @Override
  public @Nullable Mark markIn(Side side, int from, int to) {
    NodeFires fires = fires(side);
    if (fires == null || faultStep.isEmpty() || from >= to) {
      return null;
    }
    long step = faultStep.getAsLong();
    if (step < fires.step(from) || step > fires.step(to - 1)) {
      return null;
    }
    EventRef fault = fault();
    return fault != null && fault.side() == side ? Mark.CAUSE : null;
  }

  /** The fire at the fault, from whichever run has one in that step. */
  @Nullable EventRef fault() {
    for (Side side : List.of(Side.BASELINE, Side.CANDIDATE)) {
      NodeFires fires = fires(side);
      if (fires != null && faultStep.isPresent()) {
        int index = fires.firstFromStep(faultStep.getAsLong());
        if (index < fires.size() && fires.step(index) == faultStep.getAsLong()) {
          return new EventRef(this, side, index);
        }
      }
    }
    return null;
  }
}
