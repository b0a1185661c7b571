package dev.reprise.engine.link;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;

/** Ctrl+C and kill as requests to stop, in place of the JVM's immediate shutdown. */
public final class Interrupts {
  private Interrupts() {}

  /** The action runs on a thread of its own, once for each signal. */
  public static void handle(Runnable action) {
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
      for (String name : List.of("INT", "TERM")) {
        signal
            .getMethod("handle", signal, handlerType)
            .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
      }
    } catch (ReflectiveOperationException unsupported) {
      throw new IllegalStateException("this JVM cannot handle signals", unsupported);
    }
  }
}
