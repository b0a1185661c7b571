package dev.reprise.views.log;

import dev.reprise.engine.base.text.Printable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/**
 * The latest lines. A node that prints without pause costs bounded memory and one update at a time.
 */
public final class LogViewModel {
  static final int MAX_LINES = 5_000;
  private static final int MAX_LINE_CHARACTERS = 2_000;

  private final Executor ui;
  private final ObservableList<String> shown = FXCollections.observableArrayList();
  private final ObservableList<String> readOnly = FXCollections.unmodifiableObservableList(shown);
  private final Deque<String> kept = new ArrayDeque<>();
  private long droppedLines;
  private boolean updatePending;

  public LogViewModel(Executor ui) {
    this.ui = ui;
  }

  public ObservableList<String> lines() {
    return readOnly;
  }

  /** From any thread. */
  public synchronized void append(String text) {
    for (String line : text.split("\\R", -1)) {
      kept.add(
          Printable.line(
              line.length() > MAX_LINE_CHARACTERS
                  ? line.substring(0, MAX_LINE_CHARACTERS) + "…"
                  : line));
      if (kept.size() > MAX_LINES) {
        kept.removeFirst();
        droppedLines++;
      }
    }
    scheduleUpdate();
  }

  public synchronized void clear() {
    kept.clear();
    droppedLines = 0;
    scheduleUpdate();
  }

  private void scheduleUpdate() {
    if (!updatePending) {
      updatePending = true;
      ui.execute(() -> shown.setAll(snapshot()));
    }
  }

  private synchronized List<String> snapshot() {
    updatePending = false;
    List<String> lines = new ArrayList<>(kept);
    if (droppedLines > 0) {
      lines.addFirst("(" + droppedLines + " earlier line(s) are not shown)");
    }
    return lines;
  }
}
