package dev.reprise.engine.compare.pair;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.compare.match.Keys;
import dev.reprise.engine.compare.match.StreamMatch;
import dev.reprise.engine.compare.metric.Scalars;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sorts one topic's frames into numbered streams. It only chooses partners, so streams that have to
 * share a number can fail a run, but never pass one.
 */
public final class Streams {
  /** Each stream may hold two temporary files open. */
  private static final int MAX_STREAMS = 256;

  private static final int MAX_KEYS = 8192;

  /** For frames without a key, streams that only one run has, and those beyond the limits. */
  private static final int SHARED = 0;

  /** The frames whose first key is this one. Keys that occur together are joined into a tree. */
  private static final class Group {
    final long[] frames = new long[2];
    @Nullable Group parent;
    int number = SHARED;

    Group root() {
      Group root = this;
      while (root.parent != null) {
        root = root.parent;
      }
      parent = root == this ? null : root;
      return root;
    }
  }

  private final StreamMatch match;
  private final BiFunction<Side, Channel, Decoding> decodings;
  private final Map<Long, Group> byKey = new LinkedHashMap<>();
  private final List<long[]> counts = new ArrayList<>(List.of(new long[2]));
  private boolean surveyed;

  public Streams(StreamMatch match, BiFunction<Side, Channel, Decoding> decodings) {
    this.match = match;
    this.decodings = decodings;
  }

  /**
   * Reads ahead, to join streams that share a key and to count their frames. Without it, streams
   * are numbered as they appear.
   *
   * @param frames passes each frame of a side that is still to be paired
   */
  public void survey(BiConsumer<Side, Consumer<Frame>> frames) {
    for (Side side : Side.values()) {
      frames.accept(side, frame -> count(side, frame));
    }
    surveyed = true;
    Map<Group, long[]> totals = new LinkedHashMap<>();
    for (Group group : byKey.values()) {
      add(group.frames, totals.computeIfAbsent(group.root(), _ -> new long[2]));
    }
    totals.forEach(
        (root, total) -> {
          if (total[0] > 0 && total[1] > 0) {
            number(root);
          }
          add(total, counts.get(root.number));
        });
  }

  /** As the survey counted them. */
  public long frames(int stream, Side side) {
    return counts.get(stream)[side.index()];
  }

  int numberOf(Side side, Frame frame) {
    if (surveyed && counts.size() == 1) {
      return SHARED;
    }
    int known = byKey.size();
    List<Group> groups = groups(side, frame);
    if (byKey.size() > known) {
      number(groups.getFirst());
    }
    return groups.isEmpty() ? SHARED : groups.getFirst().root().number;
  }

  private void count(Side side, Frame frame) {
    List<Group> groups = groups(side, frame);
    (groups.isEmpty() ? counts.get(SHARED) : groups.getFirst().frames)[side.index()]++;
    for (Group other : groups) {
      Group root = groups.getFirst().root();
      if (!other.root().equals(root)) {
        other.root().parent = root;
      }
    }
  }

  private void number(Group root) {
    if (counts.size() < MAX_STREAMS) {
      root.number = counts.size();
      counts.add(new long[2]);
    }
  }

  private List<Group> groups(Side side, Frame frame) {
    List<Group> groups = new ArrayList<>();
    for (String key : keysOrNone(side, frame)) {
      long hash = Scalars.hash(key);
      Group group =
          byKey.size() < MAX_KEYS ? byKey.computeIfAbsent(hash, _ -> new Group()) : byKey.get(hash);
      if (group != null) {
        groups.add(group);
      }
    }
    return groups;
  }

  private List<String> keysOrNone(Side side, Frame frame) {
    try {
      return keys(side, frame);
    } catch (DecodeException measuringSaysSo) {
      return List.of();
    }
  }

  private Value.Struct decode(Side side, Frame frame) {
    return decodings.apply(side, frame.channel()).decode(frame.data()).fields();
  }

  private List<String> keys(Side side, Frame frame) {
    return switch (match) {
      case StreamMatch.ByWriter _ ->
          List.of(frame.channel().metadata().getOrDefault(StreamMatch.ByWriter.NODE_KEY, ""));
      case StreamMatch.ByFields(List<String> fields) -> {
        Value.Struct message = decode(side, frame);
        yield List.of(
            fields.stream()
                .map(
                    field ->
                        Keys.all(message, field)
                            .map(value -> Keys.text(value, ""))
                            .sorted()
                            .distinct()
                            .collect(joining(",")))
                .collect(joining(";")));
      }
      case StreamMatch.ByElements(String array, List<String> keys) ->
          Keys.all(decode(side, frame), array)
              .map(
                  element ->
                      keys.stream().map(key -> Keys.text(element, key)).collect(joining(";")))
              .toList();
    };
  }

  private static void add(long[] frames, long[] sum) {
    Arrays.setAll(sum, side -> sum[side] + frames[side]);
  }
}
