package dev.reprise.engine.base.text;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/** Lines up cells in columns. */
public final class Table {
  /** A longer cell does not widen its column; it shifts only the rest of its own row. */
  private static final int WIDEST_COLUMN = 60;

  private Table() {}

  public static List<String> lines(List<List<String>> rows) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.clamp(row.get(i).length(), widths[i], WIDEST_COLUMN);
      }
    }
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(
                        i -> row.get(i) + " ".repeat(Math.max(0, widths[i] - row.get(i).length())))
                    .collect(joining("  "))
                    .stripTrailing())
        .toList();
  }
}
