package dev.reprise.app.terminal;

import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * A line that rewrites itself on a terminal once work has taken a while. In a pipe it says nothing.
 */
final class ProgressLine {
  private static final long QUIET_NS = TimeUnit.SECONDS.toNanos(1);
  private static final long REFRESH_NS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final int BAR_CELLS = 30;
  private static final String ERASE = "\r\u001b[K";

  private final PrintStream stream;
  private final boolean enabled;
  private final LongSupplier clockNs;
  private long nextNs;
  private boolean started;
  private boolean showing;

  ProgressLine(PrintStream stream, boolean enabled, LongSupplier clockNs) {
    this.stream = stream;
    this.enabled = enabled;
    this.clockNs = clockNs;
  }

  synchronized void show(double share) {
    if (!enabled) {
      return;
    }
    long nowNs = clockNs.getAsLong();
    if (!started) {
      started = true;
      nextNs = nowNs + QUIET_NS;
    } else if (nowNs - nextNs >= 0) {
      nextNs = nowNs + REFRESH_NS;
      int filled = (int) (Math.clamp(share, 0, 1) * BAR_CELLS);
      stream.print(
          ERASE
              + "["
              + "#".repeat(filled)
              + ".".repeat(BAR_CELLS - filled)
              + "] "
              + (int) (share * 100)
              + "%");
      stream.flush();
      showing = true;
    }
  }

  /** Makes way for an ordinary line. */
  synchronized void erase() {
    if (showing) {
      stream.print(ERASE);
      stream.flush();
      showing = false;
    }
  }
}
