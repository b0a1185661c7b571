package dev.reprise.engine.compare.verdict;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * How a failing field differs, in the terms of what it means. No result depends on one. Each {@code
 * frame} is the baseline's, and each {@code atSeconds} counts from the first compared frame.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Deviation.Position.class, name = "position"),
  @JsonSubTypes.Type(value = Deviation.Orientation.class, name = "orientation"),
  @JsonSubTypes.Type(value = Deviation.Trajectory.class, name = "trajectory"),
  @JsonSubTypes.Type(value = Deviation.TimeShift.class, name = "time_shift"),
  @JsonSubTypes.Type(value = Deviation.Content.class, name = "content"),
  @JsonSubTypes.Type(value = Deviation.FlagShift.class, name = "flag_shift")
})
public sealed interface Deviation {
  /** A path without indexes; empty for the whole message. */
  String field();

  /** Where a position is furthest off. */
  record Position(String field, double metres, long frame, double atSeconds) implements Deviation {}

  /**
   * Where an orientation is furthest off.
   *
   * @param headingOnly whether both runs turn about z alone
   */
  record Orientation(
      String field, double radians, boolean headingOnly, long frame, double atSeconds)
      implements Deviation {}

  /**
   * The root mean square of a pose's error over all paired frames, with no alignment.
   *
   * @param rmseRadians null where a rule relaxes the orientation, or it is incomparable
   */
  record Trajectory(String field, long poses, double rmseMetres, @Nullable Double rmseRadians)
      implements Deviation {}

  /**
   * The candidate's time minus the baseline's, over the frames in which it fails.
   *
   * @param stamp false for a duration, or a time of unknown use
   */
  record TimeShift(
      String field, boolean stamp, long frames, double leastSeconds, double mostSeconds)
      implements Deviation {}

  /**
   * How much of a cloud, scan, image or grid changed, in the frame in which one of its numbers is
   * furthest off. For a compressed image, in the first that differs.
   *
   * @param worst the greatest finite change: in metres for points and beams, else in stored values
   */
  record Content(
      String field,
      Element element,
      long changed,
      long total,
      double worst,
      long frame,
      double atSeconds)
      implements Deviation {}

  /** What a {@link Content} counts. */
  enum Element {
    POINT,
    BEAM,
    PIXEL,
    CELL
  }

  /**
   * A flag that differs only in when it switches. The frames are positive where the candidate lags.
   *
   * @param switches how many have moved
   */
  record FlagShift(String field, long switches, long leastFrames, long mostFrames)
      implements Deviation {}
}
