package dev.reprise.engine.check;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.format.CsvReport;
import dev.reprise.engine.report.format.TextReport;
import dev.reprise.engine.workspace.build.RanCode;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/**
 * @param lines the verdict, for a terminal
 * @param caveats those of the lines that qualify the verdict
 * @param error why there is no verdict, or empty
 * @param report made when asked for, since that reads the recordings again
 * @param table has the differences only where {@link CheckOptions#detail} asked for them
 */
public record CheckResult(
    ExitCode exitCode,
    String summary,
    List<String> lines,
    List<String> caveats,
    String error,
    Supplier<Report> report,
    CsvReport table,
    RanCode code) {
  public static CheckResult of(Verdict verdict, Provenance provenance) {
    CheckReport facts = CheckReport.of(verdict);
    return new CheckResult(
        facts.exitCode(),
        facts.summary(),
        TextReport.lines(facts),
        facts.remarks().caveatLines(),
        "",
        () -> Report.of(verdict, provenance),
        CsvReport.of(verdict, facts.exitCode()),
        verdict.subject().common().code());
  }

  /** With its report made now, while the recordings are as they were. */
  public CheckResult withReportMade() {
    Report made = report.get();
    return new CheckResult(exitCode, summary, lines, caveats, error, () -> made, table, code);
  }

  /** The report, where this is the result of one check and not of a suite. */
  public CheckReport checkReport() {
    return (CheckReport) report.get();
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
        List.of(),
        explained.getMessage(),
        () -> Report.ofFailure(explained, provenance),
        CsvReport.withoutRows(explained.exitCode()),
        RanCode.NONE);
  }
}
