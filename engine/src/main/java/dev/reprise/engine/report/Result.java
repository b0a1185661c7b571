package dev.reprise.engine.report;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.compare.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * How a check or a suite ended.
 *
 * @param version of the report's format
 * @param error why there is no verdict
 */
public record Result(
    int version,
    @JsonSetter(nulls = Nulls.FAIL) ExitCode exitCode,
    String summary,
    @JsonSetter(nulls = Nulls.SET) @Nullable String error) {
  static final int VERSION = 1;

  public static Result of(ExitCode exitCode, String summary, @Nullable String error) {
    return new Result(VERSION, exitCode, summary, error);
  }

  static Result of(Verdict verdict) {
    return of(
        verdict.exitCode(),
        Explanation.of(verdict),
        verdict.exitCode() == ExitCode.REFUSED ? Explanation.whyNotJudged(verdict) : null);
  }
}
