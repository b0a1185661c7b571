package dev.reprise.engine.inspect.scene;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.reprise.engine.inspect.trajectory.TimedPose;
import dev.reprise.engine.inspect.trajectory.Trajectory;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.engine.testing.RobotData;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TransformTreeTest {
  private static final double CLOSE = 1e-9;

  private final Map<String, TimedPose> fixed = new HashMap<>();
  private final Map<String, Trajectory> moving = new HashMap<>();
  private final TransformTree tree = new TransformTree(fixed, moving, null);

  @Test
  void interpolatesAlongALineAndTheShortestTurn() {
    move(
        "base",
        at(10, "odom", 0, 0, Math.toRadians(170)),
        at(20, "odom", 4, 2, Math.toRadians(-170)));
    Pose pose = found("odom", "base", 15);
    assertEquals(0, pose.position().distanceTo(new Vector(2, 1, 0)), CLOSE);
    assertEquals(Math.PI, Math.abs(pose.orientation().yawRadians()), CLOSE);
  }

  @Test
  void turnsAtAnEvenRateAboutAnyAxis() {
    Random random = new Random(1);
    for (int i = 0; i < 200; i++) {
      Quaternion from = randomTurn(random);
      Quaternion to = randomTurn(random);
      double share = random.nextDouble();
      Quaternion between = from.slerp(to, share);
      assertEquals(share * from.radiansTo(to), from.radiansTo(between), CLOSE);
      assertEquals((1 - share) * from.radiansTo(to), between.radiansTo(to), CLOSE);
    }
  }

  @Test
  void doesNotExtrapolate() {
    move("base", at(10, "odom", 0, 0, 0), at(20, "odom", 1, 0, 0));
    fixed.put("laser", at(0, "base", 1, 0, 0));
    assertEquals(new Lookup.OutOfRange("odom", "base", -1), tree.lookup("odom", "laser", 9));
    assertEquals(new Lookup.OutOfRange("odom", "base", 5), tree.lookup("laser", "odom", 25));
    assertEquals(2, found("odom", "laser", 20).position().x(), CLOSE);
  }

  @Test
  void needsNoLinkAboveTheCommonParent() {
    move("base", at(10, "odom", 0, 0, 0));
    fixed.put("laser", at(0, "base", 1, 0, Math.PI / 2));
    fixed.put("camera", at(0, "base", 1, 3, 0));
    assertEquals(0, found("laser", "camera", 99).position().distanceTo(new Vector(3, 0, 0)), CLOSE);
  }

  @Test
  void keepsTheOlderParentUntilTheNextTransform() {
    fixed.put("table", at(0, "map", 10, 0, 0));
    fixed.put("hand", at(0, "map", 20, 0, 0));
    move("cup", at(10, "table", 1, 0, 0), at(20, "hand", 5, 0, 0));
    assertEquals(11, found("map", "cup", 19).position().x(), CLOSE);
    assertEquals(25, found("map", "cup", 20).position().x(), CLOSE);
  }

  @Test
  void theLatestIsWhatEveryLinkHasReached() {
    move("odom", at(0, "map", 0, 0, 0), at(10, "map", 0, 1, 0));
    move("base", at(0, "odom", 0, 0, 0), at(40, "odom", 4, 0, 0));
    Pose pose = requireNonNull(tree.latest("map", "base", 40).poseOrNull());
    assertEquals(0, pose.position().distanceTo(new Vector(1, 1, 0)), CLOSE);
  }

  @Test
  void aLoopJoinsNothingElse() {
    fixed.put("a", at(0, "b", 1, 0, 0));
    fixed.put("b", at(0, "a", 1, 0, 0));
    assertEquals(new Lookup.Unconnected(), tree.lookup("map", "a", 1));
  }

  private Pose found(String target, String source, long stampNs) {
    return assertInstanceOf(Lookup.Found.class, tree.lookup(target, source, stampNs)).pose();
  }

  private void move(String child, TimedPose... poses) {
    moving.put(child, new Trajectory(List.of(poses), child, 1, true));
  }

  private static TimedPose at(long stampNs, String parent, double x, double y, double yaw) {
    return new TimedPose(-1, stampNs, stampNs, parent, RobotData.planar(x, y, yaw));
  }

  private static Quaternion randomTurn(Random random) {
    return new Quaternion(
            random.nextGaussian(),
            random.nextGaussian(),
            random.nextGaussian(),
            random.nextGaussian())
        .normalized();
  }
}
