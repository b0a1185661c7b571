package dev.reprise.app.cli;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.CheckResult;
import dev.reprise.engine.compare.judge.Detail;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.format.ReportFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write the verdict as JSON, which `reprise FILE` opens.")
  @Nullable Path json;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write it as one self-contained page, for reviewers.")
  @Nullable Path html;

  @Option(
      names = "--markdown",
      paramLabel = "FILE",
      description = "Write it in short, for a pull request or a job summary.")
  @Nullable Path markdown;

  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Write it as JUnit XML, with a test case for each topic.")
  @Nullable Path junit;

  @Option(
      names = "--csv",
      paramLabel = "FILE",
      description = "Write a table with a row for each differing field of each frame.")
  @Nullable Path csv;

  /**
   * @param format null for the table, which is made from the rows and not from the report
   */
  private record Output(String flag, Path file, @Nullable ReportFormat format) {}

  private final List<Output> cleared = new ArrayList<>();

  /** The first of these flags that was given. */
  Optional<String> anyFlag() {
    return Stream.concat(
            asked().stream().map(Output::flag),
            Stream.ofNullable(tolerance).map(_ -> "--tolerance"))
        .findFirst();
  }

  boolean anyReport() {
    return !asked().isEmpty();
  }

  /** What {@link CheckOptions#detail} must be for a result that is delivered here. */
  Detail detail() {
    return csv != null ? Detail.ROWS : anyReport() ? Detail.CURVES : Detail.VERDICT;
  }

  /**
   * Removes the old reports, and only those are written later.
   *
   * @param named every file that the command names, the reports too
   * @throws RepriseException for a report that would replace something else, once the rest are gone
   */
  void clear(List<Path> named) {
    List<RepriseException> refusals = new ArrayList<>();
    for (Output output : asked()) {
      List<Path> others = new ArrayList<>(named);
      others.remove(output.file());
      try {
        OutputFiles.clearForReport(output.file(), others);
        cleared.add(output);
      } catch (RepriseException refusal) {
        refusals.add(refusal);
      }
    }
    if (!refusals.isEmpty()) {
      throw refusals.getFirst();
    }
  }

  /** Prints the result, writes its reports, and returns the exit code. */
  ExitCode deliver(CheckResult result) {
    result.lines().forEach(Terminal::say);
    if (!result.error().isEmpty()) {
      Terminal.error(result.error());
    }
    return write(result);
  }

  /**
   * A pass whose report is missing is no pass, and its other reports say so. Other results stand.
   */
  ExitCode write(CheckResult result) {
    Report report = null;
    for (Output output : List.copyOf(cleared)) {
      try {
        if (output.format() == null) {
          OutputFiles.replace(output.file(), result.table()::write);
        } else {
          report = report == null ? result.report().get() : report;
          OutputFiles.replace(output.file(), output.format().render(report));
        }
      } catch (IOException failure) {
        String problem =
            RepriseException.cannot("write the report " + output.file(), failure).getMessage();
        Terminal.error(problem);
        cleared.remove(output);
        if (result.exitCode() == ExitCode.PASS) {
          return write(
              CheckResult.ofFailure(
                  new RepriseException(ExitCode.INTERNAL_ERROR, problem), Provenance.UNKNOWN));
        }
      }
    }
    return result.exitCode();
  }

  private List<Output> asked() {
    return Stream.of(
            output("--report", json, ReportFormat.JSON),
            output("--junit", junit, ReportFormat.JUNIT),
            output("--markdown", markdown, ReportFormat.MARKDOWN),
            output("--html", html, ReportFormat.HTML),
            output("--csv", csv, null))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<Output> output(
      String flag, @Nullable Path file, @Nullable ReportFormat format) {
    return Optional.ofNullable(file).map(given -> new Output(flag, given, format));
  }
}
