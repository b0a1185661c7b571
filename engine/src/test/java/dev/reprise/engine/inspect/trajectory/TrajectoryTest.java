package dev.reprise.engine.inspect.trajectory;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.reprise.engine.compare.metric.Alignment;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.engine.testing.RobotData;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrajectoryTest {
  private static final long TENTH_NS = 100_000_000;

  @Test
  void findsWhereTwoPartForGood() {
    Trajectory straight = along(100, i -> i * TENTH_NS, _ -> 0);
    // A steady offset and a bump come before the parting.
    Trajectory veering =
        along(100, i -> i * TENTH_NS, i -> 0.5 + (i == 20 ? 2 : 0) + Math.max(0, i - 58) * 0.1);
    TrajectoryError error =
        TrajectoryError.of(TrajectoryError.pairByFrame(straight, veering, i -> i), Alignment.NONE);
    assertEquals(99, error.worst());
    assertEquals(4.6, error.worstMetres(), 1e-9);
    assertEquals(63, error.parting());
  }

  @Test
  void twoThatWereNeverCloseDoNotPart() {
    List<TrajectoryError.Pair> pairs =
        TrajectoryError.pairWithinRun(along(9, i -> i, _ -> 0), along(9, i -> i, i -> 5 + i * 0.1));
    assertEquals(-1, TrajectoryError.of(pairs, Alignment.NONE).parting());
    assertEquals(0.8, TrajectoryError.of(pairs, Alignment.ORIGIN).worstMetres(), 1e-9);
  }

  @Test
  void equalRunsHaveNoErrorThoughPosesShareATime() {
    Trajectory run = along(30, i -> i / 3 * TENTH_NS, i -> i);
    TrajectoryError error =
        TrajectoryError.of(TrajectoryError.pairByLogTime(run, run, 0), Alignment.NONE);
    assertEquals(30, error.pairs().size());
    assertEquals(0, error.worstMetres());
  }

  @Test
  void interpolatesTheDenserButNotAcrossItsGap() {
    IntToLongFunction dense = i -> (i < 200 ? i : i + 50) * TENTH_NS;
    IntToLongFunction sparse = i -> i * 10L * TENTH_NS + TENTH_NS / 2;
    List<TrajectoryError.Pair> pairs =
        TrajectoryError.pairWithinRun(
            along(250, dense, i -> dense.applyAsLong(i) / 1e9),
            along(30, sparse, i -> sparse.applyAsLong(i) / 1e9));
    assertEquals(25, pairs.size());
    pairs.forEach(
        pair -> assertEquals(pair.first().position().y(), pair.second().position().y(), 1e-9));
  }

  @Test
  void thinsTheLongestEvenlyAndKeepsItsEnd() {
    PoseBudget budget = new PoseBudget(100);
    PoseBudget.Builder few = budget.newTrajectory("", true);
    PoseBudget.Builder many = budget.newTrajectory("", true);
    IntStream.range(0, 10).forEach(i -> few.add(i, i, i, "map", Pose.IDENTITY));
    IntStream.range(0, 1000).forEach(i -> many.add(i, i, i, "map", Pose.IDENTITY));
    assertEquals(10, few.build().poses().size());
    assertEquals(16, many.build().stride());
    assertEquals(
        IntStream.concat(IntStream.range(0, 63).map(i -> 16 * i), IntStream.of(999))
            .boxed()
            .toList(),
        many.build().poses().stream().map(TimedPose::frameIndex).toList());
  }

  /** On WGS 84, a degree at 45 degrees north is 111,132 m of latitude and 78,847 m of longitude. */
  @Test
  void turnsFixesIntoMetresEastNorthAndUp() {
    LocalMetres metres = new LocalMetres();
    assertEquals(0, metres.of(45, 179.9995, 0).length());
    assertEquals(111.132, metres.of(45.001, 179.9995, 0).y(), 1e-3);
    assertEquals(78.847, metres.of(45, -179.9995, 0).x(), 1e-3);
    assertEquals(0, metres.of(45, 179.9995, 7).distanceTo(new Vector(0, 0, 7)), 1e-6);
  }

  private static Trajectory along(int count, IntToLongFunction timeNs, IntToDoubleFunction y) {
    return new Trajectory(
        IntStream.range(0, count)
            .mapToObj(
                i ->
                    new TimedPose(
                        i,
                        timeNs.applyAsLong(i),
                        timeNs.applyAsLong(i),
                        "map",
                        RobotData.planar(i, y.applyAsDouble(i), 0)))
            .toList(),
        "",
        1,
        true);
  }
}
