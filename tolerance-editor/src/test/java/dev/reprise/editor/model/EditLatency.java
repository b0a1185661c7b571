package dev.reprise.editor.model;

import dev.reprise.editor.model.RunPair.Sample;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.check.cached.CachedComparison;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/**
 * Prints how long the verdict, and then the tree and summary, take to follow an edit when 100,000
 * frames differ.
 */
public final class EditLatency {
  private static final int FRAMES = 100_000;
  private static final int EDITS = 40;

  private EditLatency() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("edit-latency");
    try (ExecutorService background = Executors.newSingleThreadExecutor();
        ExecutorService ui = Executors.newSingleThreadExecutor()) {
      Random random = new Random(1);
      CachedComparison comparison =
          RunPair.of(
                  folder,
                  Collections.nCopies(FRAMES, Sample.scoring(1, 2, 3)),
                  Stream.generate(() -> Sample.scoring(1, 2 + random.nextDouble(), 3))
                      .limit(FRAMES)
                      .toList())
              .comparison();
      ToleranceViewModel model = new ToleranceViewModel(background, ui);
      Semaphore judged = new Semaphore(0);
      Semaphore analysed = new Semaphore(0);
      model.judgementProperty().addListener((_, _, _) -> judged.release());
      model.analysisProperty().addListener((_, _, _) -> analysed.release());
      ui.execute(() -> model.setComparison(comparison));
      judged.acquireUninterruptibly();
      analysed.acquireUninterruptibly();
      // Nobody edits a bound within a second of first seeing the verdict.
      Thread.sleep(Duration.ofSeconds(1));
      long thread =
          CompletableFuture.supplyAsync(() -> Thread.currentThread().threadId(), background).join();
      double[] judgingMs = new double[EDITS];
      double[] verdictMs = new double[EDITS];
      double[] summaryMs = new double[EDITS];
      double[] processorMs = new double[EDITS];
      for (int edit = 0; edit < EDITS; edit++) {
        double bound = (edit + 1.0) / EDITS;
        long startProcessorNs = processorNs(background);
        long startNs = System.nanoTime();
        ui.execute(() -> model.rule().moveThreshold(bound));
        judged.acquireUninterruptibly();
        verdictMs[edit] = (double) (System.nanoTime() - startNs) / 1e6;
        judgingMs[edit] =
            (double)
                    (ManagementFactory.getThreadMXBean().getThreadCpuTime(thread)
                        - startProcessorNs)
                / 1e6;
        analysed.acquireUninterruptibly();
        summaryMs[edit] = (double) (System.nanoTime() - startNs) / 1e6;
        processorMs[edit] = (double) (processorNs(background) - startProcessorNs) / 1e6;
      }
      print("edit to verdict", verdictMs);
      print("  in processor time", judgingMs);
      print("edit to summary", summaryMs);
      print("processor time for verdict, summary and plot", processorMs);
      CompletableFuture.runAsync(model::close, ui).join();
    } finally {
      OutputFiles.deleteTree(folder);
    }
  }

  /** Unlike the clock, this leaves out the time that other programs take. */
  private static long processorNs(Executor thread) {
    return CompletableFuture.supplyAsync(
            ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime, thread)
        .join();
  }

  private static void print(String what, double[] timesMs) {
    double firstMs = timesMs[0];
    Arrays.sort(timesMs);
    System.out.printf(
        "%s: first %.0f ms, median %.0f ms, worst %.0f ms%n",
        what, firstMs, timesMs[EDITS / 2], timesMs[EDITS - 1]);
  }
}
