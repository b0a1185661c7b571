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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What every judging command takes: tolerances, and the reports to write. */
final class JudgingOptions {
  @Option(
      names = "--tolerance",
      paramLabel = "FILE",
      description = "Relax the fields that this YAML file names.")
  @Nullable Path tolerance;

  @Option(names = "--report", paramLabel = "FILE", description = "Write the verdict as JSON.")
  @Nullable Path json;

  /**
   * @param others the command's other files, which no report may replace
   */
  void clear(Collection<Path> others) {
    if (json != null) {
      OutputFiles.clearForReport(
          json, Stream.concat(others.stream(), Stream.ofNullable(tolerance)).toList());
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
