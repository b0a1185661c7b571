package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.verdict.Deviation;
import org.jspecify.annotations.Nullable;

/**
 * How a part that has a meaning differs in one pair of frames. In an array, the worst element
 * stands for all.
 */
public sealed interface PartDifference {
  String field();

  /**
   * @param pose the field of the pose that it belongs to; null if there is none, or it is in an
   *     array
   */
  record Position(String field, @Nullable String pose, double metres) implements PartDifference {}

  /**
   * @param pose as for a {@link Position}
   */
  record Orientation(String field, @Nullable String pose, double radians, boolean headingOnly)
      implements PartDifference {}

  /**
   * @param seconds the candidate's minus the baseline's
   */
  record Time(String field, double seconds) implements PartDifference {}

  /**
   * As {@link Deviation.Content}.
   *
   * @param rank the greatest change of one number, which decides the frame that is shown
   */
  record Content(
      String field, Deviation.Element element, long changed, long total, double worst, double rank)
      implements PartDifference {}
}
