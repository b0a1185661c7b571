package dev.reprise.views.messages;

import dev.reprise.engine.meaning.LogEntry;
import java.util.List;
import java.util.Locale;

/**
 * Which rows are listed.
 *
 * @param node or {@link MessagesViewModel#ALL_NODES}
 * @param text words that must each be in a line's node or text, in any case
 */
record LogFilter(LogEntry.Level leastLevel, String node, String text, boolean onlyDiffering) {
  List<Row> apply(List<Row> rows) {
    List<String> words = List.of(lower(text).strip().split("\\s+", -1));
    return rows.stream().filter(row -> keeps(row, words)).toList();
  }

  private boolean keeps(Row row, List<String> words) {
    LogEntry entry = row.line().entry();
    return entry.level().compareTo(leastLevel) >= 0
        && (node.equals(MessagesViewModel.ALL_NODES) || node.equals(entry.node()))
        && (!onlyDiffering || row.presence().differs())
        && words.stream().allMatch(lower(entry.node() + " " + entry.text())::contains);
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
