package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.match.Partners;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.mcap.encoding.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The pairs of elements of two arrays. They follow the baseline's order, and elements that only the
 * candidate has come last. A value that is no array counts as an empty one.
 */
public final class ElementPairs {
  private static final Value EMPTY = new Value.Sequence(List.of(), 0, 0);

  /** Spells an element's key, such as {@code ns="lane", id=7}. */
  @FunctionalInterface
  interface KeyText {
    String of(Side side, int index);
  }

  private final Value baseline;
  private final Value candidate;
  private final @Nullable KeyText keys;

  /** The candidate's index in each pair; null where that is the pair's own number. */
  private final int @Nullable [] partners;

  private @Nullable List<String> names;

  /** Pairs by index. */
  public ElementPairs(@Nullable Value baseline, @Nullable Value candidate) {
    this(baseline, candidate, null, null);
  }

  /**
   * @param chosen as {@link Partners} gives them
   * @param keys null where pairs are named by their number
   */
  ElementPairs(
      @Nullable Value baseline,
      @Nullable Value candidate,
      int @Nullable [] chosen,
      @Nullable KeyText keys) {
    this.baseline = orEmpty(baseline);
    this.candidate = orEmpty(candidate);
    this.keys = keys;
    partners =
        chosen == null
            ? null
            : IntStream.concat(
                    Arrays.stream(chosen),
                    Partners.unclaimed(chosen, Elements.size(this.candidate)))
                .toArray();
  }

  static Value orEmpty(@Nullable Value array) {
    return array != null && Elements.isArray(array) ? array : EMPTY;
  }

  public int size() {
    return partners == null
        ? Math.max(Elements.size(baseline), Elements.size(candidate))
        : partners.length;
  }

  public @Nullable Value baseline(int pair) {
    return pair < Elements.size(baseline) ? Elements.get(baseline, pair) : null;
  }

  public @Nullable Value candidate(int pair) {
    int index = candidateIndex(pair);
    return index == Partners.NONE ? null : Elements.get(candidate, index);
  }

  /** {@link Partners#NONE} if only the baseline has the element. */
  int candidateIndex(int pair) {
    int index = partners == null || pair >= partners.length ? pair : partners[pair];
    return index < Elements.size(candidate) ? index : Partners.NONE;
  }

  /** The element's index in the baseline, or in the candidate if only that has it. */
  int index(int pair) {
    return pair < Elements.size(baseline) ? pair : candidateIndex(pair);
  }

  /** Whether every element has a partner, at its own index. */
  boolean isInOrder() {
    return size() == Elements.size(baseline)
        && IntStream.range(0, size()).allMatch(pair -> candidateIndex(pair) == pair);
  }

  /**
   * The pair as part of a path: {@code [3]}, {@code [id=7]}, or {@code [id=7 #2]} for the second
   * with that key. An element with a key has the same name whichever array it is paired with.
   */
  public String name(int pair) {
    return keys == null ? "[" + pair + "]" : names(keys).get(pair);
  }

  /** The pair whose name starts the text, or -1. */
  public int named(String text) {
    String name = text.substring(0, text.indexOf(']') + 1);
    if (keys != null) {
      return names(keys).indexOf(name);
    }
    int pair = name.matches("\\[\\d{1,9}]") ? Integer.parseInt(name, 1, name.length() - 1, 10) : -1;
    return pair < size() ? pair : -1;
  }

  private List<String> names(KeyText text) {
    if (names == null) {
      Map<String, Integer> counts = new HashMap<>();
      names = new ArrayList<>();
      for (int pair = 0; pair < size(); pair++) {
        String name =
            text.of(pair < Elements.size(baseline) ? Side.BASELINE : Side.CANDIDATE, index(pair))
                .replace("]", "\\x5d");
        int count = counts.merge(name, 1, Integer::sum);
        names.add("[" + name + (count == 1 ? "" : " #" + count) + "]");
      }
    }
    return names;
  }
}
