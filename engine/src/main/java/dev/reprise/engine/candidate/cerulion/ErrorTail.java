package dev.reprise.engine.candidate.cerulion;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/**
 * Keeps the part of Cerulion's output that says why it stopped: its error, or else its last lines.
 */
final class ErrorTail implements Consumer<String> {
  private static final String ERROR = "Error: ";
  private static final int MAX_LINES = 20;

  private final Deque<String> lines = new ArrayDeque<>();
  private boolean inError;

  @Override
  public synchronized void accept(String line) {
    if (line.startsWith(ERROR)) {
      inError = true;
      lines.clear();
      lines.add(line.substring(ERROR.length()));
    } else if (!line.isBlank()) {
      lines.add(line);
      if (lines.size() > MAX_LINES) {
        String _ = inError ? lines.removeLast() : lines.removeFirst();
      }
    }
  }

  synchronized String text() {
    return String.join("\n", lines);
  }
}
