package dev.reprise.engine.compare.metric;

import java.util.List;
import java.util.function.Function;

/**
 * The keys that {@code ape} and {@code rpe} share.
 *
 * @param rotationThreshold in radians. NaN where the metric leaves orientations to other rules
 */
public record TrajectorySettings(double rotationThreshold, Statistic statistic, Alignment align) {
  public static final TrajectorySettings DEFAULT =
      new TrajectorySettings(Double.NaN, Statistic.RMSE, Alignment.NONE);

  public boolean judgesRotation() {
    return !Double.isNaN(rotationThreshold);
  }

  List<Setting> list(Function<TrajectorySettings, Metric> metric) {
    return List.of(
        new Setting.Amount(
            "rotation_threshold",
            Range.NOT_NEGATIVE,
            false,
            rotationThreshold,
            radians -> metric.apply(new TrajectorySettings(radians, statistic, align))),
        Setting.Choice.of(
            "statistic",
            statistic,
            chosen -> metric.apply(new TrajectorySettings(rotationThreshold, chosen, align))),
        Setting.Choice.of(
            "align",
            align,
            chosen -> metric.apply(new TrajectorySettings(rotationThreshold, statistic, chosen))));
  }
}
