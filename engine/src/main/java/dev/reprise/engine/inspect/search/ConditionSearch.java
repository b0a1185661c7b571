package dev.reprise.engine.inspect.search;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.compare.measure.Elements;
import dev.reprise.engine.compare.requirement.Condition;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Looks for numbers that meet a condition. A name stands for every number whose path ends with it.
 * Of those, the ones nearest each other in the message are tested together, so {@code objects.x > 1
 * and objects.y > 1} is about one object, and two arrays of numbers are read at the same index.
 */
final class ConditionSearch implements ValueQuery.Sought {
  /**
   * @param path the name without a last index, which {@code element} has; else that is -1
   */
  private record Name(String text, String path, int element) {
    static Name of(String text) {
      int open = text.lastIndexOf('[');
      return text.endsWith("]")
          ? new Name(
              text,
              text.substring(0, open),
              Integer.parseInt(text.substring(open + 1, text.length() - 1)))
          : new Name(text, text, -1);
    }

    boolean names(Place place) {
      return place.name() != null
          && (holdsNumbers(place.value()) || (element < 0 && place.value() instanceof Value.Scalar))
          && place.endsWith(path, path.length());
    }

    private static boolean holdsNumbers(Value value) {
      return Elements.isArray(value)
          && Elements.size(value) > 0
          && Elements.get(value, 0) instanceof Value.Scalar;
    }
  }

  /**
   * @param order among all that were found in the message
   */
  private record Found(Place place, int order) {}

  private final Condition condition;
  private final List<Name> names;

  ConditionSearch(Condition condition) {
    this.condition = condition;
    names = condition.signals().distinct().map(Name::of).toList();
    if (names.isEmpty()) {
      throw new IllegalArgumentException("name a field, as in `linear.x > 0.4`");
    }
  }

  @Override
  public boolean suits(Decoder decoder) {
    return names.stream().allMatch(name -> Place.mayHold(decoder, name.path()));
  }

  @Override
  public Optional<String> findIn(Value.Struct message) {
    List<List<Found>> found = names.stream().<List<Found>>map(_ -> new ArrayList<>()).toList();
    int[] order = {0};
    var _ =
        Place.find(
            message,
            place -> {
              for (int name = 0; name < names.size(); name++) {
                if (names.get(name).names(place)) {
                  found.get(name).add(new Found(place, order[0]++));
                }
              }
              return false;
            });
    for (int anchor = 0; anchor < names.size(); anchor++) {
      for (Found one : found.get(anchor)) {
        List<@Nullable Place> together = new ArrayList<>();
        for (int name = 0; name < names.size(); name++) {
          together.add(
              name == anchor ? one.place() : nearest(one, names.get(name), found.get(name)));
        }
        Optional<String> path = test(together, anchor);
        if (path.isPresent()) {
          return path;
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Null where the nearest is in another element of an array, unless the name asks for that one.
   */
  private static @Nullable Place nearest(Found anchor, Name name, List<Found> others) {
    int after =
        -Collections.binarySearch(others, anchor, Comparator.comparingInt(Found::order)) - 1;
    return others.subList(Math.max(0, after - 1), Math.min(others.size(), after + 1)).stream()
        .map(Found::place)
        .max(Comparator.comparingInt(other -> other.sharedWith(anchor.place()).depth()))
        .filter(
            other ->
                name.path().contains("[")
                    || other.path().equals(anchor.place().path())
                    || !(other.sharedWith(anchor.place()).value() instanceof Value.Sequence))
        .orElse(null);
  }

  private Optional<String> test(List<@Nullable Place> together, int anchor) {
    Place found = requireNonNull(together.get(anchor));
    int chosen = names.get(anchor).element();
    boolean array = Elements.isArray(found.value());
    int count = array && chosen < 0 ? Elements.size(found.value()) : 1;
    Map<String, Double> numbers = new HashMap<>();
    for (int index = 0; index < count; index++) {
      for (int name = 0; name < names.size(); name++) {
        int element = names.get(name).element();
        numbers.put(
            names.get(name).text(), number(together.get(name), element < 0 ? index : element));
      }
      if (condition.truth(numbers, new Condition.Truth(false, 0)).holds()) {
        return Optional.of(found.path() + (array ? "[" + (chosen < 0 ? index : chosen) + "]" : ""));
      }
    }
    return Optional.empty();
  }

  /**
   * NaN where there is none. A float32 counts as the decimal that it is shown as, so 0.1 equals
   * 0.1.
   */
  private static double number(@Nullable Place place, int element) {
    Value value = place == null ? null : place.value();
    if (value != null && Elements.isArray(value)) {
      value = element < Elements.size(value) ? Elements.get(value, element) : null;
    }
    if (!(value instanceof Value.Scalar number)) {
      return Double.NaN;
    }
    return number.primitive() == Primitive.FLOAT32
        ? Decimals.widen((float) number.asDouble())
        : number.asDouble();
  }
}
