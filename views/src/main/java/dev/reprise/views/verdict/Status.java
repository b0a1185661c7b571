package dev.reprise.views.verdict;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.Explanation;
import dev.reprise.engine.report.saved.SavedReport;
import org.jspecify.annotations.Nullable;

/**
 * What the banner says.
 *
 * @param exit what the command line would exit with, where work has ended in a verdict or an error
 */
public record Status(Tone tone, String badge, String sentence, @Nullable ExitCode exit) {
  public enum Tone {
    NEUTRAL,
    PASSED,
    FAILED
  }

  public static Status neutral(String badge, String sentence) {
    return new Status(Tone.NEUTRAL, badge, sentence, null);
  }

  public static Status of(Verdict verdict) {
    return new Status(
        verdict.passed() ? Tone.PASSED : Tone.FAILED,
        badge(verdict.exitCode()),
        Explanation.of(verdict),
        verdict.exitCode());
  }

  public static Status of(SavedReport report) {
    return new Status(
        report.exitCode() == ExitCode.PASS ? Tone.PASSED : Tone.FAILED,
        badge(report.exitCode()),
        report.summary(),
        report.exitCode());
  }

  public static Status of(RepriseException failure) {
    return new Status(
        Tone.FAILED, badge(failure.exitCode()), failure.getMessage(), failure.exitCode());
  }

  private static String badge(ExitCode exit) {
    return exit.name().replace('_', ' ') + " · exit " + exit.code();
  }
}
