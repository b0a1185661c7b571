package dev.reprise.engine.check;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.Explanation;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.TextReport;
import dev.reprise.engine.workspace.build.RanCode;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/**
 * @param lines the verdict, for a terminal
 * @param error why there is no verdict, or empty
 * @param report made when asked for, since that reads the recordings again
 */
public record CheckResult(
    ExitCode exitCode,
    String summary,
    List<String> lines,
    String error,
    Supplier<Report> report,
    RanCode code) {
  public static CheckResult of(Verdict verdict, Provenance provenance) {
    return new CheckResult(
        verdict.exitCode(),
        Explanation.of(verdict),
        TextReport.lines(verdict),
        "",
        () -> Report.of(verdict, provenance),
        verdict.subject().common().code());
  }

  /**
   * @throws CancellationException again, as it is no result
   */
  public static CheckResult ofFailure(Throwable failure, Provenance provenance) {
    if (failure instanceof CancellationException cancelled) {
      throw cancelled;
    }
    RepriseException explained = RepriseException.from(failure);
    return new CheckResult(
        explained.exitCode(),
        explained.headline(),
        List.of(),
        explained.getMessage(),
        () -> Report.ofFailure(explained, provenance),
        RanCode.NONE);
  }
}
