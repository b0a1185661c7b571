package dev.reprise.views.messages;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.meaning.LogEntry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Finds each line's partner in the other run, by what it says and not by its place, since nodes log
 * side by side in any order. Equal lines pair first, and then lines that are equal but for their
 * numbers.
 */
final class LinePairing {
  private static final Pattern NUMBER =
      Pattern.compile("-?(?:0x\\p{XDigit}+|\\d+(?:\\.\\d+)?(?:[eE][-+]?\\d+)?)");

  private record Wording(String topic, LogEntry.Level level, String node, String text) {}

  private LinePairing() {}

  /**
   * @param lines those of each run in time order
   * @param compared the topics that both runs recorded
   * @return in time order
   */
  static List<Row> rows(List<LogLine> lines, Set<String> compared) {
    List<Row> rows = new ArrayList<>();
    List<LogLine> left = new ArrayList<>();
    for (LogLine line : lines) {
      if (compared.contains(line.topic())) {
        left.add(line);
      } else {
        rows.add(new Row(line, null, Row.Presence.NOT_COMPARED));
      }
    }
    left =
        pair(left, text -> text, (one, other) -> rows.add(new Row(one, other, Row.Presence.BOTH)));
    left =
        pair(
            left,
            text -> NUMBER.matcher(text).replaceAll("0"),
            (one, other) -> {
              rows.add(new Row(one, other, Row.Presence.OTHER_NUMBERS));
              rows.add(new Row(other, one, Row.Presence.OTHER_NUMBERS));
            });
    left.forEach(line -> rows.add(new Row(line, null, Row.Presence.ONE_RUN)));
    rows.sort(
        Comparator.comparingLong((Row row) -> row.line().timeNs())
            .thenComparingInt(row -> row.line().frame())
            .thenComparing(row -> row.line().side()));
    return rows;
  }

  /** Gives each pair with the baseline's line first, and returns the lines without a partner. */
  private static List<LogLine> pair(
      List<LogLine> lines, UnaryOperator<String> wording, BiConsumer<LogLine, LogLine> paired) {
    Map<Wording, List<LogLine>> alike = new LinkedHashMap<>();
    for (LogLine line : lines) {
      LogEntry entry = line.entry();
      alike
          .computeIfAbsent(
              new Wording(line.topic(), entry.level(), entry.node(), wording.apply(entry.text())),
              _ -> new ArrayList<>(2))
          .add(line);
    }
    List<LogLine> unpaired = new ArrayList<>();
    for (List<LogLine> group : alike.values()) {
      List<LogLine> baseline = of(Side.BASELINE, group);
      List<LogLine> candidate = of(Side.CANDIDATE, group);
      if (baseline.size() <= candidate.size()) {
        pairInTime(baseline, candidate, paired, unpaired);
      } else {
        pairInTime(candidate, baseline, (one, other) -> paired.accept(other, one), unpaired);
      }
    }
    unpaired.sort(Comparator.comparingLong(LogLine::timeNs));
    return unpaired;
  }

  /** Where one run said it more often, those left over are the furthest from the other's times. */
  private static void pairInTime(
      List<LogLine> fewer,
      List<LogLine> more,
      BiConsumer<LogLine, LogLine> paired,
      List<LogLine> unpaired) {
    int spare = more.size() - fewer.size();
    int next = 0;
    for (LogLine line : fewer) {
      while (spare > 0 && apartNs(line, more.get(next + 1)) < apartNs(line, more.get(next))) {
        unpaired.add(more.get(next++));
        spare--;
      }
      paired.accept(line, more.get(next++));
    }
    unpaired.addAll(more.subList(next, more.size()));
  }

  private static long apartNs(LogLine one, LogLine other) {
    return Math.abs(one.timeNs() - other.timeNs());
  }

  private static List<LogLine> of(Side side, List<LogLine> lines) {
    return lines.stream().filter(line -> line.side() == side).toList();
  }
}
