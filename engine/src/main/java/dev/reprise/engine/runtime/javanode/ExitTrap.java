package dev.reprise.engine.runtime.javanode;

import java.util.Arrays;
import java.util.function.BiConsumer;

/** Learns of a node's exit while its stack can still be seen. The JVM offers no hook for a halt. */
public final class ExitTrap {
  private static volatile BiConsumer<String, StackTraceElement[]> listener = (_, _) -> {};

  private ExitTrap() {}

  /** The listener gets the call as text, and the caller's stack. */
  public static void listen(BiConsumer<String, StackTraceElement[]> newListener) {
    listener = newListener;
  }

  /** Called by code that {@link NodeLoader} rewrote. */
  public static void beforeExit(int status, String method) {
    StackTraceElement[] stack = Thread.currentThread().getStackTrace();
    listener.accept(method + "(" + status + ")", Arrays.copyOfRange(stack, 2, stack.length));
  }
}
