package dev.reprise.node;

/** Waits for something outside the graph, such as a device, and says when its node should fire. */
@FunctionalInterface
public interface SignalSource {
  /**
   * Runs on a thread of its own in a live run. A replay does not call it, and repeats the recorded
   * signals instead.
   *
   * @param signal callable from any thread; several calls before a step give one fire
   */
  void run(Runnable signal) throws Exception;
}
