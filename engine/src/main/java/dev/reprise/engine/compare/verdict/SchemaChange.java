package dev.reprise.engine.compare.verdict;

import org.jspecify.annotations.Nullable;

/**
 * One way in which a topic's type differs between two recordings.
 *
 * @param field the path without indexes; empty for the type as a whole
 * @param recorded its type there, or null if it was added
 * @param replayed its type there, or null if it was removed
 */
public record SchemaChange(String field, @Nullable String baseline, @Nullable String candidate) {

  public String kind() {
    if (baseline == null || candidate == null) {
      return baseline == null ? "added" : "removed";
    }
    return "retyped";
  }

  /** Such as "added (float64)" or "retyped from int32 to int64". */
  public String describe() {
    return baseline != null && candidate != null
        ? "retyped from " + baseline + " to " + candidate
        : kind() + " (" + (baseline == null ? candidate : baseline) + ")";
  }
}
