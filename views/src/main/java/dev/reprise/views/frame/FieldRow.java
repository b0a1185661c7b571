package dev.reprise.views.frame;

import dev.reprise.engine.compare.measure.Elements;
import dev.reprise.engine.compare.metric.Scalars;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

  /** A row's name, its path, and that path without indexes. */
  private record Place(String name, String path, String field) {}

  private final String name;
  private final String path;
  private final String field;
  private final @Nullable Value baseline;
  private final @Nullable Value candidate;
  private final @Nullable Slice slice;
  private final @Nullable Differences differences;
  private final Standing standing;
  private @Nullable List<FieldRow> children;

  private FieldRow(
      Place place,
      @Nullable Value baseline,
      @Nullable Value candidate,
      @Nullable Slice slice,
      @Nullable Differences differences,
      Standing standing) {
    name = place.name();
    path = place.path();
    field = place.field();
    this.baseline = baseline;
    this.candidate = candidate;
    this.slice = slice;
    this.differences = differences;
    this.standing = standing;
  }

  /** Compares both messages, so not for the UI thread. No other method does. */
  public static FieldRow root(Value.@Nullable Struct baseline, Value.@Nullable Struct candidate) {
    return root(baseline, candidate, FieldRuleOutcome.NONE);
  }

  static FieldRow root(
      Value.@Nullable Struct baseline, Value.@Nullable Struct candidate, FieldRuleOutcome ruling) {
    Differences differences =
        baseline == null || candidate == null ? null : new Differences(baseline, candidate, ruling);
    return new FieldRow(
        new Place("", "", ""),
        baseline,
        candidate,
        null,
        differences,
        differences == null ? Standing.SAME : differences.of("", baseline, candidate));
  }

  public String name() {
    return name;
  }

  /** For a range of elements, the array's. */
  public String path() {
    return path;
  }

  /** The path without indexes, as a tolerance file names it. */
  public String field() {
    return field;
  }

  public boolean differs() {
    return standing != Standing.SAME;
  }

  /** The gravest of all that the row holds. */
  public Standing standing() {
    return standing;
  }

  /** The rule that applies to a differing row, or empty. */
  public String reason() {
    return differences == null || !differs() ? "" : differences.reason(field);
  }

  public boolean isNumber() {
    return baseline instanceof Value.Scalar || candidate instanceof Value.Scalar;
  }

  boolean toleratesByte(Side side, int frameOffset) {
    return differences != null && differences.toleratesByte(side, frameOffset);
  }

  /** Like {@link #text}, but a string is neither quoted nor shortened. */
  public String wholeText(Side side) {
    return (side == Side.BASELINE ? baseline : candidate) instanceof Value.Text text
        ? text.text()
        : text(side);
  }

  public boolean isRange() {
    return slice != null;
  }

  public boolean isMessage() {
    return baseline instanceof Value.Struct || candidate instanceof Value.Struct;
  }

  public boolean isLeaf() {
    return !isMessage() && elementCount() == 0;
  }

  public String text(Side side) {
    Value value = side == Side.BASELINE ? baseline : candidate;
    if (slice != null || value instanceof Value.Struct) {
      return "";
    }
    if (value == null) {
      return differences == null ? "" : "(absent)";
    }
    return Values.show(value);
  }

  /** Replayed less recorded, where both are numbers and they differ. */
  public String delta() {
    if (!differs()
        || !(baseline instanceof Value.Scalar one)
        || !(candidate instanceof Value.Scalar other)) {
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
    Map<String, Value> one = Differences.byName(baseline);
    Map<String, Value> other = Differences.byName(candidate);
    return Stream.concat(one.keySet().stream(), other.keySet().stream())
        .distinct()
        .map(
            member ->
                child(
                    new Place(
                        member, Differences.child(path, member), Differences.child(field, member)),
                    one.get(member),
                    other.get(member)))
        .toList();
  }

  /** Inside a value that only one frame has, every row stands as that value does. */
  private FieldRow child(Place place, @Nullable Value one, @Nullable Value other) {
    return new FieldRow(
        place,
        one,
        other,
        null,
        differences,
        differences == null || baseline == null || candidate == null
            ? standing
            : differences.of(place.field(), one, other));
  }

  private FieldRow range(int from, int to) {
    return new FieldRow(
        new Place("[" + from + " … " + (to - 1) + "]", path, field),
        baseline,
        candidate,
        new Slice(from, to),
        differences,
        differences != null
                && baseline != null
                && candidate != null
                && Elements.isArray(baseline)
                && Elements.isArray(candidate)
            ? differences.ofElements(baseline, from, to)
            : standing);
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
              ? child(
                  new Place("[" + from + "]", path + "[" + from + "]", field),
                  element(baseline, from),
                  element(candidate, from))
              : range(from, to));
    }
    return rows;
  }

  private int elementCount() {
    return Math.max(Differences.size(baseline), Differences.size(candidate));
  }

  private static @Nullable Value element(@Nullable Value array, int index) {
    return array != null && index < Differences.size(array) ? Elements.get(array, index) : null;
  }

  private static BigDecimal exact(Value.Scalar number) {
    return number.primitive().isFloat()
        ? new BigDecimal(number.asDouble())
        : new BigDecimal(Bits.toInteger(number.primitive(), number.bits()));
  }
}
