package dev.reprise.views.frame;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.measure.DifferenceTree;
import dev.reprise.engine.compare.measure.ElementPairs;
import dev.reprise.engine.compare.measure.Elements;
import dev.reprise.engine.compare.measure.MatchedArrays;
import dev.reprise.engine.compare.metric.Scalars;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FieldMark;
import dev.reprise.engine.meaning.CloudPoints;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One field of both frames. Its children are made when first asked for, and a long array is split
 * into ranges, so no array row has more than a hundred.
 */
public final class FieldRow {
  private static final int MAX_ELEMENT_ROWS = 100;
  private static final MathContext DELTA_DIGITS = new MathContext(4);

  /** Some of an array's pairs of elements. */
  private record Slice(ElementPairs pairs, int from, int to) {}

  /** A row's name, its path, and that path without indexes. */
  private record Place(String name, String path, String field) {}

  /** What all rows of a pair of frames share. */
  private record Source(ArrayKeys keys, JudgedFields judged, boolean paired) {}

  private final Place place;
  private final @Nullable Value baseline;
  private final @Nullable Value candidate;
  private final @Nullable Slice slice;
  private final Source source;
  private final DifferenceTree.Node differences;
  private final FieldMark mark;
  private @Nullable List<FieldRow> children;

  /** For an array that does not pair by index. The row of its message sets it. */
  private @Nullable ElementPairs matched;

  private FieldRow(
      Place place,
      @Nullable Value baseline,
      @Nullable Value candidate,
      @Nullable Slice slice,
      Source source,
      DifferenceTree.Node differences,
      FieldMark mark) {
    this.place = place;
    this.baseline = baseline;
    this.candidate = candidate;
    this.slice = slice;
    this.source = source;
    this.differences = differences;
    this.mark = mark;
  }

  /**
   * @param tree null unless both messages are given
   */
  static FieldRow root(
      Value.@Nullable Struct baseline,
      Value.@Nullable Struct candidate,
      ArrayKeys keys,
      JudgedFields judged,
      @Nullable DifferenceTree tree) {
    DifferenceTree.Node root = tree == null ? DifferenceTree.Node.SAME : tree.root();
    return new FieldRow(
        new Place("", "", ""),
        baseline,
        candidate,
        null,
        new Source(keys, judged, tree != null),
        root,
        root.mark());
  }

  public String name() {
    return place.name();
  }

  /** For a range of elements, the array's. */
  public String path() {
    return place.path();
  }

  /** The path without indexes, as a tolerance file names it. */
  public String field() {
    return place.field();
  }

  public boolean differs() {
    return mark != FieldMark.SAME;
  }

  /** The worst of all that the row holds. */
  public FieldMark mark() {
    return mark;
  }

  /** The rule that applies to a differing row, or empty. */
  public String reason() {
    return differs() ? source.judged().reason(field()) : "";
  }

  public boolean isNumber() {
    return baseline instanceof Value.Scalar || candidate instanceof Value.Scalar;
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
    return !isMessage() && !hasElements(baseline) && !hasElements(candidate);
  }

  public String text(Side side) {
    Value value = side == Side.BASELINE ? baseline : candidate;
    if (slice != null || value instanceof Value.Struct) {
      return "";
    }
    if (value == null) {
      return source.paired() ? "(absent)" : "";
    }
    return Values.show(value);
  }

  /** Like {@link #text}, but a decimal has only the digits that tell it from its partner. */
  public String shortText(Side side) {
    if (!((side == Side.BASELINE ? baseline : candidate) instanceof Value.Scalar number)
        || !number.primitive().isFloat()
        || !Double.isFinite(number.asDouble())) {
      return text(side);
    }
    return distance() > 0
        ? Decimals.apartFrom(
            text(side), text(side == Side.BASELINE ? Side.CANDIDATE : Side.BASELINE))
        : Decimals.rounded(number.asDouble());
  }

