package dev.reprise.engine.measure;

import static java.util.stream.Collectors.joining;

import dev.reprise.mcap.value.Value;
import dev.reprise.mcap.value.Values;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Matches the elements of two arrays of messages by a key field. Equal keys match in their order.
 */
final class KeyedElements {
  static final int UNMATCHED = -1;

  private KeyedElements() {}

  /** For each recorded element, the index of its replayed partner or {@link #UNMATCHED}. */
  static int[] partners(Value recorded, Value replayed, String keyPath) {
    Map<String, Queue<Integer>> waiting = new HashMap<>();
    for (int i = 0; i < Elements.size(replayed); i++) {
      waiting
          .computeIfAbsent(key(Elements.get(replayed, i), keyPath), _ -> new ArrayDeque<>())
          .add(i);
    }
    int[] partners = new int[Elements.size(recorded)];
    for (int i = 0; i < partners.length; i++) {
      Queue<Integer> candidates = waiting.get(key(Elements.get(recorded, i), keyPath));
      partners[i] = candidates == null || candidates.isEmpty() ? UNMATCHED : candidates.remove();
    }
    return partners;
  }

  private static String key(Value element, String keyPath) {
    return spell(element instanceof Value.Struct struct ? Values.find(struct, keyPath) : null);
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
