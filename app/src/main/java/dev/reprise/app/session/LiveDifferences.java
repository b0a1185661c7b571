package dev.reprise.app.session;

import dev.reprise.engine.compare.measure.Observation;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Collects the frames that differ while a run goes on, and hands out a copy a few times a second.
 */
final class LiveDifferences implements Consumer<Observation> {
  private static final long INTERVAL_NS = TimeUnit.MILLISECONDS.toNanos(250);

  private final Map<String, BitSet> differing = new LinkedHashMap<>();
  private final Executor ui;
  private final Consumer<Map<String, BitSet>> show;
  private boolean scheduled;

  LiveDifferences(Executor ui, Consumer<Map<String, BitSet>> show) {
    this.ui = CompletableFuture.delayedExecutor(INTERVAL_NS, TimeUnit.NANOSECONDS, ui);
    this.show = show;
  }

  @Override
  public synchronized void accept(Observation observation) {
    if (observation instanceof Observation.Differing pair
        && (pair.moved() || pair.difference().differs())) {
      differing
          .computeIfAbsent(pair.topic(), _ -> new BitSet())
          .set(Math.toIntExact(pair.baseline().index()));
      if (!scheduled) {
        scheduled = true;
        ui.execute(() -> show.accept(copy()));
      }
    }
  }

  private synchronized Map<String, BitSet> copy() {
    scheduled = false;
    Map<String, BitSet> copy = new LinkedHashMap<>();
    differing.forEach((topic, frames) -> copy.put(topic, (BitSet) frames.clone()));
    return copy;
  }
}
