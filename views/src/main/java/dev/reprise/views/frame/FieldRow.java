package dev.reprise.views.frame;

import dev.reprise.engine.measure.Elements;
import dev.reprise.engine.metric.Scalars;
import dev.reprise.engine.pair.Side;
import dev.reprise.mcap.value.Bits;
import dev.reprise.mcap.value.Value;
import dev.reprise.mcap.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One field of both frames. Its children are made when first asked for, and a long array is split
 * into ranges, so no array row has more than a hundred.
 */
public final class FieldRow {
  private static final int MAX_ELEMENT_ROWS = 100;
  private static final MathContext DELTA_DIGITS = new MathContext(6);

  /** Some elements of an array. */
  private record Slice(int from, int to) {}

  private final String name;
  private final String path;
  private final @Nullable Value recorded;
  private final @Nullable Value replayed;
  private final @Nullable Slice slice;
  private final boolean paired;
  private final boolean differs;
  private @Nullable List<FieldRow> children;

  private FieldRow(
      String name,
      String path,
      @Nullable Value recorded,
      @Nullable Value replayed,
      @Nullable Slice slice,
      boolean paired) {
    this.name = name;
    this.path = path;
    this.recorded = recorded;
    this.replayed = replayed;
    this.slice = slice;
    this.paired = paired;
    differs =
        paired
            && !(slice == null
                ? SameValues.test(recorded, replayed)
                : SameValues.elements(recorded, replayed, slice.from(), slice.to()));
  }

  public static FieldRow root(Value.@Nullable Struct recorded, Value.@Nullable Struct replayed) {
    return new FieldRow("", "", recorded, replayed, null, recorded != null && replayed != null);
  }

  public String name() {
    return name;
  }

  /** For a range of elements, the array's. */
  public String path() {
    return path;
  }

  public boolean differs() {
    return differs;
  }

  public boolean isRange() {
    return slice != null;
  }

  public boolean isMessage() {
    return recorded instanceof Value.Struct || replayed instanceof Value.Struct;
  }

  public boolean isLeaf() {
    return !isMessage() && elementCount() == 0;
  }

  public String text(Side side) {
    Value value = side == Side.BASELINE ? recorded : replayed;
    if (slice != null || value instanceof Value.Struct) {
      return "";
    }
    if (value == null) {
      return paired ? "(absent)" : "";
    }
    return Values.show(value);
  }

  /** Replayed less recorded, where both are numbers and they differ. */
  public String delta() {
    if (!differs
        || !(recorded instanceof Value.Scalar one)
        || !(replayed instanceof Value.Scalar other)) {
      return "";
    }
    double distance = Scalars.distance(one, other);
    if (!Double.isFinite(distance) || distance == 0) {
      return "";
    }
    BigDecimal delta = exact(other).subtract(exact(one));
    boolean whole = !one.primitive().isFloat() && !other.primitive().isFloat();
    BigDecimal shown = whole ? delta : delta.round(DELTA_DIGITS).stripTrailingZeros();
    return (delta.signum() > 0 ? "+" : "")
        + (whole || (distance >= 1e-6 && distance < 1e9)
            ? shown.toPlainString()
            : shown.toString().replace('E', 'e'));
  }

  public List<FieldRow> children() {
    if (children == null) {
      children = isMessage() ? members() : elements();
    }
    return children;
  }

  /** The rows from a child of this one down to the field, or none if there is no such field. */
  public List<FieldRow> trailTo(String target) {
    for (FieldRow child : children()) {
      if (child.slice == null && child.path.equals(target)) {
        return List.of(child);
      }
      List<FieldRow> rest = child.mayHold(target) ? child.trailTo(target) : List.of();
      if (!rest.isEmpty()) {
        return Stream.concat(Stream.of(child), rest.stream()).toList();
      }
    }
    return List.of();
  }

  private boolean mayHold(String target) {
    if (slice == null) {
      return target.startsWith(path + ".") || target.startsWith(path + "[");
    }
    Matcher index = Pattern.compile(Pattern.quote(path) + "\\[(\\d{1,9})]").matcher(target);
    return index.lookingAt()
        && Integer.parseInt(index.group(1)) >= slice.from()
        && Integer.parseInt(index.group(1)) < slice.to();
  }

  private List<FieldRow> members() {
    return Stream.of(recorded, replayed)
        .flatMap(
            value ->
                value instanceof Value.Struct struct ? struct.names().stream() : Stream.empty())
        .distinct()
        .map(
            member ->
                new FieldRow(
                    member,
                    path.isEmpty() ? member : path + "." + member,
                    member(recorded, member),
                    member(replayed, member),
                    null,
                    paired))
        .toList();
  }

  private List<FieldRow> elements() {
    Slice all = slice == null ? new Slice(0, elementCount()) : slice;
    long stride = 1;
    while (stride * MAX_ELEMENT_ROWS < all.to() - all.from()) {
      stride *= MAX_ELEMENT_ROWS;
    }
    List<FieldRow> rows = new ArrayList<>();
    for (long start = all.from(); start < all.to(); start += stride) {
      int from = (int) start;
      int to = (int) Math.min(all.to(), start + stride);
      rows.add(
          stride == 1
              ? new FieldRow(
                  "[" + from + "]",
                  path + "[" + from + "]",
                  element(recorded, from),
                  element(replayed, from),
                  null,
                  paired)
              : new FieldRow(
                  "[" + from + " … " + (to - 1) + "]",
                  path,
                  recorded,
                  replayed,
                  new Slice(from, to),
                  paired));
    }
    return rows;
  }

  private int elementCount() {
    return Math.max(SameValues.size(recorded), SameValues.size(replayed));
  }

  private static @Nullable Value member(@Nullable Value parent, String name) {
    return parent instanceof Value.Struct struct ? struct.get(name) : null;
  }

  private static @Nullable Value element(@Nullable Value array, int index) {
    return array != null && index < SameValues.size(array) ? Elements.get(array, index) : null;
  }

  private static BigDecimal exact(Value.Scalar number) {
    return number.primitive().isFloat()
        ? new BigDecimal(number.asDouble())
        : new BigDecimal(Bits.toInteger(number.primitive(), number.bits()));
  }
}
