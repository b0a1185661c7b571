package dev.reprise.engine.recording.delivery;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Sorts a log's takes and outputs into windows as they are read. */
final class Windows {
  private final List<Window> all = new ArrayList<>();
  private final Map<Integer, Window> current = new HashMap<>();
  private final Map<Integer, Queue<Window>> replayed = new HashMap<>();
  private final boolean isReplay;
  private final Window startUp;
  private long nextNumber;

  /**
   * @param baseline the windows that these replay, if they do
   */
  Windows(long firstNumber, long startNs, long startWallNs, @Nullable List<Window> baseline) {
    nextNumber = firstNumber;
    isReplay = baseline != null;
    startUp = new Window(0, 0, startNs, startWallNs, List.of());
    for (Window window : baseline == null ? List.<Window>of() : baseline) {
      if (window.number() > 0) {
        replayed.computeIfAbsent(window.thread(), _ -> new ArrayDeque<>()).add(window);
      }
    }
  }

  /** A replay's thread that has used up its recorded windows stays in the last. */
  void begin(int thread, long timeNs, long wallNs) {
    Window like =
        isReplay
            ? replayed.getOrDefault(thread, new ArrayDeque<>()).poll()
            : new Window(nextNumber++, thread, timeNs, wallNs, List.of());
    if (like != null) {
      current.put(thread, open(like, thread));
    }
  }

  long current(int thread) {
    return current.getOrDefault(thread, startUp).number();
  }

  void add(int thread, Window.Item item) {
    current.computeIfAbsent(thread, _ -> open(startUp, thread)).items().add(item);
  }

  List<Window> byNumber() {
    return all.stream()
        .sorted(Comparator.comparingLong(Window::number).thenComparingInt(Window::thread))
        .toList();
  }

  private Window open(Window like, int thread) {
    all.add(new Window(like.number(), thread, like.timeNs(), like.wallNs(), new ArrayList<>()));
    return all.getLast();
  }
}
