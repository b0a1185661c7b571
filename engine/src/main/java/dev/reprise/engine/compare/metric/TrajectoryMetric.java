package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.Pose;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.StreamSupport;

/** A metric on the poses of a whole run. Its bound is for positions. */
public sealed interface TrajectoryMetric extends CompoundMetric
    permits AbsolutePoseError, RelativePoseError {
  TrajectorySettings shared();

  /**
   * Gives the errors in the order of the run.
   *
   * @param aligned with the candidate's poses already moved
   */
  void addErrors(Iterator<PosePair> aligned, PoseErrors.Builder errors);

  /**
   * @param pairs at least one; they are read more than once
   * @throws UnreadableException if the runs cannot be aligned
   */
  default PoseErrors measure(Iterable<PosePair> pairs) {
    UnaryOperator<Pose> move = shared().align().fit(pairs);
    PoseErrors.Builder errors = new PoseErrors.Builder();
    addErrors(
        StreamSupport.stream(pairs.spliterator(), false)
            .map(pair -> new PosePair(pair.baseline(), move.apply(pair.candidate())))
            .iterator(),
        errors);
    return errors.build();
  }

  @Override
  default Optional<Bound> bound() {
    return Bound.threshold("m");
  }

  @Override
  default boolean suits(Meaning meaning) {
    return meaning.isPose();
  }

  @Override
  default String subject() {
    return "a pose or transform that is in no array";
  }

  @Override
  default boolean judges(String part) {
    return Pose.isPositionField(part)
        || (shared().judgesRotation() && Pose.isOrientationField(part));
  }
}
