package dev.reprise.engine.compare.match;

import dev.reprise.engine.compare.metric.NearestPoints;
import dev.reprise.engine.meaning.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Queue;
import java.util.stream.IntStream;

/**
 * Chooses partners between two lists, in n log n time. Each result holds, for every element of the
 * baseline, an index of the candidate or {@link #NONE}, and no index twice.
 */
public final class Partners {
  public static final int NONE = -1;

  /** How many of its nearest places an element considers in one round. */
  private static final int NEIGHBOURS = 8;

  /**
   * Only a crowd that moved by far more than its spacing needs many. What is left stays unpaired.
   */
  private static final int MAX_ROUNDS = 32;

  private record Link(double distance, Vector baseline, Vector candidate) {}

  private Partners() {}

  /** Equal keys pair in their order. */
  public static int[] byKey(long[] baselineKeys, long[] keys) {
    long[] sorted = keys.clone();
    Arrays.sort(sorted);
    int[] firstWaiting = new int[keys.length];
    Arrays.fill(firstWaiting, NONE);
    int[] nextWaiting = new int[keys.length];
    for (int i = keys.length - 1; i >= 0; i--) {
      int queue = Arrays.binarySearch(sorted, keys[i]);
      nextWaiting[i] = firstWaiting[queue];
      firstWaiting[queue] = i;
    }
    int[] partners = new int[baselineKeys.length];
    for (int i = 0; i < partners.length; i++) {
      int queue = Arrays.binarySearch(sorted, baselineKeys[i]);
      partners[i] = queue < 0 ? NONE : firstWaiting[queue];
      if (partners[i] != NONE) {
        firstWaiting[queue] = nextWaiting[partners[i]];
      }
    }
    return partners;
  }

  /**
   * The closest pairs first. Elements at one place pair in their order, also where it is not
   * finite.
   */
  public static int[] byNearest(List<Vector> baseline, List<Vector> candidate, double within) {
    int[] partners = new int[baseline.size()];
    Arrays.fill(partners, NONE);
    Map<Vector, Queue<Integer>> waiting = byPlace(baseline);
    Map<Vector, Queue<Integer>> free = byPlace(candidate);
    List.copyOf(waiting.keySet())
        .forEach(place -> join(new Link(0, place, place), waiting, free, partners));
    waiting.keySet().removeIf(place -> !Double.isFinite(place.length()));
    free.keySet().removeIf(place -> !Double.isFinite(place.length()));

    for (int round = 0; round < MAX_ROUNDS && !waiting.isEmpty() && !free.isEmpty(); round++) {
      NearestPoints tree = new NearestPoints(free.keySet().stream());
      List<Link> links = new ArrayList<>();
      for (Iterator<Vector> places = waiting.keySet().iterator(); places.hasNext(); ) {
        Vector place = places.next();
        List<Vector> near = tree.nearest(place, within, NEIGHBOURS);
        near.forEach(other -> links.add(new Link(place.distanceTo(other), place, other)));
        if (near.isEmpty()) {
          places.remove();
        }
      }
      links.sort(Comparator.comparingDouble(Link::distance));
      links.forEach(link -> join(link, waiting, free, partners));
    }
    return partners;
  }

  /** The same pairs, with the elements that have no partner paired in their order. */
  public static int[] withRestInOrder(int[] partners, int candidates) {
    PrimitiveIterator.OfInt rest = unclaimed(partners, candidates).iterator();
    return Arrays.stream(partners)
        .map(partner -> partner == NONE && rest.hasNext() ? rest.nextInt() : partner)
        .toArray();
  }

  /** The candidate's indexes that are nobody's partner, in order. */
  public static IntStream unclaimed(int[] partners, int candidates) {
    BitSet rest = new BitSet();
    rest.set(0, candidates);
    Arrays.stream(partners).filter(partner -> partner != NONE).forEach(rest::clear);
    return rest.stream();
  }

  private static Map<Vector, Queue<Integer>> byPlace(List<Vector> points) {
    Map<Vector, Queue<Integer>> indexes = new LinkedHashMap<>();
    for (int i = 0; i < points.size(); i++) {
      indexes.computeIfAbsent(points.get(i), _ -> new ArrayDeque<>(1)).add(i);
    }
    return indexes;
  }

  private static void join(
      Link link,
      Map<Vector, Queue<Integer>> waiting,
      Map<Vector, Queue<Integer>> free,
      int[] partners) {
    Queue<Integer> ones = waiting.get(link.baseline());
    Queue<Integer> others = free.get(link.candidate());
    if (ones == null || others == null) {
      return;
    }
    while (!ones.isEmpty() && !others.isEmpty()) {
      partners[ones.remove()] = others.remove();
    }
    if (ones.isEmpty()) {
      waiting.remove(link.baseline());
    }
    if (others.isEmpty()) {
      free.remove(link.candidate());
    }
  }
}
