package dev.reprise.engine.compare.metric;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Every kind of metric. */
public final class Metrics {
  /** Each with its default settings, in the order in which to offer them. */
  public static final List<Metric> KINDS =
      List.of(
          Unmeasured.BIT_EXACT,
          new TimeDifference(),
          new RotationAngle(),
          new Distance(),
          new AbsolutePoseError(TrajectorySettings.DEFAULT),
          new RelativePoseError(TrajectorySettings.DEFAULT, 1, RelativePoseError.Unit.FRAMES),
          new CloudShare(0),
          new Psnr(),
          new Ssim(Ssim.Over.TILE),
          new GridDistance(GridDistance.DEFAULT_OCCUPIED),
          ErrorSize.MAX_ABS,
          ErrorSize.MAX_REL,
          ErrorSize.RMSE,
          new Close(0),
          new Angle(),
          new BoxIou(),
          ListMetric.SET_EQUAL,
          ListMetric.SET_SUBSET,
          ListMetric.ORDERED_LIST_EQUAL,
          Unmeasured.IGNORE);

  private Metrics() {}

  /** The metric of this {@code kind}, with its default settings. */
  public static Optional<Metric> named(String spelling) {
    return KINDS.stream().filter(metric -> metric.spelling().equals(spelling)).findFirst();
  }

  /** The metric with its settings reset to their defaults. */
  public static Metric kindOf(Metric metric) {
    return named(metric.spelling()).orElseThrow();
  }

  /** How a constant is written in a tolerance file. */
  static String spelling(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
