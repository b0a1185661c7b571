package dev.reprise.engine.report.format;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How much of a report a page shows. What is cut is counted on the page.
 *
 * @param recordings listed, of which {@code detailed} get a section
 * @param divergences for each recording
 * @param items in any other list
 * @param pictured frames on the whole page
 * @param plots of both runs, on the whole page
 */
record PageLimits(
    int recordings,
    int detailed,
    int divergences,
    int items,
    int textChars,
    int pictured,
    int plots) {
  /**
   * The start of a list.
   *
   * @param more how many items were cut; null for none
   */
  record Shown<T>(List<T> items, boolean any, @Nullable Integer more) {
    /** Makes only the items that are shown. */
    static <T> Shown<T> of(int count, int most, IntFunction<T> item) {
      return new Shown<>(
          IntStream.range(0, Math.min(count, most)).mapToObj(item).toList(),
          count > 0,
          count > most ? Integer.valueOf(count - most) : null);
    }
  }

  <T> Shown<T> some(List<T> all) {
    return Shown.of(all.size(), items, all::get);
  }
}
