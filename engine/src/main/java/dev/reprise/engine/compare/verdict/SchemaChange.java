package dev.reprise.engine.compare.verdict;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  private static final Pattern NUMBER_TYPE =
      Pattern.compile("(float|int|uint)(8|16|32|64)(\\[.*|)");

  /**
   * Whether a number, or an array of them, now has more bits and can hold every value that it
   * could.
   */
  public boolean widens() {
    Matcher before = NUMBER_TYPE.matcher(requireNonNullElse(baseline, ""));
    Matcher after = NUMBER_TYPE.matcher(requireNonNullElse(candidate, ""));
    return !field.isEmpty()
        && before.matches()
        && after.matches()
        && (before.group(1).equals(after.group(1)) || before.group(1).equals("u" + after.group(1)))
        && Integer.parseInt(before.group(2)) < Integer.parseInt(after.group(2))
        && before.group(3).equals(after.group(3));
  }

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
