package dev.reprise.engine.compare.measure;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reprise.engine.compare.match.RosPort;
import dev.reprise.engine.compare.metric.Scalars;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Walks two decoded messages side by side, matching fields by name.
 *
 * @param numbers null where no metric is wanted
 */
record ValueDiff(DifferenceSink differences, @Nullable NumberCollector numbers) {

  void structs(FieldPaths field, Value.Struct baseline, Value.Struct candidate) {
    if (field.isAcrossRosVersions() && RosPort.areTimes(baseline.names(), candidate.names())) {
      members(
          field,
          baseline,
          new Value.Struct(
              baseline.names(), candidate.values(), candidate.offset(), candidate.length()));
    } else if (field.isAcrossRosVersions()
        && RosPort.areHeaders(baseline.names(), candidate.names())) {
      members(field, RosPort.withoutCounter(baseline), RosPort.withoutCounter(candidate));
    } else {
      members(field, baseline, candidate);
    }
  }

  private void members(FieldPaths field, Value.Struct baseline, Value.Struct candidate) {
    Map<String, ElementPairs> matched =
        MatchedArrays.of(field.matchedMembers(), baseline, candidate);
    long differingBefore = numbers == null ? 0 : numbers.differencesSeen();
    boolean sameNames = baseline.names().equals(candidate.names());
    Map<String, Integer> unmatched = sameNames ? Map.of() : indexesByName(candidate);
    for (int i = 0; i < baseline.names().size(); i++) {
      String name = baseline.names().get(i);
      int partner = sameNames ? i : requireNonNullElse(unmatched.remove(name), -1);
      ElementPairs pairs = matched.get(name);
      if (pairs != null
          && partner >= 0
          && Elements.isArray(baseline.values().get(i))
          && Elements.isArray(candidate.values().get(partner))) {
        matched(
            field.child(name),
            name,
            baseline.values().get(i),
            candidate.values().get(partner),
            pairs);
      } else if (partner < 0
          || !name.equals(Meaning.DATA)
          || !unpack(field.child(name), baseline, candidate)) {
        visit(
            field.child(name),
            name,
            baseline.values().get(i),
            partner < 0 ? null : candidate.values().get(partner));
      }
    }
    unmatched.forEach(
        (name, index) -> visit(field.child(name), name, null, candidate.values().get(index)));
    differences.compared(field, baseline, candidate);
    if (numbers != null) {
      numbers.measure(field, baseline, candidate, numbers.differencesSeen() > differingBefore);
    }
  }

  /** False unless the two messages are clouds or images, whose data is now compared. */
  private boolean unpack(FieldPaths data, Value.Struct baseline, Value.Struct candidate) {
    if (baseline.names().size() == 1) {
      return false;
    }
    differences.enter(Meaning.DATA);
    boolean compared = new PackedDiff(data, differences, numbers).compare(baseline, candidate);
    differences.leave();
    return compared;
  }

  /** One member or element, which at least one side has. */
  void visit(
      FieldPaths field, Object nameOrIndex, @Nullable Value baseline, @Nullable Value candidate) {
    differences.enter(nameOrIndex);
    pair(field, baseline, candidate);
    differences.leave();
  }

  void pair(FieldPaths field, @Nullable Value baseline, @Nullable Value candidate) {
    Value some = requireNonNull(baseline == null ? candidate : baseline);
    if (baseline != null && candidate != null) {
      values(field, baseline, candidate);
      if (numbers != null && Elements.isArray(baseline)) {
        numbers.endArray(field);
      }
    } else if (Elements.isArray(some) && Elements.size(some) > 0) {
      // Protobuf cannot tell an empty array from an absent one, and a length says more.
      Value none = new Value.Sequence(List.of(), 0, 0);
      arrays(field, baseline == null ? none : some, baseline == null ? some : none);
    } else {
      note(
          field,
          FieldDifference.Kind.PRESENCE,
          some instanceof Value.Scalar,
          baseline,
          candidate,
          Double.NaN);
      gather(field, baseline, candidate);
    }
  }

  private void values(FieldPaths field, Value baseline, Value candidate) {
    switch (baseline) {
      case Value.Scalar one
          when candidate instanceof Value.Scalar other
              && Scalars.isFlag(one) == Scalars.isFlag(other) -> {
        if (!Scalars.same(one, other)) {
          note(field, FieldDifference.Kind.VALUE, true, one, other, Scalars.distance(one, other));
        } else if (!Objects.equals(one.label(), other.label())) {
          labels(field, one, other);
        }
        gather(field, one, other);
        if (numbers != null) {
          numbers.measure(field, one, other, !Scalars.same(one, other));
        }
      }
      case Value.Struct one when candidate instanceof Value.Struct other ->
          structs(field, one, other);
      case Value.Text one
          when candidate instanceof Value.Text other && one.utf8().mismatch(other.utf8()) < 0 -> {}
      case Value.Null _ when candidate instanceof Value.Null -> {}
      case Value.Packed one
          when candidate instanceof Value.Packed other
              && one.primitive() == other.primitive()
              && one.order().equals(other.order()) ->
          packed(field, one, other);
      default -> {
        if (Elements.isArray(baseline) && Elements.isArray(candidate)) {
          arrays(field, baseline, candidate);
        } else {
          note(field, FieldDifference.Kind.VALUE, false, baseline, candidate, Double.NaN);
          gather(field, baseline, candidate);
        }
      }
    }
  }

