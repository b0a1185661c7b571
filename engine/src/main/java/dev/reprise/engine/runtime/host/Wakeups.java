package dev.reprise.engine.runtime.host;

import dev.reprise.engine.runtime.link.HostRequest;
import dev.reprise.mcap.container.Frame;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Passes external signals, outside frames and the parent's commands to the thread that runs the
 * steps.
 */
final class Wakeups {
  private final Thread stepping;
  private final Set<String> signalled = ConcurrentHashMap.newKeySet();
  private final BlockingQueue<Frame> inputs = new ArrayBlockingQueue<>(64);
  private final AtomicBoolean checkpointAsked = new AtomicBoolean();
  private volatile boolean stopped;

  Wakeups(Thread stepping) {
    this.stepping = stepping;
  }

  void signal(String nodeId) {
    signalled.add(nodeId);
    LockSupport.unpark(stepping);
  }

  void ask(HostRequest.Command request) {
    switch (request) {
      case STOP -> stopped = true;
      case CHECKPOINT -> checkpointAsked.set(true);
      case REPORT_IDLE -> {}
    }
    LockSupport.unpark(stepping);
  }

  /** Waits while the graph is far behind. */
  void offer(Frame input) throws InterruptedException {
    inputs.put(input);
    LockSupport.unpark(stepping);
  }

  /** One at a time, so that a burst cannot overflow an input's queue within a step. */
  @Nullable Frame takeInput() {
    return inputs.poll();
  }

  boolean takeCheckpointRequest() {
    return checkpointAsked.get() && checkpointAsked.getAndSet(false);
  }

  boolean isStopped() {
    return stopped;
  }

  boolean hasWork() {
    return !signalled.isEmpty() || !inputs.isEmpty();
  }

  List<String> takeSignals() {
    if (signalled.isEmpty()) {
      return List.of();
    }
    List<String> taken = signalled.stream().sorted().toList();
    taken.forEach(signalled::remove);
    return taken;
  }
}
