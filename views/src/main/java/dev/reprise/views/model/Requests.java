package dev.reprise.views.model;

import dev.reprise.engine.base.RepriseException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Work for a background thread of which only the latest counts, such as reading what is selected.
 * Requests are begun, and their results shown, on the window's thread.
 */
public final class Requests {
  private final Executor background;
  private final Executor ui;
  private final AtomicLong latest = new AtomicLong();

  public Requests(Executor background, Executor ui) {
    this.background = background;
    this.ui = ui;
  }

  /** No request that has begun is wanted any more. */
  public void dropAll() {
    latest.incrementAndGet();
  }

  /** Begins a request, after which no earlier one is wanted. */
  public Request next() {
    return new Request();
  }

  public final class Request {
    private final long number = latest.incrementAndGet();

    public boolean isWanted() {
      return number == latest.get();
    }

    /** Works in the background, then shows the result or the failure's message, if still wanted. */
    public <T> void run(Supplier<T> work, Consumer<T> show, Consumer<String> showFailure) {
      execute(
          () -> {
            T result = work.get();
            deliver(() -> show.accept(result));
          },
          failure -> showFailure.accept(failure.getMessage()));
    }

    /** For work that {@link #deliver}s its own results. It is skipped if no longer wanted. */
    public void execute(Runnable work, Consumer<RepriseException> showFailure) {
      background.execute(
          () -> {
            try {
              if (isWanted()) {
                work.run();
              }
            } catch (RuntimeException | OutOfMemoryError failure) {
              deliver(() -> showFailure.accept(RepriseException.from(failure)));
            }
          });
    }

    /** Runs the update on the window's thread, if the request is still wanted by then. */
    public void deliver(Runnable update) {
      ui.execute(
          () -> {
            if (isWanted()) {
              update.run();
            }
          });
    }
  }
}
