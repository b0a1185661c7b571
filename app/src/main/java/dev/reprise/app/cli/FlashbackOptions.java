package dev.reprise.app.cli;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.live.attach.AttachServer;
import dev.reprise.engine.live.flashback.Flashback;
import dev.reprise.engine.runtime.GraphProcess;
import dev.reprise.engine.runtime.LiveSource;
import dev.reprise.engine.runtime.RunExtensions;
import dev.reprise.engine.runtime.RunListener;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How much of a run is kept for a capture. */
final class FlashbackOptions {
  @Option(
      names = "--flashback",
      paramLabel = "S",
      converter = SecondsConverter.class,
      description =
          "Keep the last S seconds, and write them to flashback/ when a node fails or asks, or"
              + " `graph capture` does. Default: 30; 0 turns it off.")
  long spanNs = Flashback.DEFAULT_SPAN_NS;

  @Option(
      names = "--flashback-memory",
      paramLabel = "MIB",
      description = "Keep fewer seconds where they would take more than this. Default: 256.")
  int budgetMib = (int) (Flashback.DEFAULT_BUDGET_BYTES >> 20);

  /** Flashback, the door for `bag record` and `graph capture`, and then the others. */
  RunExtensions companions(
      RunControl control,
      List<Function<GraphProcess, RunListener>> others,
      @Nullable LiveSource source) {
    if (budgetMib < 1) {
      throw RepriseException.refused(
          "--flashback-memory must be 1 or more; --flashback 0 turns it off");
    }
    long budgetBytes = (long) budgetMib << 20;
    AtomicReference<@Nullable Flashback> flashback = new AtomicReference<>();
    List<Function<GraphProcess, RunListener>> listeners = new ArrayList<>();
    if (spanNs > 0) {
      listeners.add(
          run -> {
            Flashback ring = new Flashback(run, spanNs, budgetBytes, control);
            flashback.set(ring);
            return ring;
          });
    }
    listeners.add(run -> new AttachServer(run, flashback.get(), control));
    listeners.addAll(others);
    return new RunExtensions(Flashback.cadence(spanNs, budgetBytes), listeners, source);
  }
}
