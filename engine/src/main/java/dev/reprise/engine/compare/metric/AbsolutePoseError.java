package dev.reprise.engine.compare.metric;

import java.util.Iterator;
import java.util.List;

/** How far each pose of the candidate is from the baseline's. */
public record AbsolutePoseError(TrajectorySettings shared) implements TrajectoryMetric {

  @Override
  public String spelling() {
    return "ape";
  }

  @Override
  public List<Setting> settings() {
    return shared.list(AbsolutePoseError::new);
  }

  @Override
  public void addErrors(Iterator<PosePair> aligned, PoseErrors.Builder errors) {
    for (int place = 0; aligned.hasNext(); place++) {
      PosePair pair = aligned.next();
      errors.add(place, pair.baseline(), pair.candidate());
    }
  }
}
