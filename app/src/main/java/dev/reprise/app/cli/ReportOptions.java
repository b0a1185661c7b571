package dev.reprise.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.files.OutputFiles;
import dev.reprise.engine.outcome.ExitCode;
import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.engine.report.JsonReport;
import dev.reprise.engine.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The reports that a judging command can write. */
final class ReportOptions {
  @Option(names = "--report", paramLabel = "FILE", description = "Write the verdict as JSON.")
  @Nullable Path json;

  /**
   * @param others the command's other files, which no report may replace
   */
  void clear(Collection<Path> others) {
    if (json != null) {
      OutputFiles.clearForReport(json, others);
    }
  }

  /** Returns the exit code: a pass whose report is missing is no pass, and other results stand. */
  ExitCode write(Verdict verdict) {
    if (json != null) {
      try {
        OutputFiles.replace(json, JsonReport.of(verdict).getBytes(UTF_8));
      } catch (IOException failure) {
        Terminal.error(RepriseException.cannot("write the report " + json, failure).getMessage());
        return verdict.passed() ? ExitCode.INTERNAL_ERROR : verdict.exitCode();
      }
    }
    return verdict.exitCode();
  }
}
