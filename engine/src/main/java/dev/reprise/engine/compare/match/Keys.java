package dev.reprise.engine.compare.match;

import static java.util.stream.Collectors.joining;

import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells the values by which elements and streams are told apart. */
public final class Keys {
  private Keys() {}

  /** The value at a path within an element. The empty path is the element itself. */
  public static String text(@Nullable Value element, String path) {
    if (path.isEmpty()) {
      return text(element);
    }
    return text(element instanceof Value.Struct struct ? Values.find(struct, path) : null);
  }

  /** Every value at a path without indexes, through whatever arrays lie on the way. */
  public static Stream<Value> all(@Nullable Value value, String path) {
    if (value instanceof Value.Sequence array) {
      return array.elements().stream().flatMap(element -> all(element, path));
    }
    if (path.isEmpty()) {
      return Stream.ofNullable(value);
    }
    if (!(value instanceof Value.Struct struct)) {
      return Stream.empty();
    }
    int dot = path.indexOf('.');
    return dot < 0 || struct.get(path) != null
        ? all(struct.get(path), "")
        : all(struct.get(path.substring(0, dot)), path.substring(dot + 1));
  }

  private static String text(@Nullable Value key) {
    return switch (key) {
      case null -> "";
      case Value.Text text -> '"' + text.text().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
      case Value.Struct struct ->
          struct.values().stream().map(Keys::text).collect(joining(",", "{", "}"));
      case Value.Packed packed ->
          IntStream.range(0, packed.size())
              .mapToObj(i -> text(packed.get(i)))
              .collect(joining(",", "(", ")"));
      case Value.Sequence array ->
          array.elements().stream().map(Keys::text).collect(joining(",", "(", ")"));
      case Value.Scalar _, Value.Null _ -> Values.show(key);
    };
  }
}
