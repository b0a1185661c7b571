package dev.reprise.engine.compare.metric;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How far the candidate's motion between two marks is from the baseline's.
 *
 * @param delta how far apart the marks are
 */
public record RelativePoseError(TrajectorySettings shared, double delta, Unit unit)
    implements TrajectoryMetric {
  /** What {@code delta} counts. */
  public enum Unit {
    /** Pairs of poses. The first is a mark. */
    FRAMES,
    /** Metres along the candidate's path. The first mark falls once it has gone that far. */
    M
  }

  @Override
  public String spelling() {
    return "rpe";
  }

  @Override
  public List<Setting> settings() {
    return Stream.concat(
            shared.list(changed -> new RelativePoseError(changed, delta, unit)).stream(),
            Stream.of(
                new Setting.Amount(
                    "delta",
                    Range.NOT_NEGATIVE,
                    false,
                    delta,
                    amount -> new RelativePoseError(shared, amount, unit)),
                Setting.Choice.of(
                    "unit", unit, chosen -> new RelativePoseError(shared, delta, chosen))))
        .toList();
  }

  @Override
  public Optional<String> conflict() {
    if (delta == 0) {
      return Optional.of("`delta` must be more than 0");
    }
    return unit == Unit.FRAMES && delta % 1 != 0
        ? Optional.of("`delta` must be a whole number of frames. For metres, add `unit: m`")
        : Optional.empty();
  }

  @Override
  public void addErrors(Iterator<PosePair> aligned, PoseErrors.Builder errors) {
    PosePair previous = aligned.next();
    PosePair mark = unit == Unit.FRAMES ? previous : null;
    double sinceMark = 0;
    for (int place = 1; aligned.hasNext(); place++) {
      PosePair pair = aligned.next();
      sinceMark +=
          unit == Unit.FRAMES
              ? 1
              : pair.candidate().position().distanceTo(previous.candidate().position());
      previous = pair;
      if (!pair.baseline().isFinite() || !pair.candidate().isFinite()) {
        errors.add(place, pair.baseline(), pair.candidate());
      } else if (sinceMark >= delta) {
        if (mark != null) {
          errors.add(
              place,
              mark.baseline().inverse().times(pair.baseline()),
              mark.candidate().inverse().times(pair.candidate()));
        }
        mark = pair;
        sinceMark = 0;
      }
    }
  }
}
