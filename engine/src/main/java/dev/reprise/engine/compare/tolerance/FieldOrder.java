package dev.reprise.engine.compare.tolerance;

import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.mcap.schema.FieldType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Cerulion's order of fields: those of fixed size first, then as the type declares them. */
final class FieldOrder implements Comparator<String> {
  private final TopicType type;
  private final Map<String, int[]> places = new HashMap<>();

  FieldOrder(TopicType type) {
    this.type = type.with(null);
  }

  @Override
  public int compare(String one, String other) {
    return Arrays.compare(
        places.computeIfAbsent(one, this::placeOf), places.computeIfAbsent(other, this::placeOf));
  }

  private int[] placeOf(String field) {
    List<String> inwards = FieldNames.outwards(field).toList().reversed();
    IntStream.Builder place = IntStream.builder();
    place.add(
        inwards.isEmpty()
                || type.find(inwards.getFirst())
                    .filter(top -> isFixedSize(top.type(), 0))
                    .isPresent()
            ? 0
            : 1);
    for (String path : inwards) {
      String parent = FieldNames.parent(path);
      Optional<FieldTree> holder =
          parent.isEmpty() ? type.trees().stream().findFirst() : type.find(parent);
      place.add(
          holder
              .map(tree -> tree.children().stream().map(FieldTree::path).toList().indexOf(path))
              .orElse(0));
    }
    return place.build().toArray();
  }

  private static boolean isFixedSize(FieldType type, int depth) {
    return switch (type) {
      case FieldType.Scalar _ -> true;
      case FieldType.Text text -> text.fixedBytes() != FieldType.NONE;
      case FieldType.ArrayOf array ->
          array.fixedLength() != FieldType.NONE && isFixedSize(array.element(), depth);
      case FieldType.Nested nested ->
          depth < MetricSuitability.MAX_DEPTH
              && nested.type().fields().stream()
                  .allMatch(field -> isFixedSize(field.type(), depth + 1));
      case FieldType.Untyped _ -> false;
    };
  }
}
