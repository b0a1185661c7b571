package dev.reprise.views.scene;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.scene.Layer;
import dev.reprise.engine.inspect.scene.Moment;
import dev.reprise.engine.inspect.scene.Track;
import dev.reprise.engine.inspect.scene.TrackComparison;
import dev.reprise.engine.inspect.scene.World;
import dev.reprise.engine.inspect.trajectory.TrajectoryError;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.views.model.Inspection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the scene draws. It is made in the background, and holds nothing of a run's index.
 *
 * @param tracks those that are shown, with the compared two last and as they were aligned
 * @param timeNs on the baseline's clock
 * @param showsInputs whether the chosen items are what the selected fire or frame was made from
 */
record SceneState(
    World world,
    @Nullable TrackComparison comparison,
    List<Track> tracks,
    Moment moment,
    long timeNs,
    boolean showsInputs) {
  private static final double LEAST_VISIBLE_METRES = 1e-9;

  static final SceneState EMPTY =
      new SceneState(new World(List.of(), null), null, List.of(), Moment.EMPTY, 0, false);

  @Nullable TrajectoryError error() {
    return comparison == null ? null : comparison.error();
  }

  /** The error, unless it is no more than the rounding of transforms could make it. */
  @Nullable TrajectoryError visibleError() {
    TrajectoryError error = error();
    return error != null && error.worstMetres() >= LEAST_VISIBLE_METRES ? error : null;
  }

  /** What the greatest of the distances may be called: of thinned poses it is not the worst. */
  String peakName() {
    return comparison == null || comparison.hasEveryPose() ? "Worst" : "Sampled peak";
  }

  /** The index of the compared pair at this time, or -1. */
  int pairIndex() {
    return comparison == null ? -1 : comparison.pairAt(timeNs);
  }

  boolean hasTwoRuns() {
    return world.runs().size() > 1;
  }

  /** Whether the compared tracks are one trajectory, with the same positions in both runs. */
  boolean runsCoincide() {
    TrajectoryError error = error();
    return comparison != null
        && error != null
        && comparison.choice().isAcrossRuns()
        && comparison.hasEveryPose()
        && error.worstMetres() == 0
        && error.pairs().size() == comparison.first().trajectory().poses().size()
        && error.pairs().size() == comparison.second().trajectory().poses().size();
  }

  /**
   * Whose colour a track has. The compared two have the runs' colours even within one run, and a
   * lone recording's other tracks have neither.
   */
  @Nullable Side colourOf(Track track) {
    if (comparison != null && isCompared(track)) {
      if (runsCoincide()) {
        return null;
      }
      Side first = comparison.first().key().side();
      if (first == comparison.second().key().side()) {
        return track.key().equals(comparison.first().key()) ? Side.BASELINE : Side.CANDIDATE;
      }
    }
    return hasTwoRuns() || comparison == null ? track.key().side() : null;
  }

  /** Neither run's, for what both have, and in a lone recording. */
  @Nullable Side colourOf(Moment.Item item) {
    return hasTwoRuns() ? item.side() : null;
  }

  boolean isCompared(Track track) {
    return comparison != null
        && (track.key().equals(comparison.first().key())
            || track.key().equals(comparison.second().key()));
  }

  /** The baseline's robot: by TF, or else on the first track that has begun. */
  @Nullable Vector robot() {
    return Stream.concat(
            moment.frames().stream().filter(Moment.Axes::isRobot).map(Moment.Axes::pose),
            Stream.concat(
                    world.tracks().stream().filter(track -> track.layer() == Layer.ODOMETRY),
                    Stream.concat(
                        tracks.stream().filter(this::isCompared), world.tracks().stream()))
                .flatMap(track -> Stream.ofNullable(track.poseAt(timeNs))))
        .map(Pose::position)
        .findFirst()
        .orElse(null);
  }

  /** A track's name, with its run's where there are two. */
  String nameOf(Track.Key key) {
    return Printable.line(key.name()) + (hasTwoRuns() ? ", " + Inspection.nameOf(key.side()) : "");
  }
}
