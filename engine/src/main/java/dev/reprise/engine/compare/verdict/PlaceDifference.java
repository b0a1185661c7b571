package dev.reprise.engine.compare.verdict;

import dev.reprise.mcap.encoding.value.Value;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One place where two frames differ. Its values refer to the frames, and are valid as long as those
 * are.
 *
 * @param field the path without indexes
 * @param path with them: {@code poses[3].position.x}
 * @param numeric as in {@link FieldDifference}
 * @param baseline for {@link FieldDifference.Kind#LENGTH} the length; null where absent
 */
public record PlaceDifference(
    String field,
    String path,
    FieldDifference.Kind kind,
    boolean numeric,
    @Nullable Value baseline,
    @Nullable Value candidate) {

  /** Decodes two frames again, and lists every place where they differ. */
  @FunctionalInterface
  public interface Lister {
    void forEach(Consumer<PlaceDifference> sink);
  }

  /** In the form that a rule is asked about. */
  public FieldDifference asField() {
    return new FieldDifference(
        field, path, path, kind, numeric, baseline, candidate, 0, Double.NaN);
  }
}
