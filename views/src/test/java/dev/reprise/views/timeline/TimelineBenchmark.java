package dev.reprise.views.timeline;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Runs;
import dev.reprise.views.theme.Palette;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Scene;
import javafx.scene.image.WritableImage;

/**
 * Prints the time from choosing a recording to its lanes, and frame times while panning and
 * zooming. Takes a recording, or makes one of 20 million events. Run it with {@code -Xmx512m}.
 *
 * <p>Each frame is a snapshot, so it includes rasterizing and also a copy of all pixels that a
 * window does not make.
 */
public final class TimelineBenchmark {
  private static final int WIDTH_PIXELS = 1366;
  private static final int HEIGHT_PIXELS = 768;
  private static final int TOPICS = 40;
  private static final int EVENTS = 20_000_000;
  private static final int FRAMES_PER_SWEEP = 300;
  private static final int SWEEPS = 4;

  private final Inspection inspection = new Inspection();
  private final TimelineViewModel model = new TimelineViewModel(inspection);
  private final Scene scene =
      new Scene(
          new TimelineView(inspection, model, new SimpleObjectProperty<>(Palette.LIGHT)),
          WIDTH_PIXELS,
          HEIGHT_PIXELS);
  private final WritableImage image = new WritableImage(WIDTH_PIXELS, HEIGHT_PIXELS);

  private TimelineBenchmark() {
    scene.setUserAgentStylesheet(Palette.LIGHT.controlsStylesheet());
    scene.snapshot(image);
  }

  public static void main(String[] arguments) throws IOException {
    System.setProperty("glass.platform", "Headless");
    System.setProperty("prism.order", "sw");
    Path folder = Files.createTempDirectory("reprise-benchmark-");
    Path synthetic = folder.resolve("synthetic.mcap");
    Platform.startup(() -> {});
    try {
      measure(arguments.length > 0 ? Path.of(arguments[0]) : synthesize(synthetic));
    } finally {
      Platform.exit();
      Files.deleteIfExists(synthetic);
      Files.delete(folder);
    }
  }

  private static void measure(Path file) {
    TimelineBenchmark benchmark = onUiThread(TimelineBenchmark::new);
    long warmingNs = System.nanoTime();
    FrameIndex.warmUp();
    System.out.printf(
        "before a file is chosen, FrameIndex.warmUp: %.0f ms%n",
        (System.nanoTime() - warmingNs) / 1e6);
    long startNs = System.nanoTime();
    try (IndexedRecording run = open(file)) {
      double indexMs = (System.nanoTime() - startNs) / 1e6;
      benchmark.frameMs(() -> benchmark.inspection.showBaseline(run));
      System.out.printf(
          "%,d events: lanes after %.0f ms, of which indexing %.0f ms%n",
          run.recording().info().frameCount(), (System.nanoTime() - startNs) / 1e6, indexMs);
      benchmark.sweep("one run");
      try (IndexedRecording second = open(file)) {
        benchmark.frameMs(
            () -> {
              benchmark.inspection.showCandidate(Candidate.of(second));
              benchmark.inspection.showVerdict(
                  Runs.verdict(
                      run.index().topics().entrySet().stream()
                          .filter(topic -> topic.getValue().size() > 0)
                          .limit(3)
                          .map(
                              topic ->
                                  Runs.diverged(
                                      topic.getKey(),
                                      topic.getValue().size(),
                                      IntStream.range(
                                              topic.getValue().size() / 2, topic.getValue().size())
                                          .toArray()))
                          .toArray(TopicResult[]::new)));
            });
        benchmark.sweep("two runs with marks");
        benchmark.report("nothing changed (the snapshot's own cost)", _ -> {});
      }
    }
  }

  private static IndexedRecording open(Path file) {
    return IndexedRecording.of(
        Recordings.open(file), TypeCatalog.builtIn(), new RunControl(_ -> {}, _ -> {}));
  }

  /**
   * From the whole run in by a factor of about 100,000 and out again, panning on every other frame.
   */
  private void sweep(String name) {
    report(
        name,
        frame -> {
          int phase = frame % FRAMES_PER_SWEEP;
          if (phase == 0) {
            model.fitRun();
          } else if (phase % 2 == 0) {
            model.pan(phase % 4 == 0 ? 37 : -37);
          } else {
            model.zoom(phase < FRAMES_PER_SWEEP / 2 ? 1.166 : 1 / 1.166, model.widthPixels() * 0.6);
          }
        });
  }

  private void report(String name, IntConsumer change) {
    long[] drawing =
        Thread.getAllStackTraces().keySet().stream()
            .filter(
                thread -> thread.getName().matches("JavaFX Application Thread|QuantumRenderer.*"))
            .mapToLong(Thread::threadId)
            .toArray();
    LongSupplier processorNs =
        () ->
            Arrays.stream(drawing).map(ManagementFactory.getThreadMXBean()::getThreadCpuTime).sum();
    double[] framesMs = new double[SWEEPS * FRAMES_PER_SWEEP];
    double[] processorMs = new double[framesMs.length];
    for (int frame = 0; frame < framesMs.length; frame++) {
      int number = frame;
      long startNs = processorNs.getAsLong();
      framesMs[frame] = frameMs(() -> change.accept(number));
      processorMs[frame] = (double) (processorNs.getAsLong() - startNs) / 1e6;
    }
    print(name, framesMs);
    print("  in processor time", processorMs);
  }

  private static void print(String name, double[] framesMs) {
    Arrays.sort(framesMs);
    System.out.printf(
        "%s: median %.1f ms, 95th percentile %.1f ms a frame%n",
        name, framesMs[framesMs.length / 2], framesMs[framesMs.length * 95 / 100]);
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

  private static Path synthesize(Path file) {
    Random random = new Random(1);
    MemorySegment payload = MemorySegment.ofArray(new byte[4]);
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("", "benchmark", Compression.ZSTD, 4 << 20))) {
      int[] channels =
          IntStream.range(0, TOPICS)
              .map(topic -> writer.addChannel("/sensor/" + topic, "raw", null, Map.of()))
              .toArray();
      for (int event = 0; event < EVENTS; event++) {
        long timeNs = 1_700_000_000_000_000_000L + event * 180_000L + random.nextInt(180_000);
        writer.write(channels[event % TOPICS], event / TOPICS, timeNs, timeNs, payload);
      }
      writer.finish();
    }
    return file;
  }
}
