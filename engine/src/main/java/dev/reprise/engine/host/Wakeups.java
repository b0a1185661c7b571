package dev.reprise.engine.host;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** What other threads ask of the stepping thread: external signals, and the request to stop. */
final class Wakeups {
  private final Thread stepping = Thread.currentThread();
  private final Set<String> signalled = ConcurrentHashMap.newKeySet();
  private volatile boolean stopped;

  void signal(String nodeId) {
    signalled.add(nodeId);
    LockSupport.unpark(stepping);
  }

  void stop() {
    stopped = true;
    LockSupport.unpark(stepping);
  }

  boolean isStopped() {
    return stopped;
  }

  boolean hasSignals() {
    return !signalled.isEmpty();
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
