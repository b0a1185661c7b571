package dev.reprise.engine.inspect.trajectory;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.metric.AbsolutePoseError;
import dev.reprise.engine.compare.metric.Alignment;
import dev.reprise.engine.compare.metric.PosePair;
import dev.reprise.engine.compare.metric.Statistic;
import dev.reprise.engine.compare.metric.TrajectorySettings;
import dev.reprise.engine.meaning.Pose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/**
 * How far one trajectory is from another, as {@code ape} measures it.
 *
 * @param pairs at least one, in the order of the first trajectory, with the second already aligned
 * @param metres for each pair
 * @param move what the alignment does to a pose of the second trajectory
 * @param worst the index of the first pair with the greatest error
 * @param parting the index of the pair from which the error grows to its worst; -1 if the two are
 *     equal, or were never close before that
 */
public record TrajectoryError(
    List<Pair> pairs,
    double[] metres,
    UnaryOperator<Pose> move,
    int worst,
    int parting,
    double rmseMetres) {
  /** They have parted once the error has made this share of its climb to the worst. */
  private static final double PARTED_SHARE = 0.1;

  private static final long LEAST_GAP_NS = 1_000_000_000;
  private static final int USUAL_INTERVALS_IN_A_GAP = 10;

  public record Pair(TimedPose first, TimedPose second) {}

  /**
   * Pairs poses as a verdict paired their frames.
   *
   * @param partner gives the second's frame index for one of the first's, or -1
   */
  public static List<Pair> pairByFrame(
      Trajectory first, Trajectory second, IntUnaryOperator partner) {
    List<Pair> pairs = new ArrayList<>();
    for (TimedPose pose : first.poses()) {
      int index = partner.applyAsInt(pose.frameIndex());
      TimedPose other = second.at(TimedPose::frameIndex, index);
      if (other != null && (other.frameIndex() == index || second.stride() > 1)) {
        pairs.add(new Pair(pose, other));
      }
    }
    return pairs;
  }

  /** Pairs two trajectories of one run: by stamp if their stamps overlap, and else by log time. */
  public static List<Pair> pairWithinRun(Trajectory first, Trajectory second) {
    List<Pair> byStamp =
        first.stamped() && second.stamped()
            ? pair(first.sortedByStamp(), second.sortedByStamp(), TimedPose::stampNs, 0)
            : List.of();
    return byStamp.isEmpty()
        ? pairByLogTime(first, second, 0)
        : byStamp.stream()
            .sorted(Comparator.comparingLong(pair -> pair.first().logTimeNs()))
            .toList();
  }

  /**
   * @param toFirstClockNs added to the second's log times to place them beside the first's
   */
  public static List<Pair> pairByLogTime(Trajectory first, Trajectory second, long toFirstClockNs) {
    return pair(first, second, TimedPose::logTimeNs, toFirstClockNs);
  }

  /**
   * @param pairs at least one
   * @throws UnreadableException if the trajectories cannot be aligned in this way
   */
  public static TrajectoryError of(List<Pair> pairs, Alignment alignment) {
    UnaryOperator<Pose> move = alignment.fit(poses(pairs));
    List<Pair> aligned =
        pairs.stream()
            .map(
                pair ->
                    new Pair(pair.first(), pair.second().with(move.apply(pair.second().pose()))))
            .toList();
    double[] metres =
        new AbsolutePoseError(TrajectorySettings.DEFAULT).measure(poses(aligned)).metres();
    int worst = 0;
    for (int i = 1; i < metres.length; i++) {
      worst = metres[i] > metres[worst] ? i : worst;
    }
    return new TrajectoryError(
        aligned, metres, move, worst, parting(metres, worst), Statistic.RMSE.of(metres));
  }

  public double worstMetres() {
    return metres[worst];
  }

  private static int parting(double[] metres, int worst) {
    double least = Arrays.stream(metres, 0, worst + 1).min().orElseThrow();
    if (!(least < metres[worst] / 2)) {
      return -1;
    }
    double close = least + PARTED_SHARE * (metres[worst] - least);
    int parting = worst;
    while (metres[parting - 1] > close) {
      parting--;
    }
    return parting;
  }

  private static List<PosePair> poses(List<Pair> pairs) {
    return pairs.stream()
        .map(pair -> new PosePair(pair.first().pose(), pair.second().pose()))
        .toList();
  }

  /** The denser trajectory is interpolated at the times of the other, but not across its gaps. */
  private static List<Pair> pair(
      Trajectory first, Trajectory second, ToLongFunction<TimedPose> time, long toFirstClockNs) {
    if (intervalNs(first, time) < intervalNs(second, time)) {
      return pair(second, first, time, -toFirstClockNs).stream()
          .map(pair -> new Pair(/* first= */ pair.second(), /* second= */ pair.first()))
          .toList();
    }
    double gapNs = Math.max(LEAST_GAP_NS, USUAL_INTERVALS_IN_A_GAP * intervalNs(second, time));
    List<Pair> pairs = new ArrayList<>();
    for (int i = 0; i < first.poses().size(); i++) {
      TimedPose pose = first.poses().get(i);
      long timeNs = time.applyAsLong(pose) - toFirstClockNs;
      int before = second.lastBy(time, timeNs - 1);
      int last = second.lastBy(time, timeNs);
      if (last > before) {
        // Several poses of one time pair in their order.
        int rank = i - first.lastBy(time, time.applyAsLong(pose) - 1);
        pairs.add(new Pair(pose, second.poses().get(Math.clamp(before + rank, before + 1, last))));
      } else if (last >= 0
          && last + 1 < second.poses().size()
          && time.applyAsLong(second.poses().get(last + 1))
                  - time.applyAsLong(second.poses().get(last))
              <= gapNs) {
        pairs.add(new Pair(pose, requireNonNull(second.at(time, timeNs))));
      }
    }
    return pairs;
  }

  private static double intervalNs(Trajectory trajectory, ToLongFunction<TimedPose> time) {
    List<TimedPose> poses = trajectory.poses();
    return poses.size() < 2
        ? Double.POSITIVE_INFINITY
        : (time.applyAsLong(poses.getLast()) - time.applyAsLong(poses.getFirst()))
            / (poses.size() - 1.0);
  }
}
