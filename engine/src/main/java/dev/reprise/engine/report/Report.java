package dev.reprise.engine.report;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * The result of a check or of a suite, as a tree of records. Every written form is made from it, so
 * none can disagree with another. The names of its components are those of the JSON keys.
 */
public sealed interface Report permits CheckReport, SuiteReport {
  /** With all evidence. It reads the recordings again, for their hashes and their history. */
  static CheckReport of(Verdict verdict, Provenance provenance) {
    return CheckReport.withEvidence(verdict, provenance);
  }

  static CheckReport ofFailure(RepriseException failure, Provenance provenance) {
    return new CheckReport(
        Findings.none(false),
        Result.of(failure.exitCode(), "Not judged: " + failure.headline(), failure.getMessage()),
        Inputs.of(provenance),
        Remarks.of(failure),
        Origin.withoutFiles(provenance),
        Compared.NOTHING,
        null);
  }

  Result result();

  default ExitCode exitCode() {
    return result().exitCode();
  }

  default boolean passed() {
    return exitCode() == ExitCode.PASS;
  }

  /** One sentence. */
  default String summary() {
    return result().summary();
  }

  /** Why there is no verdict, with any compiler output; null where there is one. */
  default @Nullable String error() {
    return result().error();
  }
}
