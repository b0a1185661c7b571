package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.PlaceDifference;
import dev.reprise.engine.meaning.PackedField;
import dev.reprise.mcap.encoding.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Passes on every place where two messages differ. In bulk data, the number that differs most
 * stands for its whole field.
 */
final class PlaceLister implements DifferenceSink {
  /** A longer array of bytes is bulk data, as the data of an image or a cloud is. */
  private static final int MAX_LISTED_BYTES = 256;

  private final Consumer<PlaceDifference> sink;
  private final List<Object> trail = new ArrayList<>();

  /** An array of numbers was just listed, and its first unequal element comes once more. */
  private boolean nextIsListed;

  PlaceLister(Consumer<PlaceDifference> sink) {
    this.sink = sink;
  }

  @Override
  public void enter(Object nameOrIndex) {
    trail.add(nameOrIndex);
  }

  @Override
  public void enter(ElementPairs pairs, int pair) {
    trail.add(pairs.index(pair));
  }

  @Override
  public void leave() {
    trail.removeLast();
  }

  @Override
  public void add(
      FieldPaths field,
      FieldDifference.Kind kind,
      boolean numeric,
      @Nullable Value baseline,
      @Nullable Value candidate,
      double delta) {
    if (!nextIsListed) {
      sink.accept(
          new PlaceDifference(
              field.path(), DifferenceList.spell(trail), kind, numeric, baseline, candidate));
    }
    nextIsListed = false;
  }

  @Override
  public void packed(
      FieldPaths field, Value.Packed baseline, Value.Packed candidate, int firstUnequal) {
    int common = Math.min(baseline.size(), candidate.size());
    IntStream unequal =
        IntStream.range(firstUnequal, common)
            .filter(i -> baseline.bitsAt(i) != candidate.bitsAt(i));
    if (baseline.primitive().sizeBytes() == 1 && common > MAX_LISTED_BYTES) {
      unequal =
          IntStream.of(
              worst(unequal, i -> (double) Math.abs(baseline.bitsAt(i) - candidate.bitsAt(i))));
    }
    unequal.forEach(i -> number(field, List.of(i), baseline.get(i), candidate.get(i)));
    nextIsListed = true;
  }

  @Override
  public void unpacked(
      FieldPaths field,
      PackedField baseline,
      PackedField candidate,
      int firstUnequal,
      double worst) {
    int index =
        worst(
            IntStream.range(firstUnequal, Math.min(baseline.size(), candidate.size()))
                .filter(
                    i -> i == firstUnequal || Double.compare(baseline.at(i), candidate.at(i)) != 0),
            i -> Math.abs(baseline.at(i) - candidate.at(i)));
    number(field, baseline.placeOf(index), baseline.get(index), candidate.get(index));
  }

  private void number(FieldPaths field, List<Object> place, Value baseline, Value candidate) {
    place.forEach(this::enter);
    add(field, FieldDifference.Kind.VALUE, true, baseline, candidate, Double.NaN);
    place.forEach(_ -> leave());
  }

  /** The first of those with the greatest distance. NaN is the greatest. */
  private static int worst(IntStream indexes, IntToDoubleFunction distance) {
    return indexes
        .reduce(
            (worst, next) ->
                Double.compare(distance.applyAsDouble(next), distance.applyAsDouble(worst)) > 0
                    ? next
                    : worst)
        .orElseThrow();
  }
}
