package dev.reprise.engine.report;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import dev.reprise.engine.base.ExitCode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The report of a suite, of one of its shards, or of their merge. */
public record SuiteReport(
    @JsonUnwrapped Result result,
    @JsonSetter(nulls = Nulls.FAIL) Scope suite,
    List<Entry> recordings)
    implements Report {

  /**
   * @param shard such as "1/4"; null for a whole suite
   * @param plan equal in all shards that saw the same recordings
   * @param code null for a whole suite
   */
  public record Scope(
      String folder,
      @JsonSetter(nulls = Nulls.SET) @Nullable String shard,
      String plan,
      @Nullable Code code) {}

  /** Hashes by name, of the code that a shard ran and of the rest of its workspace. */
  public record Code(Map<String, String> ran, Map<String, String> unused) {}

  /**
   * @param name the recording's path within the folder
   */
  public record Entry(String name, @JsonSetter(nulls = Nulls.FAIL) CheckReport report) {}

  public List<Entry> gravestFirst() {
    return recordings.stream()
        .sorted(
            Comparator.comparing(
                entry -> entry.report().exitCode(), ExitCode.MILDEST_FIRST.reversed()))
        .toList();
  }
}
