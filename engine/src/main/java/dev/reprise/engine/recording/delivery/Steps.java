package dev.reprise.engine.recording.delivery;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Sorts a log's takes and outputs into steps as they are read. */
final class Steps {
  private final List<Step> all = new ArrayList<>();
  private final Map<Integer, Step> current = new HashMap<>();
  private final Map<Integer, Queue<Step>> replayed = new HashMap<>();
  private final boolean isReplay;
  private final Step startUp;
  private long nextNumber;

  /** The index of the event that is being read. */
  long event;

  /**
   * @param baseline the steps that these replay, if they do
   */
  Steps(long firstNumber, long startNs, long startWallNs, @Nullable List<Step> baseline) {
    nextNumber = firstNumber;
    isReplay = baseline != null;
    startUp = new Step(0, 0, startNs, startWallNs, 0, List.of());
    for (Step step : baseline == null ? List.<Step>of() : baseline) {
      if (step.number() > 0) {
        replayed.computeIfAbsent(step.thread(), _ -> new ArrayDeque<>()).add(step);
      }
    }
  }

  /** A replay's thread that has used up its recorded steps stays in the last. */
  void begin(int thread, long timeNs, long wallNs) {
    Step like =
        isReplay
            ? replayed.getOrDefault(thread, new ArrayDeque<>()).poll()
            : new Step(nextNumber++, thread, timeNs, wallNs, event, List.of());
    if (like != null) {
      current.put(thread, open(like, thread));
    }
  }

  long current(int thread) {
    return current.getOrDefault(thread, startUp).number();
  }

  void add(int thread, Step.Item item) {
    current.computeIfAbsent(thread, _ -> open(startUp, thread)).items().add(item);
  }

  List<Step> byNumber() {
    return all.stream()
        .sorted(Comparator.comparingLong(Step::number).thenComparingInt(Step::thread))
        .toList();
  }

  private Step open(Step like, int thread) {
    all.add(
        new Step(like.number(), thread, like.timeNs(), like.wallNs(), event, new ArrayList<>()));
    return all.getLast();
  }
}
