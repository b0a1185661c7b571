package dev.reprise.engine.compare.measure;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.compare.metric.Scalars;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Matches the elements of two arrays of messages by a key field. Equal keys match in their order.
 */
final class KeyedElements {
  static final int UNMATCHED = -1;

  private KeyedElements() {}

  /** For each recorded element, the index of its replayed partner or {@link #UNMATCHED}. */
  static int[] partners(Value baseline, Value candidate, String keyPath) {
    // Arrays may hold millions, so keys are kept as hashes. A wrong match could only fail the pair.
    long[] keys = keys(candidate, keyPath);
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
    long[] baselineKeys = keys(baseline, keyPath);
    int[] partners = new int[baselineKeys.length];
    for (int i = 0; i < partners.length; i++) {
      int queue = Arrays.binarySearch(sorted, baselineKeys[i]);
      partners[i] = queue < 0 ? UNMATCHED : firstWaiting[queue];
      if (partners[i] != UNMATCHED) {
        firstWaiting[queue] = nextWaiting[partners[i]];
      }
    }
    return partners;
  }

  private static long[] keys(Value array, String keyPath) {
    return IntStream.range(0, Elements.size(array))
        .mapToObj(i -> Elements.get(array, i))
        .map(
            element ->
                spell(element instanceof Value.Struct struct ? Values.find(struct, keyPath) : null))
        .mapToLong(Scalars::hash)
        .toArray();
  }

  private static String spell(@Nullable Value key) {
    return switch (key) {
      case null -> "";
      case Value.Text text -> '"' + text.text();
      case Value.Struct struct ->
          struct.values().stream().map(KeyedElements::spell).collect(joining("\0", "{", "}"));
      case Value.Packed _, Value.Sequence _ ->
          IntStream.range(0, Elements.size(key))
              .mapToObj(i -> spell(Elements.get(key, i)))
              .collect(joining("\0", "[", "]"));
      case Value.Scalar _, Value.Null _ -> Values.show(key);
    };
  }
}
