package dev.reprise.views.frame;

import dev.reprise.engine.compare.measure.Elements;
import dev.reprise.engine.compare.metric.Scalars;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.mcap.encoding.value.Value;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where two decoded frames differ. Every array is compared once, when this is made, so that asking
 * about a row later costs no more for a million elements than for one.
 */
final class Differences {
  /** The elements that differ in one array. */
  private static final class Marked {
    final Map<Standing, BitSet> elements = new EnumMap<>(Standing.class);

    void set(Standing standing, int from, int to) {
      if (standing != Standing.SAME && from < to) {
        elements.computeIfAbsent(standing, _ -> new BitSet()).set(from, to);
      }
    }

    Standing within(int from, int to) {
      return elements.entrySet().stream()
          .filter(marks -> !marks.getValue().get(from, to).isEmpty())
          .map(Map.Entry::getKey)
          .reduce(Standing.SAME, Standing::graver);
    }
  }

  private final Ruling ruling;
  private final IdentityHashMap<Value, Marked> byRecordedArray = new IdentityHashMap<>();
  private final BitSet toleratedRecordedBytes = new BitSet();
  private final BitSet toleratedReplayedBytes = new BitSet();
  private boolean complete;

  Differences(Value.Struct recorded, Value.Struct replayed, Ruling ruling) {
    this.ruling = ruling;
    members("", recorded, replayed);
    complete = true;
  }

  static String child(String parent, String name) {
    return parent.isEmpty() ? name : parent + "." + name;
  }

  /** Zero for whatever is not an array. */
  static int size(@Nullable Value value) {
    return value != null && Elements.isArray(value) ? Elements.size(value) : 0;
  }

  static Map<String, Value> byName(@Nullable Value value) {
    Map<String, Value> members = new LinkedHashMap<>();
    if (value instanceof Value.Struct struct) {
      for (int i = 0; i < struct.names().size(); i++) {
        members.put(struct.names().get(i), struct.values().get(i));
      }
    }
    return members;
  }

  Standing of(String field, @Nullable Value recorded, @Nullable Value replayed) {
    if (recorded instanceof Value.Struct one && replayed instanceof Value.Struct other) {
      return members(field, one, other);
    }
    if (recorded != null
        && replayed != null
        && Elements.isArray(recorded)
        && Elements.isArray(replayed)) {
      if (!complete) {
        compareArrays(field, recorded, replayed);
      }
      Marked marked = byRecordedArray.get(recorded);
      return marked == null ? Standing.SAME : Collections.max(marked.elements.keySet());
    }
    return sameLeaf(recorded, replayed) ? Standing.SAME : differing(field, recorded, replayed);
  }

  /** Of the elements {@code [from, to)} of an array that both frames have. */
  Standing ofElements(Value recordedArray, int from, int to) {
    Marked marked = byRecordedArray.get(recordedArray);
    return marked == null ? Standing.SAME : marked.within(from, to);
  }

  String reason(String field) {
    return ruling.reason(field);
  }

  boolean toleratesByte(Side side, int frameOffset) {
    return (side == Side.BASELINE ? toleratedRecordedBytes : toleratedReplayedBytes)
        .get(frameOffset);
  }

  private Standing members(String field, Value.Struct recorded, Value.Struct replayed) {
    boolean sameNames = recorded.names().equals(replayed.names());
    Map<String, Value> unmatched = sameNames ? Map.of() : byName(replayed);
    Standing gravest = Standing.SAME;
    for (int i = 0; i < recorded.names().size(); i++) {
      String name = recorded.names().get(i);
      Value one = recorded.values().get(i);
      Value other = sameNames ? replayed.values().get(i) : unmatched.remove(name);
      if (!sameLeaf(one, other)) {
        gravest = gravest.graver(of(child(field, name), one, other));
      }
    }
    for (Map.Entry<String, Value> added : unmatched.entrySet()) {
      gravest = gravest.graver(differing(child(field, added.getKey()), null, added.getValue()));
    }
    return gravest;
  }

  private void compareArrays(String field, Value recorded, Value replayed) {
    Marked marked = new Marked();
    int common = Math.min(size(recorded), size(replayed));
    if (recorded instanceof Value.Packed one
        && replayed instanceof Value.Packed other
        && one.primitive() == other.primitive()
        && one.order().equals(other.order())) {
      long firstByte = one.elements().mismatch(other.elements());
      if (firstByte >= 0) {
        BitSet unequal = new BitSet();
        for (int i = (int) (firstByte / one.primitive().sizeBytes()); i < common; i++) {
          if (one.bitsAt(i) != other.bitsAt(i)) {
            unequal.set(i);
          }
        }
        marked.elements.put(differing(field, one, other), unequal);
      }
    } else {
      for (int i = 0; i < common; i++) {
        marked.set(of(field, Elements.get(recorded, i), Elements.get(replayed, i)), i, i + 1);
      }
    }
    marked.set(ruling.standing(field), common, Math.max(size(recorded), size(replayed)));
    if (!marked.elements.isEmpty()) {
      byRecordedArray.put(recorded, marked);
    }
  }

  private Standing differing(String field, @Nullable Value recorded, @Nullable Value replayed) {
    Standing standing = ruling.standing(field);
    if (!complete && standing == Standing.TOLERATED) {
      mark(toleratedRecordedBytes, recorded);
      mark(toleratedReplayedBytes, replayed);
    }
    return standing;
  }

  private static void mark(BitSet bytes, @Nullable Value value) {
    if (value != null) {
      bytes.set(value.offset(), value.offset() + value.length());
    }
  }

  private static boolean sameLeaf(@Nullable Value one, @Nullable Value other) {
    return switch (one) {
      case null -> other == null;
      case Value.Null _ -> other instanceof Value.Null;
      case Value.Scalar scalar ->
          other instanceof Value.Scalar second && Scalars.same(scalar, second);
      case Value.Text text ->
          other instanceof Value.Text second && text.utf8().mismatch(second.utf8()) < 0;
      default -> false;
    };
  }
}
