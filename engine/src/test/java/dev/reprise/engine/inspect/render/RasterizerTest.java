package dev.reprise.engine.inspect.render;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.engine.testing.RobotData;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RasterizerTest {
  private static final int WHITE = 0xFFFFFFFF;
  private static final int RED = 0xFFFF0000;
  private static final int BLUE = 0xFF0000FF;
  private static final int SIDE = 100;
  private static final Camera ABOVE = new Camera(Vector.ZERO, Math.PI / 2, 0, 0.1);

  private final Rasterizer raster = new Rasterizer(SIDE, SIDE, 1);

  @Test
  void fromAboveXGoesRightAndTheHigherPointWins() {
    raster.clear(ABOVE, WHITE);
    dot(new Vector(2.05, 1.05, 1), RED);
    dot(new Vector(2.05, 1.05, 0), BLUE);
    assertEquals(RED, raster.pixelAt(70, 39));
    assertEquals(1, Arrays.stream(raster.pixels()).filter(pixel -> pixel != WHITE).count());
  }

  @Test
  void dotsCellsAndPickingAgreeFromAnySide() {
    Random random = new Random(1);
    int[] colours = new int[256];
    colours[1] = BLUE;
    for (int i = 0; i < 100; i++) {
      // As far from the origin as UTM coordinates are.
      Vector target = new Vector(500_000, 6_000_000, 0);
      Camera camera = new Camera(target, random.nextDouble(7), i % 4 * 0.3, 0.1);
      Projection projection = new Projection(camera, SIDE, SIDE);
      int x = random.nextInt(SIDE);
      int y = random.nextInt(SIDE);
      Vector point = requireNonNull(projection.onPlane(x + 0.5, y + 0.5, 0));
      raster.clear(camera, WHITE);
      Pose middleOfSecondCell =
          new Pose(point, Quaternion.ofYaw(i)).times(RobotData.planar(-0.75, -0.25, 0));
      raster.cells(new Cells(2, 2, 0.5, 0.5, new byte[] {0, 1, 0, 0}), middleOfSecondCell, colours);
      assertEquals(BLUE, raster.pixelAt(x, y));
      dot(point, RED);
      assertEquals(RED, raster.pixelAt(x, y));
    }
  }

  @Test
  void drawsNothingThatIsBehindTheCamera() {
    Camera camera = ABOVE.oblique();
    Vector behind = camera.forward().times(-100);
    raster.clear(camera, WHITE);
    dot(behind, RED);
    raster.line(behind, behind.times(2), 3, RED);
    assertTrue(Arrays.stream(raster.pixels()).allMatch(pixel -> pixel == WHITE));
    raster.line(behind, Vector.ZERO, 3, RED);
    assertEquals(RED, raster.pixelAt(SIDE / 2, SIDE / 2));
  }

  @Test
  void aThinWallStaysWhenZoomedOut() {
    byte[] values = new byte[1000 * 1000];
    Arrays.fill(values, 501_000, 502_000, (byte) 1);
    int[] colours = new int[256];
    colours[1] = BLUE;
    raster.clear(ABOVE, WHITE);
    raster.cells(new Cells(1000, 1000, 0.01, 0.01, values), RobotData.planar(-5, -5, 0), colours);
    assertTrue(IntStream.range(48, 52).anyMatch(y -> raster.pixelAt(50, y) == BLUE));
  }

  @Test
  void wildCoordinatesHideNothingElse() {
    Random random = new Random(2);
    double[] wild = {0, 1, -3, 1e9, -1e300, Double.NaN, Double.POSITIVE_INFINITY};
    Supplier<Vector> any =
        () -> new Vector(wild[random.nextInt(7)], wild[random.nextInt(7)], wild[random.nextInt(7)]);
    for (int i = 0; i < 300; i++) {
      raster.clear(i % 2 == 0 ? ABOVE : ABOVE.oblique(), WHITE);
      raster.dots(new Dots(9, _ -> any.get()), Pose.IDENTITY, 3, new int[] {RED}, null);
      raster.line(any.get(), any.get(), 2, RED);
      raster.face(any.get(), any.get(), any.get(), RED);
      raster.disc(Vector.ZERO, 4, BLUE);
      assertEquals(BLUE, raster.pixelAt(SIDE / 2, SIDE / 2));
    }
  }

  @Test
  void zoomingKeepsThePointUnderThePointer() {
    Vector point = requireNonNull(new Projection(ABOVE, SIDE, SIDE).onPlane(80, 10, 0));
    Vector pixel =
        requireNonNull(new Projection(ABOVE.zoomed(3, 30, -40), SIDE, SIDE).pixelOf(point));
    assertEquals(0, Math.hypot(pixel.x() - 80, pixel.y() - 10), 1e-9);
  }

  private void dot(Vector point, int colour) {
    raster.dots(new Dots(1, _ -> point), Pose.IDENTITY, 1, new int[] {colour}, null);
  }
}
