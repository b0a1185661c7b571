package dev.reprise.engine.compare.measure;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reprise.engine.compare.metric.Scalars;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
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
record ValueDiff(DifferenceList differences, @Nullable Gathering numbers) {

  void structs(FieldPaths field, Value.Struct recorded, Value.Struct replayed) {
    boolean sameNames = recorded.names().equals(replayed.names());
    Map<String, Integer> unmatched = sameNames ? Map.of() : indexesByName(replayed);
    for (int i = 0; i < recorded.names().size(); i++) {
      String name = recorded.names().get(i);
      int partner = sameNames ? i : requireNonNullElse(unmatched.remove(name), -1);
      visit(
          field.child(name),
          name,
          recorded.values().get(i),
          partner < 0 ? null : replayed.values().get(partner));
    }
    unmatched.forEach(
        (name, index) -> visit(field.child(name), name, null, replayed.values().get(index)));
  }

  /** One member or element, which at least one side has. */
  void visit(
      FieldPaths field, Object nameOrIndex, @Nullable Value recorded, @Nullable Value replayed) {
    differences.enter(nameOrIndex);
    Value some = requireNonNull(recorded == null ? replayed : recorded);
    if (recorded != null && replayed != null) {
      values(field, recorded, replayed);
      if (numbers != null && Elements.isArray(recorded)) {
        numbers.endArray(field);
      }
    } else if (Elements.isArray(some) && Elements.size(some) > 0) {
      // Protobuf cannot tell an empty array from an absent one, and a length says more.
      Value none = new Value.Sequence(List.of(), 0, 0);
      arrays(field, recorded == null ? none : some, recorded == null ? some : none);
    } else {
      note(
          field,
          FieldDifference.Kind.PRESENCE,
          some instanceof Value.Scalar,
          recorded,
          replayed,
          Double.NaN);
      gather(field, recorded, replayed);
    }
    differences.leave();
  }

  private void values(FieldPaths field, Value recorded, Value replayed) {
    switch (recorded) {
      case Value.Scalar one
          when replayed instanceof Value.Scalar other
              && Scalars.isFlag(one) == Scalars.isFlag(other) -> {
        if (!Scalars.same(one, other)) {
          note(field, FieldDifference.Kind.VALUE, true, one, other, Scalars.distance(one, other));
        } else if (!Objects.equals(one.label(), other.label())) {
          labels(field, one, other);
        }
        gather(field, one, other);
      }
      case Value.Struct one when replayed instanceof Value.Struct other ->
          structs(field, one, other);
      case Value.Text one
          when replayed instanceof Value.Text other && one.utf8().mismatch(other.utf8()) < 0 -> {}
      case Value.Null _ when replayed instanceof Value.Null -> {}
      case Value.Packed one
          when replayed instanceof Value.Packed other
              && one.primitive() == other.primitive()
              && one.order().equals(other.order()) ->
          packed(field, one, other);
      default -> {
        if (Elements.isArray(recorded) && Elements.isArray(replayed)) {
          arrays(field, recorded, replayed);
        } else {
          note(field, FieldDifference.Kind.VALUE, false, recorded, replayed, Double.NaN);
          gather(field, recorded, replayed);
        }
      }
    }
  }

  /** Two equal numbers may have been written with other digits, or have other names. */
  private void labels(FieldPaths field, Value.Scalar recorded, Value.Scalar replayed) {
    if (recorded.hasExtraDigits() || replayed.hasExtraDigits()) {
      double mostError = Math.ulp(recorded.asDouble());
      note(field, FieldDifference.Kind.VALUE, true, recorded, replayed, mostError);
      if (numbers != null) {
        numbers.roundedAway(field, mostError, recorded.asDouble());
      }
    } else if (recorded.label() != null && replayed.label() != null) {
      note(field, FieldDifference.Kind.VALUE, false, recorded, replayed, Double.NaN);
    }
  }

  private void arrays(FieldPaths field, Value recorded, Value replayed) {
    int common = lengths(field, recorded, replayed);
    String key = field.key();
    if (key != null) {
      keyed(field, recorded, replayed, KeyedElements.partners(recorded, replayed, key));
      return;
    }
    for (int i = 0; i < common; i++) {
      visit(field, i, Elements.get(recorded, i), Elements.get(replayed, i));
    }
    for (int i = common;
        numbers != null && i < Math.max(Elements.size(recorded), Elements.size(replayed));
        i++) {
      gather(
          field,
          i < Elements.size(recorded) ? Elements.get(recorded, i) : null,
          i < Elements.size(replayed) ? Elements.get(replayed, i) : null);
    }
  }

  private void keyed(FieldPaths field, Value recorded, Value replayed, int[] partners) {
    BitSet matched = new BitSet();
    for (int i = 0; i < partners.length; i++) {
      boolean alone = partners[i] == KeyedElements.UNMATCHED;
      visit(
          field, i, Elements.get(recorded, i), alone ? null : Elements.get(replayed, partners[i]));
      if (!alone) {
        matched.set(partners[i]);
      }
    }
    for (int i = matched.nextClearBit(0);
        i < Elements.size(replayed);
        i = matched.nextClearBit(i + 1)) {
      visit(field, i, null, Elements.get(replayed, i));
    }
  }

  /** Images and scans are long, so no object is made for an element. */
  private void packed(FieldPaths field, Value.Packed recorded, Value.Packed replayed) {
    int common = lengths(field, recorded, replayed);
    gather(field, recorded, replayed);
    Primitive primitive = recorded.primitive();
    long commonBytes = (long) common * primitive.sizeBytes();
    long mismatch =
        MemorySegment.mismatch(
            recorded.elements(), 0, commonBytes, replayed.elements(), 0, commonBytes);
    if (mismatch < 0) {
      return;
    }
    int first = (int) (mismatch / primitive.sizeBytes());
    double worst = 0;
    for (int i = first; i < common; i++) {
      long one = recorded.bitsAt(i);
      long other = replayed.bitsAt(i);
      if (one != other) {
        worst = Math.max(worst, Scalars.distance(primitive, one, primitive, other));
      }
    }
    differences.enter(first);
    note(field, FieldDifference.Kind.VALUE, true, recorded.get(first), replayed.get(first), worst);
    differences.leave();
  }

  /** Notes unequal lengths, and returns the shorter. */
  private int lengths(FieldPaths field, Value recorded, Value replayed) {
    int one = Elements.size(recorded);
    int other = Elements.size(replayed);
    if (one != other) {
      note(
          field,
          FieldDifference.Kind.LENGTH,
          holdsNumbers(recorded) && holdsNumbers(replayed),
          count(one, recorded),
          count(other, replayed),
          Math.abs(one - other));
    }
    return Math.min(one, other);
  }

  private void note(
      FieldPaths field,
      FieldDifference.Kind kind,
      boolean numeric,
      @Nullable Value recorded,
      @Nullable Value replayed,
      double delta) {
    differences.add(field, kind, numeric, recorded, replayed, delta);
    if (numbers != null && numeric) {
      numbers.differs(field, kind);
    }
  }

  private void gather(FieldPaths field, @Nullable Value recorded, @Nullable Value replayed) {
    if (numbers != null && recorded != null) {
      numbers.add(field, Side.BASELINE, recorded);
    }
    if (numbers != null && replayed != null) {
      numbers.add(field, Side.CANDIDATE, replayed);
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
