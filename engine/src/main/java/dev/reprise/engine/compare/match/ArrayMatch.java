package dev.reprise.engine.compare.match;

import java.util.List;

/** How the elements of one array find their partners, where that is not by index. */
public sealed interface ArrayMatch {
  /**
   * By the values of fields within each element.
   *
   * @param implied whether the type says so and the user did not. Then elements whose keys have no
   *     partner pair in their order
   */
  record ByKey(List<String> keys, boolean implied) implements ArrayMatch {}

  /**
   * By the values in arrays beside it. Every array there with one element for each key follows.
   *
   * @param keys each an array in the same message, or a path through one
   */
  record Parallel(List<String> keys, boolean implied) implements ArrayMatch {}

  /**
   * With the nearest element, closest pairs first.
   *
   * @param point the path of a point within each element; empty if the element is the point
   */
  record Nearest(String point, double within) implements ArrayMatch {}

  /**
   * The array holds boxes that {@code bbox_iou} pairs. Every array beside it with one element for
   * each box follows.
   */
  record OfBoxes() implements ArrayMatch {}

  default boolean implied() {
    return false;
  }

  /** Such as "by ns and id". */
  default String describe() {
    return switch (this) {
      case ByKey match -> "by " + String.join(" and ", match.keys());
      case Parallel match -> "by " + String.join(" and ", match.keys());
      case Nearest match -> "by the nearest " + (match.point().isEmpty() ? "point" : match.point());
      case OfBoxes _ -> "as their boxes pair";
    };
  }
}
