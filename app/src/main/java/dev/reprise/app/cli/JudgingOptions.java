package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.check.CheckResult;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.format.ReportFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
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

  private final Map<ReportFormat, Path> cleared = new EnumMap<>(ReportFormat.class);

  /** The first of these flags that was given. */
  Optional<String> anyFlag() {
    return Stream.concat(
            asked().keySet().stream()
                .map(
                    format ->
                        format == ReportFormat.JSON ? "--report" : "--" + Json.spelling(format)),
            Stream.ofNullable(tolerance).map(_ -> "--tolerance"))
        .findFirst();
  }

  boolean anyReport() {
    return !asked().isEmpty();
  }

  /**
   * Removes the old reports, and only those are written later.
   *
   * @param named every file that the command names, the reports too
   * @throws RepriseException for a report that would replace something else, once the rest are gone
   */
  void clear(List<Path> named) {
    List<RepriseException> refusals = new ArrayList<>();
    asked()
        .forEach(
            (format, file) -> {
              List<Path> others = new ArrayList<>(named);
              others.remove(file);
              try {
                OutputFiles.clearForReport(file, others);
                cleared.put(format, file);
              } catch (RepriseException refusal) {
                refusals.add(refusal);
              }
            });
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
    return cleared.isEmpty() ? result.exitCode() : write(result.report().get());
  }

  /**
   * A pass whose report is missing is no pass, and its other reports say so. Other results stand.
   */
  ExitCode write(Report report) {
    for (ReportFormat format : List.copyOf(cleared.keySet())) {
      Path file = requireNonNull(cleared.get(format));
      try {
        OutputFiles.replace(file, format.render(report));
      } catch (IOException failure) {
        String problem = RepriseException.cannot("write the report " + file, failure).getMessage();
        Terminal.error(problem);
        cleared.remove(format);
        if (report.exitCode() == ExitCode.PASS) {
          return write(
              Report.ofFailure(
                  new RepriseException(ExitCode.INTERNAL_ERROR, problem), Provenance.UNKNOWN));
        }
      }
    }
    return report.exitCode();
  }

  private Map<ReportFormat, Path> asked() {
    Map<ReportFormat, Path> files = new EnumMap<>(ReportFormat.class);
    Optional.ofNullable(json).ifPresent(file -> files.put(ReportFormat.JSON, file));
    Optional.ofNullable(html).ifPresent(file -> files.put(ReportFormat.HTML, file));
    Optional.ofNullable(markdown).ifPresent(file -> files.put(ReportFormat.MARKDOWN, file));
    Optional.ofNullable(junit).ifPresent(file -> files.put(ReportFormat.JUNIT, file));
    return files;
  }
}
