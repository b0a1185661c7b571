package dev.reprise.mcap.schema;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A place where definitions are kept, by canonical name. */
interface TypeSource {
  TypeSource EMPTY = of(Map.of());

  @Nullable Definition find(String name);

  /** May be slow. */
  Set<String> names();

  /** Files that were meant to hold definitions, and hold none. */
  default List<Path> emptyFiles() {
    return List.of();
  }

  static TypeSource of(Map<String, Definition> definitions) {
    return new TypeSource() {
      @Override
      public @Nullable Definition find(String name) {
        return definitions.get(name);
      }

      @Override
      public Set<String> names() {
        return Collections.unmodifiableSet(definitions.keySet());
      }
    };
  }
}
