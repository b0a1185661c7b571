package dev.reprise.views.frame;

import dev.reprise.engine.measure.Elements;
import dev.reprise.engine.metric.Scalars;
import dev.reprise.mcap.value.Value;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Whether two values are the same, to tint a row. Whether a difference fails is the verdict's to
 * say.
 */
final class SameValues {
  private SameValues() {}

  static boolean test(@Nullable Value one, @Nullable Value other) {
    return switch (one) {
      case null -> other == null;
      case Value.Null _ -> other instanceof Value.Null;
      case Value.Scalar scalar ->
          other instanceof Value.Scalar second && Scalars.same(scalar, second);
      case Value.Text text ->
          other instanceof Value.Text second && text.utf8().mismatch(second.utf8()) < 0;
      case Value.Struct struct -> other instanceof Value.Struct second && members(struct, second);
      case Value.Packed _, Value.Sequence _ ->
          other != null
              && Elements.isArray(other)
              && elements(one, other, 0, Math.max(size(one), size(other)));
    };
  }

  static boolean elements(@Nullable Value one, @Nullable Value other, int from, int to) {
    if (one == null || other == null || to > size(one) || to > size(other)) {
      return false;
    }
    if (one instanceof Value.Packed first
        && other instanceof Value.Packed second
        && first.primitive() == second.primitive()
        && first.order().equals(second.order())) {
      long width = first.primitive().sizeBytes();
      return MemorySegment.mismatch(
              first.elements(),
              from * width,
              to * width,
              second.elements(),
              from * width,
              to * width)
          < 0;
    }
    return IntStream.range(from, to)
        .allMatch(index -> test(Elements.get(one, index), Elements.get(other, index)));
  }

  /** Zero for whatever is not an array. */
  static int size(@Nullable Value value) {
    return value != null && Elements.isArray(value) ? Elements.size(value) : 0;
  }

  private static boolean members(Value.Struct one, Value.Struct other) {
    return one.names().size() == other.names().size()
        && one.names().stream().allMatch(name -> test(one.get(name), other.get(name)));
  }
}
