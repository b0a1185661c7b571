package dev.reprise.engine.compare.measure;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.compare.metric.Scalars;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the elements of two arrays, by index or by a key field. Equal keys pair in their order. The
 * pairs follow the baseline's order, and elements that only the candidate has come last.
 */
public final class ElementPairs {
  private static final int UNMATCHED = -1;
  private static final Value EMPTY = new Value.Sequence(List.of(), 0, 0);

  private final Value baseline;
  private final Value candidate;
  private final @Nullable String key;

  /** The candidate's index in each pair; null where that is the pair's own number. */
  private final int @Nullable [] partners;

  private @Nullable List<String> names;

  /**
   * A value that is no array counts as an empty one.
   *
   * @param key the key's path within an element, or null to pair by index
   */
  public ElementPairs(@Nullable Value baseline, @Nullable Value candidate, @Nullable String key) {
    this.baseline = baseline != null && Elements.isArray(baseline) ? baseline : EMPTY;
    this.candidate = candidate != null && Elements.isArray(candidate) ? candidate : EMPTY;
    this.key = key;
    partners =
        key == null ? null : partners(hashes(this.baseline, key), hashes(this.candidate, key));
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
    int index = partners == null ? pair : partners[pair];
    return index != UNMATCHED && index < Elements.size(candidate)
        ? Elements.get(candidate, index)
        : null;
  }

  /** Whether the two elements lie at different indexes. */
  boolean isMoved(int pair) {
    return partners != null && partners[pair] != pair;
  }

  /** The element's index in the baseline, or in the candidate if only that has it. */
  int index(int pair) {
    return partners == null || pair < Elements.size(baseline) ? pair : partners[pair];
  }

  /**
   * The pair as part of a path: {@code [3]}, {@code [id=7]}, or {@code [id=7 #2]} for the second
   * with that key. An element has the same name whichever array it is paired with.
   */
  public String name(int pair) {
    return key == null ? "[" + pair + "]" : names(key).get(pair);
  }

  /** The pair whose name starts the text, or -1. */
  public int named(String text) {
    String name = text.substring(0, text.indexOf(']') + 1);
    if (key != null) {
      return names(key).indexOf(name);
    }
    int pair = name.matches("\\[\\d{1,9}]") ? Integer.parseInt(name, 1, name.length() - 1, 10) : -1;
    return pair < size() ? pair : -1;
  }

  private List<String> names(String keyPath) {
    if (names == null) {
      Map<String, Integer> counts = new HashMap<>();
      names = new ArrayList<>();
      for (int pair = 0; pair < size(); pair++) {
        Value element = baseline(pair) == null ? candidate(pair) : baseline(pair);
        String name = (keyPath + "=" + keyText(element, keyPath)).replace("]", "\\x5d");
        int count = counts.merge(name, 1, Integer::sum);
        names.add("[" + name + (count == 1 ? "" : " #" + count) + "]");
      }
    }
    return names;
  }

  private static int[] partners(long[] baselineKeys, long[] keys) {
    long[] sorted = keys.clone();
    Arrays.sort(sorted);
    int[] firstWaiting = new int[keys.length];
    Arrays.fill(firstWaiting, UNMATCHED);
    int[] nextWaiting = new int[keys.length];
    for (int i = keys.length - 1; i >= 0; i--) {
      int queue = Arrays.binarySearch(sorted, keys[i]);
      nextWaiting[i] = firstWaiting[queue];
      firstWaiting[queue] = i;
    }
    BitSet unmatched = new BitSet();
    unmatched.set(0, keys.length);
    int[] partners = new int[baselineKeys.length];
    for (int i = 0; i < partners.length; i++) {
      int queue = Arrays.binarySearch(sorted, baselineKeys[i]);
      partners[i] = queue < 0 ? UNMATCHED : firstWaiting[queue];
      if (partners[i] != UNMATCHED) {
        firstWaiting[queue] = nextWaiting[partners[i]];
        unmatched.clear(partners[i]);
      }
    }
    return IntStream.concat(Arrays.stream(partners), unmatched.stream()).toArray();
  }

  /**
   * Arrays may hold millions, so keys are kept as hashes. A wrong match could only fail the pair.
   */
  private static long[] hashes(Value array, String keyPath) {
    return IntStream.range(0, Elements.size(array))
        .mapToLong(i -> Scalars.hash(keyText(Elements.get(array, i), keyPath)))
        .toArray();
  }

  private static String keyText(@Nullable Value element, String keyPath) {
    return text(element instanceof Value.Struct struct ? Values.find(struct, keyPath) : null);
  }

  private static String text(@Nullable Value key) {
    return switch (key) {
      case null -> "";
      case Value.Text text -> '"' + text.text().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
      case Value.Struct struct ->
          struct.values().stream().map(ElementPairs::text).collect(joining(",", "{", "}"));
      case Value.Packed _, Value.Sequence _ ->
          IntStream.range(0, Elements.size(key))
              .mapToObj(i -> text(Elements.get(key, i)))
              .collect(joining(",", "(", ")"));
      case Value.Scalar _, Value.Null _ -> Values.show(key);
    };
  }
}