  /** How far apart two numbers are; 0 for all else. */
  double distance() {
    double distance =
        baseline instanceof Value.Scalar one && candidate instanceof Value.Scalar other
            ? Scalars.distance(one, other)
            : 0;
    return Double.isNaN(distance) ? 0 : distance;
  }

  /** Candidate minus baseline, where both are numbers and they differ. */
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
      if (child.slice == null && child.path().equals(target)) {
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
    if (slice == null || !target.startsWith(path())) {
      return target.startsWith(path() + ".") || target.startsWith(path() + "[");
    }
    int pair = slice.pairs().named(target.substring(path().length()));
    return pair >= slice.from() && pair < slice.to();
  }

  private List<FieldRow> members() {
    Map<String, Value> one = byName(baseline);
    Map<String, Value> other = byName(candidate);
    Optional<CloudPoints> ours = CloudPoints.of(baseline);
    Optional<CloudPoints> theirs = CloudPoints.of(candidate);
    if ((baseline == null || ours.isPresent()) && (candidate == null || theirs.isPresent())) {
      ours.ifPresent(cloud -> one.put(Meaning.DATA, cloud.asArray()));
      theirs.ifPresent(cloud -> other.put(Meaning.DATA, cloud.asArray()));
    }
    boolean compared = baseline instanceof Value.Struct && candidate instanceof Value.Struct;
    List<FieldRow> rows =
        Stream.concat(one.keySet().stream(), other.keySet().stream())
            .distinct()
            .map(
                name ->
                    child(
                        new Place(name, join(path(), name), join(field(), name)),
                        one.get(name),
                        other.get(name),
                        compared ? differences.member(name) : null))
            .toList();
    Map<String, ElementPairs> pairs =
        MatchedArrays.of(source.keys().inMessage(field()), baseline, candidate);
    rows.forEach(row -> row.matched = pairs.get(row.name()));
    return rows;
  }

  private List<FieldRow> elements() {
    ElementPairs pairs =
        slice == null
            ? requireNonNullElse(matched, new ElementPairs(baseline, candidate))
            : slice.pairs();
    Slice all = slice == null ? new Slice(pairs, 0, pairs.size()) : slice;
    boolean compared = isArray(baseline) && isArray(candidate);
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
                  new Place(pairs.name(from), path() + pairs.name(from), field()),
                  pairs.baseline(from),
                  pairs.candidate(from),
                  compared ? differences.element(from) : null)
              : new FieldRow(
                  new Place("[" + from + " … " + (to - 1) + "]", path(), field()),
                  baseline,
                  candidate,
                  new Slice(pairs, from, to),
                  source,
                  differences,
                  compared ? differences.mark(from, to) : mark));
    }
    return rows;
  }

  /**
   * @param node null inside a value that has no partner of its kind, where all rows share its
   *     outcome
   */
  private FieldRow child(
      Place at, @Nullable Value one, @Nullable Value other, DifferenceTree.@Nullable Node node) {
    return node == null
        ? new FieldRow(at, one, other, null, source, DifferenceTree.Node.SAME, mark)
        : new FieldRow(at, one, other, null, source, node, node.mark());
  }

  private static String join(String parent, String name) {
    return parent.isEmpty() ? name : parent + "." + name;
  }

  private static Map<String, Value> byName(@Nullable Value value) {
    Map<String, Value> members = new LinkedHashMap<>();
    if (value instanceof Value.Struct struct) {
      for (int i = 0; i < struct.names().size(); i++) {
        members.put(struct.names().get(i), struct.values().get(i));
      }
    }
    return members;
  }

  private static boolean isArray(@Nullable Value value) {
    return value != null && Elements.isArray(value);
  }

  private static boolean hasElements(@Nullable Value value) {
    return value != null && Elements.isArray(value) && Elements.size(value) > 0;
  }

  private static BigDecimal exact(Value.Scalar number) {
    return number.primitive().isFloat()
        ? new BigDecimal(number.asDouble())
        : new BigDecimal(Bits.toInteger(number.primitive(), number.bits()));
  }
}
