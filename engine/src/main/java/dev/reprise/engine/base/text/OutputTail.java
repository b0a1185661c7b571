package dev.reprise.engine.base.text;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The last lines of a log, in bounded memory. Any thread may add to it. */
public final class OutputTail implements Consumer<String> {
  private static final int MAX_LINES = 100;
  private static final int MAX_LINE_CHARS = 1000;

  private final Deque<String> lines = new ArrayDeque<>();
  private long dropped;

  @Override
  public synchronized void accept(String line) {
    lines.add(Printable.cut(line, MAX_LINE_CHARS));
    if (lines.size() > MAX_LINES) {
      lines.remove();
      dropped++;
    }
  }

  public synchronized void addAll(List<String> more) {
    int skipped = Math.max(0, more.size() - MAX_LINES);
    dropped += skipped;
    more.subList(skipped, more.size()).forEach(this);
  }

  public synchronized List<String> lines() {
    return Stream.concat(
            dropped == 0 ? Stream.empty() : Stream.of("(" + dropped + " earlier line(s) left out)"),
            lines.stream())
        .toList();
  }
}
