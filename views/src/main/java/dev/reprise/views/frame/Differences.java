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

  private final FieldRuleOutcome ruling;
  private final IdentityHashMap<Value, Marked> byBaselineArray = new IdentityHashMap<>();
  private final BitSet toleratedBaselineBytes = new BitSet();
  private final BitSet toleratedCandidateBytes = new BitSet();
  private boolean complete;

  Differences(Value.Struct baseline, Value.Struct candidate, FieldRuleOutcome ruling) {
    this.ruling = ruling;
    members("", baseline, candidate);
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

  Standing of(String field, @Nullable Value baseline, @Nullable Value candidate) {
    if (baseline instanceof Value.Struct one && candidate instanceof Value.Struct other) {
      return members(field, one, other);
    }
    if (baseline != null
        && candidate != null
        && Elements.isArray(baseline)
        && Elements.isArray(candidate)) {
      if (!complete) {
        compareArrays(field, baseline, candidate);
      }
      Marked marked = byBaselineArray.get(baseline);
      return marked == null ? Standing.SAME : Collections.max(marked.elements.keySet());
    }
    return sameLeaf(baseline, candidate) ? Standing.SAME : differing(field, baseline, candidate);
  }

  /** Of the elements {@code [from, to)} of an array that both frames have. */
  Standing ofElements(Value baselineArray, int from, int to) {
    Marked marked = byBaselineArray.get(baselineArray);
    return marked == null ? Standing.SAME : marked.within(from, to);
  }

  String reason(String field) {
    return ruling.reason(field);
  }

  boolean toleratesByte(Side side, int frameOffset) {
    return (side == Side.BASELINE ? toleratedBaselineBytes : toleratedCandidateBytes)
        .get(frameOffset);
  }

  private Standing members(String field, Value.Struct baseline, Value.Struct candidate) {
    boolean sameNames = baseline.names().equals(candidate.names());
    Map<String, Value> unmatched = sameNames ? Map.of() : byName(candidate);
    Standing gravest = Standing.SAME;
    for (int i = 0; i < baseline.names().size(); i++) {
      String name = baseline.names().get(i);
      Value one = baseline.values().get(i);
      Value other = sameNames ? candidate.values().get(i) : unmatched.remove(name);
      if (!sameLeaf(one, other)) {
        gravest = gravest.graver(of(child(field, name), one, other));
      }
    }
    for (Map.Entry<String, Value> added : unmatched.entrySet()) {
      gravest = gravest.graver(differing(child(field, added.getKey()), null, added.getValue()));
    }
    return gravest;
  }

  private void compareArrays(String field, Value baseline, Value candidate) {
    Marked marked = new Marked();
    int common = Math.min(size(baseline), size(candidate));
    if (baseline instanceof Value.Packed one
        && candidate instanceof Value.Packed other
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
        marked.set(of(field, Elements.get(baseline, i), Elements.get(candidate, i)), i, i + 1);
      }
    }
    marked.set(ruling.standing(field), common, Math.max(size(baseline), size(candidate)));
    if (!marked.elements.isEmpty()) {
      byBaselineArray.put(baseline, marked);
    }
  }

  private Standing differing(String field, @Nullable Value baseline, @Nullable Value candidate) {
    Standing standing = ruling.standing(field);
    if (!complete && standing == Standing.TOLERATED) {
      mark(toleratedBaselineBytes, baseline);
      mark(toleratedCandidateBytes, candidate);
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
