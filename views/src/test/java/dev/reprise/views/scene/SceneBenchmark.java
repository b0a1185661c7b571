package dev.reprise.views.scene;

import dev.reprise.engine.inspect.scene.Shape;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Runs;
import dev.reprise.views.theme.Palette;
import java.io.IOException;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Scene;
import javafx.scene.image.WritableImage;

/**
 * Prints frame times while orbiting two clouds. Each frame is a snapshot, so it includes a copy of
 * all pixels that a window does not make.
 */
public final class SceneBenchmark {
  private static final int WIDTH_PIXELS = 1366;
  private static final int HEIGHT_PIXELS = 768;
  private static final int WARMING_FRAMES = 150;
  private static final int FRAMES = 200;
  private static final int RINGS = 128;

  private final Inspection inspection = new Inspection();
  private final SceneViewModel model =
      new SceneViewModel(
          inspection, new SimpleLongProperty(SceneBag.ns(1)), Runnable::run, Runnable::run);
  private final Scene scene =
      new Scene(
          new SceneView(model, new SimpleObjectProperty<>(Palette.LIGHT)),
          WIDTH_PIXELS,
          HEIGHT_PIXELS);
  private final WritableImage image = new WritableImage(WIDTH_PIXELS, HEIGHT_PIXELS);

  private SceneBenchmark() {
    scene.setUserAgentStylesheet(Palette.LIGHT.controlsStylesheet());
    model.shownProperty().set(true);
  }

  public static void main(String[] arguments) throws IOException {
    System.setProperty("glass.platform", "Headless");
    System.setProperty("prism.order", "sw");
    Platform.startup(() -> {});
    try (Runs runs = new Runs()) {
      SceneBenchmark benchmark = onUiThread(SceneBenchmark::new);
      for (int points : new int[] {130_000, 1_000_000}) {
        benchmark.orbit(
            points,
            runs.of(writer -> lidar(writer, points, 1)),
            runs.of(writer -> lidar(writer, points, 2)));
      }
    } finally {
      Platform.exit();
    }
  }

  private void orbit(int points, IndexedRecording baseline, IndexedRecording candidate) {
    frameMs(
        () -> {
          inspection.showBaseline(baseline);
          inspection.showCandidate(Candidate.of(candidate));
        });
    int drawn =
        model.state().moment().items().stream()
            .mapToInt(item -> ((Shape.Cloud) item.shapes().getFirst().shape()).dots().size())
            .sum();
    if (drawn != 2 * points) {
      throw new IllegalStateException("The scene has " + drawn + " points");
    }
    frameMs(() -> model.camera().orbit(0, -100));
    double[] framesMs =
        IntStream.range(0, WARMING_FRAMES + FRAMES)
            .mapToDouble(_ -> frameMs(() -> model.camera().orbit(5, 0)))
            .skip(WARMING_FRAMES)
            .sorted()
            .toArray();
    System.out.printf(
        "two clouds of %,d points: median %.1f ms, 95th percentile %.1f ms a frame%n",
        points, framesMs[FRAMES / 2], framesMs[FRAMES * 95 / 100]);
  }

  private double frameMs(Runnable change) {
    return onUiThread(
        () -> {
          long startNs = System.nanoTime();
          change.run();
          scene.snapshot(image);
          return (System.nanoTime() - startNs) / 1e6;
        });
  }

  private static <T> T onUiThread(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, Platform::runLater).join();
  }

  /** One turn of a spinning lidar, column by column, over the ground within a wavy wall. */
  private static void lidar(McapWriter writer, int points, long seed) {
    Random random = new Random(seed);
    new SceneBag(writer)
        .cloud(
            1,
            "lidar",
            points,
            i -> {
              double angle = 2 * Math.PI * i / points;
              double wall = 30 + 8 * Math.sin(5 * angle);
              double reach = 2 + 45.0 * (i % RINGS) / RINGS + 0.1 * random.nextGaussian();
              return Quaternion.ofYaw(angle)
                  .rotate(new Vector(Math.min(reach, wall), 0, Math.max(0, reach - wall) / 2));
            });
  }
}