  /**
   * Compares what two equal numbers may still differ in: their written digits, or their enum names.
   */
  private void labels(FieldPaths field, Value.Scalar baseline, Value.Scalar candidate) {
    if (baseline.hasExtraDigits() || candidate.hasExtraDigits()) {
      double mostError = Math.ulp(baseline.asDouble());
      note(field, FieldDifference.Kind.VALUE, true, baseline, candidate, mostError);
      if (numbers != null) {
        numbers.roundedAway(field, mostError, baseline.asDouble());
      }
    } else if (baseline.label() != null && candidate.label() != null) {
      note(field, FieldDifference.Kind.VALUE, false, baseline, candidate, Double.NaN);
    }
  }

  private void arrays(FieldPaths field, Value baseline, Value candidate) {
    int common = lengths(field, baseline, candidate);

    for (int i = 0; i < common; i++) {
      visit(field, i, Elements.get(baseline, i), Elements.get(candidate, i));
    }
    for (int i = common;
        numbers != null && i < Math.max(Elements.size(baseline), Elements.size(candidate));
        i++) {
      gather(
          field,
          i < Elements.size(baseline) ? Elements.get(baseline, i) : null,
          i < Elements.size(candidate) ? Elements.get(candidate, i) : null);
    }
  }

  private void matched(
      FieldPaths field, String name, Value baseline, Value candidate, ElementPairs pairs) {
    differences.enter(name);
    differences.keyed(baseline, candidate, pairs);
    if (pairs.isInOrder()) {
      pair(field, baseline, candidate);
    } else {
      differences.reordered(field);
      noteLengths(field, baseline, candidate);
      for (int i = 0; i < pairs.size(); i++) {
        differences.enter(pairs, i);
        pair(field, pairs.baseline(i), pairs.candidate(i));
        differences.leave();
      }
    }
    differences.leave();
  }

  /** Images and scans are long, so no object is made for an element. */
  private void packed(FieldPaths field, Value.Packed baseline, Value.Packed candidate) {
    int common = lengths(field, baseline, candidate);
    gather(field, baseline, candidate);
    Primitive primitive = baseline.primitive();
    long commonBytes = (long) common * primitive.sizeBytes();
    long mismatch =
        MemorySegment.mismatch(
            baseline.elements(), 0, commonBytes, candidate.elements(), 0, commonBytes);
    if (mismatch < 0) {
      return;
    }
    int first = (int) (mismatch / primitive.sizeBytes());
    double worst = 0;
    for (int i = first; i < common; i++) {
      long one = baseline.bitsAt(i);
      long other = candidate.bitsAt(i);
      if (one != other) {
        worst = Math.max(worst, Scalars.distance(primitive, one, primitive, other));
      }
    }
    differences.packed(field, baseline, candidate, first);
    differences.enter(first);
    note(field, FieldDifference.Kind.VALUE, true, baseline.get(first), candidate.get(first), worst);
    differences.leave();
  }

  /** Notes unequal lengths of arrays that pair by index, and returns the shorter. */
  private int lengths(FieldPaths field, Value baseline, Value candidate) {
    if (Elements.size(baseline) != Elements.size(candidate)) {
      noteLengths(field, baseline, candidate);
      differences.surplus(field, baseline, candidate);
    }
    return Math.min(Elements.size(baseline), Elements.size(candidate));
  }

  private void noteLengths(FieldPaths field, Value baseline, Value candidate) {
    int one = Elements.size(baseline);
    int other = Elements.size(candidate);
    if (one != other) {
      note(
          field,
          FieldDifference.Kind.LENGTH,
          holdsNumbers(baseline) && holdsNumbers(candidate),
          count(one, baseline),
          count(other, candidate),
          Math.abs(one - other));
    }
  }

  private void note(
      FieldPaths field,
      FieldDifference.Kind kind,
      boolean numeric,
      @Nullable Value baseline,
      @Nullable Value candidate,
      double delta) {
    differences.add(field, kind, numeric, baseline, candidate, delta);
    if (numbers != null && numeric) {
      numbers.differs(field, kind);
    }
  }

  private void gather(FieldPaths field, @Nullable Value baseline, @Nullable Value candidate) {
    if (numbers != null && baseline != null) {
      numbers.add(field, Side.BASELINE, baseline);
    }
    if (numbers != null && candidate != null) {
      numbers.add(field, Side.CANDIDATE, candidate);
    }
  }

  private static boolean holdsNumbers(Value array) {
    return !(array instanceof Value.Sequence sequence)
        || sequence.elements().stream().allMatch(Value.Scalar.class::isInstance);
  }

  private static Map<String, Integer> indexesByName(Value.Struct struct) {
    Map<String, Integer> indexes = new LinkedHashMap<>();
    for (int i = 0; i < struct.names().size(); i++) {
      indexes.put(struct.names().get(i), i);
    }
    return indexes;
  }

  private static Value count(int size, Value array) {
    return new Value.Scalar(Primitive.INT32, size, array.offset(), array.length());
  }
}
