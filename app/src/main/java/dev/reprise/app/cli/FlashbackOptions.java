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

  private @Nullable Flashback flashback;

  /** Flashback, the door for `bag record` and `graph capture`, and then the others. */
  RunExtensions extensions(
      RunControl control,
      List<Function<GraphProcess, RunListener>> others,
      @Nullable LiveSource source) {
    if (budgetMib < 1) {
      throw RepriseException.refused(
          "--flashback-memory must be 1 or more; --flashback 0 turns it off");
    }
    long budgetBytes = (long) budgetMib << 20;
    List<Function<GraphProcess, RunListener>> listeners = new ArrayList<>();
    if (spanNs > 0) {
      listeners.add(
          run -> {
            flashback = new Flashback(run, spanNs, budgetBytes, control);
            return flashback;
          });
    }
    listeners.add(run -> new AttachServer(run, flashback, control));
    listeners.addAll(others);
    return new RunExtensions(Flashback.cadence(spanNs, budgetBytes), listeners, source);
  }

  /** Call it after the run. */
  void requireCapturesWritten() {
    if (flashback != null) {
      flashback.requireCapturesWritten();
    }
  }
}
