package dev.reprise.app.session;

import dev.reprise.engine.base.RunControl;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyDoubleWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** The one background job whose result is awaited. That of any other is thrown away. */
final class Jobs {
  private static final double UNKNOWN_PROGRESS = -1;

  private final BiConsumer<RunControl, Runnable> submit;
  private final Executor ui;
  private final Consumer<String> log;
  private final Consumer<Throwable> onFailure;
  private final ReadOnlyObjectWrapper<@Nullable RunControl> awaited = new ReadOnlyObjectWrapper<>();
  private final BooleanExpression running = awaited.isNotNull();
  private final ReadOnlyDoubleWrapper progress = new ReadOnlyDoubleWrapper(UNKNOWN_PROGRESS);

  Jobs(
      BiConsumer<RunControl, Runnable> submit,
      Executor ui,
      Consumer<String> log,
      Consumer<Throwable> onFailure) {
    this.submit = submit;
    this.ui = ui;
    this.log = log;
    this.onFailure = onFailure;
  }

  /** It changes whenever a job begins, ends or is cancelled. */
  ReadOnlyObjectProperty<@Nullable RunControl> awaitedProperty() {
    return awaited.getReadOnlyProperty();
  }

  BooleanExpression runningProperty() {
    return running;
  }

  ReadOnlyDoubleProperty progressProperty() {
    return progress.getReadOnlyProperty();
  }

  /** The UI thread, for tasks that are dropped once this job's result is no longer awaited. */
  Executor whileAwaited(RunControl control) {
    return task ->
        ui.execute(
            () -> {
              if (isAwaited(control)) {
                task.run();
              }
            });
  }

  private boolean isAwaited(RunControl control) {
    return control.equals(awaited.get());
  }

  /** For a result that holds nothing to release. */
  <T> void begin(Function<RunControl, T> work, Consumer<T> use) {
    begin(work, use, _ -> {});
  }

  /** Cancels the job before it. Both consumers are called on the UI thread. */
  <T> void begin(Function<RunControl, T> work, Consumer<T> use, Consumer<T> discard) {
    RunControl earlier = awaited.get();
    if (earlier != null) {
      earlier.cancel();
    }
    AtomicInteger percent = new AtomicInteger(-1);
    RunControl control =
        new RunControl(
            log,
            share -> {
              if (percent.getAndSet((int) (share * 100)) != (int) (share * 100)) {
                ui.execute(() -> progress.set(share));
              }
            });
    awaited.set(control);
    progress.set(UNKNOWN_PROGRESS);
    submit.accept(
        control,
        () -> {
          try {
            control.checkNotCancelled();
            T result = work.apply(control);
            ui.execute(
                () -> finish(control, () -> use.accept(result), () -> discard.accept(result)));
          } catch (RuntimeException | Error failure) {
            ui.execute(() -> finish(control, () -> onFailure.accept(failure), () -> {}));
          }
        });
  }

  /** Whether there was a job to cancel. */
  boolean abandon() {
    RunControl control = awaited.get();
    awaited.set(null);
    if (control != null) {
      control.cancel();
    }
    return control != null;
  }

  /** The job counts as running until its result is in place, or has started the next. */
  private void finish(RunControl control, Runnable wanted, Runnable unwanted) {
    try {
      (isAwaited(control) ? wanted : unwanted).run();
    } finally {
      if (isAwaited(control)) {
        awaited.set(null);
      }
    }
  }
}
