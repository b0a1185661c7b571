package dev.reprise.engine.compare.verdict;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a topic's type differs between two recordings.
 *
 * @param field the path without indexes; empty for the type as a whole
 * @param baseline its type there, or null if it was added
 * @param candidate its type there, or null if it was removed
 */
@JsonPropertyOrder({"field", "kind"})
public record SchemaChange(
    String field,
    @JsonProperty("recorded") @JsonSetter(nulls = Nulls.SET) @Nullable String baseline,
    @JsonProperty("replayed") @JsonSetter(nulls = Nulls.SET) @Nullable String candidate) {

  @JsonProperty(access = JsonProperty.Access.READ_ONLY)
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
