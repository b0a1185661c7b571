package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.meaning.PackedField;
import dev.reprise.engine.meaning.PointCloud;
import dev.reprise.mcap.encoding.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Receives what {@link ValueDiff} finds, and where in the message it is. */
interface DifferenceSink {
  /** Steps into a member, by its name, or into an element, by its index as an Integer. */
  void enter(Object nameOrIndex);

  /** Steps into one of the pairs of elements that were matched by a key. */
  void enter(ElementPairs pairs, int pair);

  /** Some elements of this array do not pair by index. */
  default void reordered(FieldPaths field) {}

  void leave();

  /** The members of two messages have all been visited. */
  default void compared(FieldPaths field, Value.Struct baseline, Value.Struct candidate) {}

  /** For unequal lengths, the two values are the lengths. */
  void add(
      FieldPaths field,
      FieldDifference.Kind kind,
      boolean numeric,
      @Nullable Value baseline,
      @Nullable Value candidate,
      double delta);

  /** Two arrays of numbers differ. Only their first unequal element is passed to {@link #add}. */
  default void packed(
      FieldPaths field, Value.Packed baseline, Value.Packed candidate, int firstUnequal) {}

  /**
   * A field inside a cloud's or an image's data differs. The sink has entered the data.
   *
   * @param worst the greatest absolute difference
   */
  default void unpacked(
      FieldPaths field,
      PackedField baseline,
      PackedField candidate,
      int firstUnequal,
      double worst) {
    List<Object> place = baseline.placeOf(firstUnequal);
    place.forEach(this::enter);
    add(
        field,
        FieldDifference.Kind.VALUE,
        true,
        baseline.get(firstUnequal),
        candidate.get(firstUnequal),
        worst);
    place.forEach(_ -> leave());
  }

  /**
   * Two clouds whose bytes differ are about to be compared by point. The sink has entered the data.
   */
  default void points(FieldPaths data, PointCloud baseline, PointCloud candidate) {}

  /** The data of two clouds or images differs in a byte that holds no value, such as padding. */
  default void repacked(FieldPaths data, int frameOffset) {}

  /** Two arrays that pair by index differ in length. The surplus elements are not visited. */
  default void surplus(FieldPaths field, Value baseline, Value candidate) {}

  /** The elements of two arrays are about to be matched by a key. */
  default void keyed(Value baseline, Value candidate, ElementPairs pairs) {}
}
