package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.Pose;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The errors along a trajectory.
 *
 * @param places for each error, the number of the pair of poses at which it shows, ascending
 */
public record PoseErrors(int[] places, double[] metres, double[] radians) {
  /** Collects errors in the order of the run. */
  public static final class Builder {
    private final IntStream.Builder places = IntStream.builder();
    private final DoubleStream.Builder metres = DoubleStream.builder();
    private final DoubleStream.Builder radians = DoubleStream.builder();

    void add(int place, Pose baseline, Pose candidate) {
      places.add(place);
      double apart = baseline.position().distanceTo(candidate.position());
      metres.add(Double.isFinite(apart) ? apart : Double.NaN);
      radians.add(baseline.orientation().radiansTo(candidate.orientation()));
    }

    PoseErrors build() {
      return new PoseErrors(
          places.build().toArray(), metres.build().toArray(), radians.build().toArray());
    }
  }
}
