package dev.reprise.mcap.types;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A place where definitions are kept, by canonical name. */
interface TypeSource {
  TypeSource EMPTY = of(Map.of());

  @Nullable Definition find(String name);

  /** May be slow. */
  Set<String> names();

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
