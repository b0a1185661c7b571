package dev.reprise.engine.inspect.scene;

import dev.reprise.engine.compare.metric.Alignment;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.trajectory.TimedPose;
import dev.reprise.engine.inspect.trajectory.TrajectoryError;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.recording.index.Events;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Two tracks, and how far they are apart.
 *
 * @param second as it was aligned
 * @param error null if there is none to show
 * @param problem why there is none
 */
public record TrackComparison(
    Choice choice, Track first, Track second, @Nullable TrajectoryError error, String problem) {
  public record Choice(Track.Key first, Track.Key second, Alignment alignment) {
    /** Whether it is one trajectory in two runs. */
    public boolean isAcrossRuns() {
      return first.side() != second.side() && first.name().equals(second.name());
    }
  }

  /**
   * What is most worth comparing. Of two runs it is the trajectory that both have; in one, odometry
   * against another estimate. The preferred topic comes first, then poses that name a frame, then a
   * topic that differs, and then the most poses.
   */
  public static Optional<Choice> suggest(
      World world, ToIntFunction<String> preference, Predicate<String> differs) {
    List<Track> ranked =
        world.tracks().stream()
            .filter(
                track ->
                    track.key().side() == Side.BASELINE && track.trajectory().poses().size() > 1)
            .sorted(
                Comparator.comparingInt((Track track) -> preference.applyAsInt(track.topic()))
                    .thenComparing(Track::hasFrame)
                    .thenComparing(track -> differs.test(track.topic()))
                    .thenComparing(track -> track.layer() != Layer.TRANSFORMS)
                    .thenComparingInt(track -> track.trajectory().poses().size())
                    .reversed())
            .toList();
    if (world.runs().size() > 1) {
      return ranked.stream()
          .map(
              track ->
                  new Choice(
                      track.key(),
                      new Track.Key(Side.CANDIDATE, track.key().name()),
                      Alignment.NONE))
          .filter(choice -> world.track(choice.second()).isPresent())
          .findFirst();
    }
    List<Track> framed = ranked.stream().filter(Track::hasFrame).toList();
    return framed.stream()
        .filter(track -> track.layer() == Layer.ODOMETRY)
        .findFirst()
        .flatMap(
            odometry ->
                framed.stream()
                    .filter(other -> !other.key().equals(odometry.key()))
                    .findFirst()
                    .map(other -> new Choice(other.key(), odometry.key(), Alignment.NONE)));
  }

  /**
   * Empty if the world lacks one of the tracks.
   *
   * @param partner for a frame of the first track's topic, the frame that a verdict paired it with;
   *     null to pair by time
   */
  public static Optional<TrackComparison> of(
      World world, Choice choice, @Nullable IntUnaryOperator partner) {
    return world
        .track(choice.first())
        .flatMap(
            first ->
                world.track(choice.second()).map(second -> of(choice, first, second, partner)));
  }

  private static TrackComparison of(
      Choice choice, Track first, Track second, @Nullable IntUnaryOperator partner) {
    List<TrajectoryError.Pair> pairs;
    if (partner != null && first.layer().isTrajectory()) {
      pairs = TrajectoryError.pairByFrame(first.trajectory(), second.trajectory(), partner);
    } else if (first.key().side() == second.key().side()) {
      pairs = TrajectoryError.pairWithinRun(first.trajectory(), second.trajectory());
    } else {
      pairs = TrajectoryError.pairByLogTime(first.trajectory(), second.trajectory(), 0);
    }
    if (pairs.isEmpty()) {
      return new TrackComparison(
          choice, first, second, null, "The two have no poses at the same time.");
    }
    try {
      TrajectoryError error = TrajectoryError.of(pairs, choice.alignment());
      List<TimedPose> moved =
          second.trajectory().poses().stream()
              .map(pose -> pose.with(error.move().apply(pose.pose())))
              .toList();
      Track aligned =
          new Track(
              second.key(),
              second.topic(),
              second.layer(),
              second.trajectory().with(moved),
              second.note());
      return new TrackComparison(choice, first, aligned, error, "");
    } catch (UnreadableException unaligned) {
      return new TrackComparison(
          choice,
          first,
          second,
          null,
          "A straight or standing run has no best fit. Align the starts instead.");
    }
  }

  /** False if a trajectory was thinned: the runs may then be farther apart between the pairs. */
  public boolean hasEveryPose() {
    return first.trajectory().stride() == 1 && second.trajectory().stride() == 1;
  }

  /** The index of the pair nearest to a time; -1 outside the time that is compared. */
  public int pairAt(long timeNs) {
    if (error == null) {
      return -1;
    }
    List<TrajectoryError.Pair> pairs = error.pairs();
    Events times = Events.of(pairs.size(), index -> pairs.get(index).first().logTimeNs());
    return timeNs < times.timeNs(0) || timeNs > times.timeNs(pairs.size() - 1)
        ? -1
        : times.nearest(timeNs);
  }
}
