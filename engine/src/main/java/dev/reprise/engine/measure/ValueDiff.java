package dev.reprise.engine.measure;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.verdict.FieldDifference;
import dev.reprise.mcap.types.Primitive;
import dev.reprise.mcap.value.Value;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Walks two decoded messages side by side, matching fields by name, and lists those that differ.
 */
final class ValueDiff {
  private static final int KEPT_TEXT_BYTES = 256;

  private record Key(FieldPaths field, FieldDifference.Kind kind) {}

  private final Map<Key, FieldDifference> found = new LinkedHashMap<>();

  /** The way to the current value: names, and indexes as Integers. */
  private final List<Object> trail = new ArrayList<>();

  List<FieldDifference> differences() {
    return found.values().stream()
        .sorted(Comparator.comparingInt(FieldDifference::recordedOffset))
        .toList();
  }

  void member(FieldPaths parent, String name, @Nullable Value recorded, @Nullable Value replayed) {
    trail.add(name);
    present(parent.child(name), recorded, replayed);
    trail.removeLast();
  }

  void structs(FieldPaths field, Value.Struct recorded, Value.Struct replayed) {
    boolean sameNames = recorded.names().equals(replayed.names());
    Map<String, Value> unmatched = sameNames ? Map.of() : byName(replayed);
    for (int i = 0; i < recorded.names().size(); i++) {
      String name = recorded.names().get(i);
      member(
          field,
          name,
          recorded.values().get(i),
          sameNames ? replayed.values().get(i) : unmatched.remove(name));
    }
    unmatched.forEach((name, value) -> member(field, name, null, value));
  }

  private void values(FieldPaths field, Value recorded, Value replayed) {
    switch (recorded) {
      case Value.Scalar one when replayed instanceof Value.Scalar other -> {
        if (!Scalars.same(one, other)) {
          note(field, FieldDifference.Kind.VALUE, one, other, Scalars.distance(one, other));
        }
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
          note(field, FieldDifference.Kind.VALUE, recorded, replayed, Double.NaN);
        }
      }
    }
  }

  private void arrays(FieldPaths field, Value recorded, Value replayed) {
    int common = lengths(field, recorded, replayed);
    String key = field.key();
    if (key == null) {
      for (int i = 0; i < common; i++) {
        element(field, i, Elements.get(recorded, i), Elements.get(replayed, i));
      }
      return;
    }
    int[] partners = KeyedElements.partners(recorded, replayed, key);
    BitSet matched = new BitSet();
    for (int i = 0; i < partners.length; i++) {
      boolean alone = partners[i] == KeyedElements.UNMATCHED;
      element(
          field, i, Elements.get(recorded, i), alone ? null : Elements.get(replayed, partners[i]));
      if (!alone) {
        matched.set(partners[i]);
      }
    }
    for (int i = matched.nextClearBit(0);
        i < Elements.size(replayed);
        i = matched.nextClearBit(i + 1)) {
      element(field, i, null, Elements.get(replayed, i));
    }
  }

  private void element(
      FieldPaths field, int index, @Nullable Value recorded, @Nullable Value replayed) {
    trail.add(index);
    present(field, recorded, replayed);
    trail.removeLast();
  }

  private void present(FieldPaths field, @Nullable Value recorded, @Nullable Value replayed) {
    if (recorded != null && replayed != null) {
      values(field, recorded, replayed);
      return;
    }
    Value only = requireNonNull(recorded == null ? replayed : recorded);
    if (Elements.isArray(only) && Elements.size(only) > 0) {
      // Protobuf cannot tell an empty array from an absent one, and a length says more.
      Value none = new Value.Sequence(List.of(), only.offset(), 0);
      arrays(field, recorded == null ? none : only, recorded == null ? only : none);
    } else {
      note(field, FieldDifference.Kind.PRESENCE, recorded, replayed, Double.NaN);
    }
  }

  /** Images and scans are long, so no object is made for an element. */
  private void packed(FieldPaths field, Value.Packed recorded, Value.Packed replayed) {
    int common = lengths(field, recorded, replayed);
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
    trail.add(first);
    note(field, FieldDifference.Kind.VALUE, recorded.get(first), replayed.get(first), worst);
    trail.removeLast();
  }

  /** Notes unequal lengths, and returns the shorter. */
  private int lengths(FieldPaths field, Value recorded, Value replayed) {
    int one = Elements.size(recorded);
    int other = Elements.size(replayed);
    if (one != other) {
      note(
          field,
          FieldDifference.Kind.LENGTH,
          count(one, recorded),
          count(other, replayed),
          Math.abs(one - other));
    }
    return Math.min(one, other);
  }

  private void note(
      FieldPaths field,
      FieldDifference.Kind kind,
      @Nullable Value recorded,
      @Nullable Value replayed,
      double delta) {
    Key key = new Key(field, kind);
    FieldDifference first = found.get(key);
    if (first == null) {
      int offset = requireNonNull(recorded == null ? replayed : recorded).offset();
      found.put(
          key,
          new FieldDifference(
              field.path(),
              path(field),
              kind,
              detached(recorded),
              detached(replayed),
              offset,
              delta));
    } else if (Double.compare(delta, first.worstDelta()) > 0) {
      found.put(
          key,
          new FieldDifference(
              first.field(),
              first.path(),
              kind,
              first.recorded(),
              first.replayed(),
              first.recordedOffset(),
              delta));
    }
  }

  private String path(FieldPaths field) {
    if (trail.stream().noneMatch(Integer.class::isInstance)) {
      return field.path();
    }
    StringBuilder path = new StringBuilder();
    for (Object part : trail) {
      path.append(part instanceof Integer ? "[" + part + "]" : (path.isEmpty() ? "" : ".") + part);
    }
    return path.toString();
  }

  private static Map<String, Value> byName(Value.Struct struct) {
    Map<String, Value> values = new LinkedHashMap<>();
    for (int i = 0; i < struct.names().size(); i++) {
      values.put(struct.names().get(i), struct.values().get(i));
    }
    return values;
  }

  private static Value count(int size, Value array) {
    return new Value.Scalar(Primitive.INT32, size, array.offset(), array.length());
  }

  /** Enough of a value to show it, without the frame's memory. */
  private static @Nullable Value detached(@Nullable Value value) {
    return switch (value) {
      case null -> null;
      case Value.Scalar _, Value.Null _ -> value;
      case Value.Text text -> {
        MemorySegment start =
            text.utf8().asSlice(0, Math.min(KEPT_TEXT_BYTES, text.utf8().byteSize()));
        yield new Value.Text(
            MemorySegment.ofArray(start.toArray(ValueLayout.JAVA_BYTE)),
            text.offset(),
            text.length());
      }
      case Value.Struct _ -> new Value.Struct(List.of(), List.of(), value.offset(), value.length());
      case Value.Packed _, Value.Sequence _ ->
          new Value.Sequence(
              Collections.nCopies(Elements.size(value), new Value.Null(value.offset(), 0)),
              value.offset(),
              value.length());
    };
  }
}
