package dev.reprise.engine.compare.measure;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.compare.match.ArrayMatch;
import dev.reprise.engine.compare.match.Keys;
import dev.reprise.engine.compare.match.Partners;
import dev.reprise.engine.compare.metric.Boxes;
import dev.reprise.engine.compare.metric.Scalars;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies matches to the arrays that lie directly in two messages. */
public final class MatchedArrays {
  private static final int NUMBERS_PER_BOX = 4;
  private static final Value.Struct ABSENT = new Value.Struct(List.of(), List.of(), 0, 0);

  private final Map<String, ArrayMatch> matches;
  private final Value.Struct baseline;
  private final Value.Struct candidate;
  private final Map<String, ElementPairs> pairs = new HashMap<>();

  private MatchedArrays(
      Map<String, ArrayMatch> matches, @Nullable Value baseline, @Nullable Value candidate) {
    this.matches = matches;
    this.baseline = baseline instanceof Value.Struct message ? message : ABSENT;
    this.candidate = candidate instanceof Value.Struct message ? message : ABSENT;
  }

  /**
   * The pairs of each array that does not pair by index, by its name.
   *
   * @param matches by the array's name
   */
  public static Map<String, ElementPairs> of(
      Map<String, ArrayMatch> matches, @Nullable Value baseline, @Nullable Value candidate) {
    if (matches.isEmpty()) {
      return Map.of();
    }
    MatchedArrays arrays = new MatchedArrays(matches, baseline, candidate);
    matches.forEach(
        (name, match) -> {
          if (!arrays.pairs.containsKey(name)) {
            switch (match) {
              case ArrayMatch.ByKey keyed -> arrays.byKey(name, keyed);
              case ArrayMatch.Parallel parallel -> arrays.parallel(parallel);
              case ArrayMatch.Nearest nearest -> arrays.nearest(name, nearest);
              case ArrayMatch.OfBoxes _ -> arrays.followBoxes(name);
            }
          }
        });
    return arrays.pairs;
  }

  private void byKey(String name, ArrayMatch.ByKey match) {
    ElementPairs.KeyText keys =
        (side, index) ->
            match.keys().stream()
                .map(key -> key + "=" + Keys.text(Elements.get(array(side, name), index), key))
                .collect(joining(", "));
    put(name, partners(name, keys, match.implied()), keys);
  }

  /**
   * If an array that is meant to be parallel has another length, no value is known to belong to a
   * key.
   */
  private void parallel(ArrayMatch.Parallel match) {
    List<String> keyArrays = match.keys().stream().map(key -> key.split("\\.", 2)[0]).toList();
    String first = keyArrays.getFirst();
    Predicate<String> fits = name -> hasOneForEach(name, first, 1);
    if (!keyArrays.stream().allMatch(fits)
        || !matches.keySet().stream()
            .filter(name -> match.equals(matches.get(name)))
            .allMatch(
                name ->
                    fits.test(name)
                        || size(Side.BASELINE, name) + size(Side.CANDIDATE, name) == 0)) {
      return;
    }
    ElementPairs.KeyText keys =
        (side, index) ->
            match.keys().stream()
                .map(
                    key -> {
                      String[] parts = key.split("\\.", 2);
                      return key
                          + "="
                          + Keys.text(
                              Elements.get(array(side, parts[0]), index),
                              parts.length > 1 ? parts[1] : "");
                    })
                .collect(joining(", "));
    int[] partners = partners(first, keys, match.implied());
    followers(match, first, 1).forEach(name -> put(name, partners, keys));
  }

  private void nearest(String name, ArrayMatch.Nearest match) {
    Function<Side, List<Vector>> points =
        side ->
            IntStream.range(0, size(side, name))
                .mapToObj(index -> Elements.get(array(side, name), index))
                .map(
                    element ->
                        Vector.read(
                            element instanceof Value.Struct struct
                                ? Values.find(struct, match.point())
                                : element))
                .toList();
    put(
        name,
        Partners.byNearest(
            points.apply(Side.BASELINE), points.apply(Side.CANDIDATE), match.within()),
        null);
  }

  /** The boxes themselves stay in their order, since their metric pairs them. */
  private void followBoxes(String boxes) {
    List<String> followers =
        followers(new ArrayMatch.OfBoxes(), boxes, NUMBERS_PER_BOX)
            .filter(name -> !matches.containsKey(name))
            .toList();
    if (!followers.isEmpty()) {
      Boxes.pairing(numbers(Side.BASELINE, boxes), numbers(Side.CANDIDATE, boxes))
          .ifPresent(partners -> followers.forEach(name -> put(name, partners, null)));
    }
  }

  /** The arrays that have one element for so many of the leader's, and no match of their own. */
  private Stream<String> followers(ArrayMatch match, String leader, int stride) {
    return Stream.concat(baseline.names().stream(), candidate.names().stream())
        .distinct()
        .filter(name -> size(Side.BASELINE, name) + size(Side.CANDIDATE, name) > 0)
        .filter(
            name ->
                hasOneForEach(name, leader, stride)
                    && matches.getOrDefault(name, match).equals(match));
  }

  private boolean hasOneForEach(String name, String leader, int stride) {
    return Arrays.stream(Side.values())
        .allMatch(side -> (long) size(side, name) * stride == size(side, leader));
  }

  /**
   * Arrays may hold millions, so keys are kept as hashes. A wrong match could only fail the pair.
   */
  private int[] partners(String name, ElementPairs.KeyText keys, boolean restInOrder) {
    Function<Side, long[]> hashes =
        side ->
            IntStream.range(0, size(side, name))
                .mapToLong(index -> Scalars.hash(keys.of(side, index)))
                .toArray();
    int[] partners = Partners.byKey(hashes.apply(Side.BASELINE), hashes.apply(Side.CANDIDATE));
    return restInOrder ? Partners.withRestInOrder(partners, size(Side.CANDIDATE, name)) : partners;
  }

  private void put(String name, int[] partners, ElementPairs.@Nullable KeyText keys) {
    pairs.putIfAbsent(
        name, new ElementPairs(baseline.get(name), candidate.get(name), partners, keys));
  }

  private double[] numbers(Side side, String name) {
    Value array = array(side, name);
    return IntStream.range(0, Elements.size(array))
        .mapToDouble(
            index ->
                Elements.get(array, index) instanceof Value.Scalar number
                    ? number.asDouble()
                    : Double.NaN)
        .toArray();
  }

  private int size(Side side, String name) {
    return Elements.size(array(side, name));
  }

  private Value array(Side side, String name) {
    return ElementPairs.orEmpty((side == Side.BASELINE ? baseline : candidate).get(name));
  }
}
