package dev.reprise.engine.runtime.link;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Ctrl+C, kill and a closed terminal as requests to stop, in place of the JVM's immediate shutdown.
 * Actions run on a thread of their own. A signal that was ignored at the start, as under nohup,
 * stays ignored.
 */
public final class Interrupts {
  /** One request can arrive twice: `timeout` signals its child, and then its whole group. */
  private static final Duration SAME_REQUEST = Duration.ofMillis(250);

  /** How long a run gets to finish after SIGTERM. Docker sends SIGKILL after ten seconds. */
  private static final Duration TERM_TIMEOUT = Duration.ofSeconds(6);

  private static volatile boolean hungUp;

  private Interrupts() {}

  /** Whether SIGHUP has asked a run to finish. */
  public static boolean hasHungUp() {
    return hungUp;
  }

  /** The action runs once for each signal. */
  public static void handle(Runnable action) {
    on(List.of("INT", "TERM", "HUP"), action);
  }

  /**
   * @param force runs in place of {@code stop} when the user asks again, and a little after
   *     SIGTERM, whose sender will not ask twice. A closed terminal never forces it, though both
   *     the shell and the system report it
   */
  public static void handle(Runnable stop, Runnable force) {
    AtomicReference<@Nullable Long> firstNs = new AtomicReference<>();
    Runnable ask =
        () -> {
          long nowNs = System.nanoTime();
          Long earlierNs = firstNs.compareAndExchange(null, nowNs);
          (earlierNs != null && nowNs - earlierNs > SAME_REQUEST.toNanos() ? force : stop).run();
        };
    on(List.of("INT"), ask);
    on(
        List.of("HUP"),
        () -> {
          hungUp = true;
          stop.run();
        });
    on(
        List.of("TERM"),
        () -> {
          ask.run();
          try {
            Thread.sleep(TERM_TIMEOUT);
          } catch (InterruptedException notWaited) {
            Thread.currentThread().interrupt();
          }
          force.run();
        });
  }

  private static void on(List<String> names, Runnable action) {
    // sun.misc.Signal is supported, but naming it draws a compiler warning that cannot be turned
    // off.
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      var run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
      Object handler =
          MethodHandleProxies.asInterfaceInstance(
              handlerType, MethodHandles.dropArguments(run.bindTo(action), 0, signal));
      for (String name : names) {
        signal
            .getMethod("handle", signal, handlerType)
            .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
      }
    } catch (ReflectiveOperationException unsupported) {
      throw new IllegalStateException("this JVM cannot handle signals", unsupported);
    }
  }
}
