package dev.reprise.engine.report;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import dev.reprise.engine.base.ExitCode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The report of a suite, of one of its shards, or of their merge.
 *
 * @param warnings about the suite as a whole
 * @param unexecuted only for a whole suite that passed, and only if there is any such change
 */
public record SuiteReport(
    @JsonUnwrapped Result result,
    @JsonSetter(nulls = Nulls.FAIL) Scope suite,
    @JsonInclude(Include.NON_EMPTY) List<String> warnings,
    @JsonInclude(Include.NON_NULL) @Nullable Unexecuted unexecuted,
    List<Entry> recordings)
    implements Report {

  /**
   * @param shard such as "1/4"; null for a whole suite
   * @param plan equal in all shards that saw the same recordings
   * @param code null for a whole suite
   * @param execution for a merge; null for a whole suite that has no warning
   */
  public record Scope(
      String folder,
      @JsonSetter(nulls = Nulls.SET) @Nullable String shard,
      Plan plan,
      @Nullable Code code,
      @JsonInclude(Include.NON_NULL) @Nullable Execution execution) {}

  /**
   * Stands for all the recordings of a suite, those of other shards too.
   *
   * @param digest of their names and sizes
   */
  public record Plan(int recordings, String digest) {
    public static final Plan UNKNOWN = new Plan(0, "");
    private static final Pattern STORED = Pattern.compile("(\\d{1,9}):(.+)");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Plan parse(String stored) {
      Matcher parts = STORED.matcher(stored);
      return parts.matches() ? new Plan(Integer.parseInt(parts.group(1)), parts.group(2)) : UNKNOWN;
    }

    @JsonValue
    String stored() {
      return equals(UNKNOWN) ? "" : recordings + ":" + digest;
    }
  }

  /** Hashes by name, of the code that a shard ran and of the rest of its workspace. */
  public record Code(Map<String, String> ran, Map<String, String> unused) {}

  /**
   * @param name the recording's path within the folder
   */
  public record Entry(String name, @JsonSetter(nulls = Nulls.FAIL) CheckReport report) {}

  public SuiteReport withRecordings(List<Entry> others) {
    return new SuiteReport(result, suite, warnings, unexecuted, others);
  }

  public List<Entry> gravestFirst() {
    return recordings.stream()
        .sorted(
            Comparator.comparing(
                entry -> entry.report().exitCode(), ExitCode.MILDEST_FIRST.reversed()))
        .toList();
  }
}
