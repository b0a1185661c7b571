package dev.reprise.views.messages;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.meaning.LogEntry;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.views.model.FrameScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** Gathers the lines of both runs in the background, up to a limit of memory. */
final class LogRead implements FrameScan.Visitor {
  /** For each run: about 150,000 short lines. */
  static final long MAX_BYTES = 32 << 20;

  private static final int BYTES_PER_LINE = 160;

  /**
   * @param untilNs where the limit was reached, if it was; no run's later lines are listed
   */
  record Log(List<Row> rows, LogEntry.Level leastLevel, OptionalLong untilNs) {
    static final Log EMPTY = new Log(List.of(), LogEntry.Level.DEBUG, OptionalLong.empty());
  }

  private final Set<String> compared;
  private final LogEntry.Level leastLevel;
  private final long maxBytes;
  private final DoubleConsumer progress;
  private final Consumer<Log> done;
  private final List<LogLine> lines = new ArrayList<>();
  private final Map<String, String> nodes = new HashMap<>();
  private final Map<List<String>, LogEntry> statuses = new HashMap<>();
  private Side side = Side.BASELINE;
  private long bytes;
  private long untilNs = Long.MAX_VALUE;

  LogRead(
      Set<String> compared,
      LogEntry.Level leastLevel,
      long maxBytes,
      DoubleConsumer progress,
      Consumer<Log> done) {
    this.compared = compared;
    this.leastLevel = leastLevel;
    this.maxBytes = maxBytes;
    this.progress = progress;
    this.done = done;
  }

  @Override
  public boolean visit(FrameScan.Scanned frame) {
    if (frame.side() != side) {
      side = frame.side();
      bytes = 0;
      statuses.clear();
    }
    if (bytes > maxBytes) {
      untilNs = Math.min(untilNs, frame.timeNs());
      return false;
    }
    DecodedFrame decoded = frame.decoded();
    for (LogEntry read :
        decoded == null
            ? List.<LogEntry>of()
            : LogEntry.read(new MessageFields(decoded.fields()))) {
      if (isNews(frame.topic(), read) && read.level().compareTo(leastLevel) >= 0) {
        String node = nodes.computeIfAbsent(read.node(), name -> name);
        LogEntry entry = new LogEntry(read.level(), node, read.text(), read.path(), read.status());
        lines.add(new LogLine(side, frame.topic(), frame.index(), frame.timeNs(), entry));
        bytes += BYTES_PER_LINE + entry.text().length();
      }
    }
    return true;
  }

  @Override
  public void advanced(double share) {
    progress.accept(share);
  }

  @Override
  public void finished() {
    if (untilNs != Long.MAX_VALUE && !compared.isEmpty()) {
      // The last tenth only gives partners to earlier lines, since its own may not have been read.
      untilNs -= (untilNs - lines.stream().mapToLong(LogLine::timeNs).min().orElse(untilNs)) / 10;
    }
    // Paired before the cut, or a line whose partner lies just past it would seem to be alone.
    List<Row> rows = LinePairing.rows(lines, compared);
    rows.removeIf(row -> row.line().timeNs() >= untilNs);
    done.accept(
        new Log(
            rows,
            leastLevel,
            untilNs == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(untilNs)));
  }

  /** A status is listed when it appears, and when its level or its text changes. */
  private boolean isNews(String topic, LogEntry entry) {
    if (!entry.status()) {
      return true;
    }
    LogEntry before = statuses.put(List.of(topic, entry.node()), entry);
    bytes += before == null ? BYTES_PER_LINE : 0;
    return before == null || before.level() != entry.level() || !before.text().equals(entry.text());
  }
}
