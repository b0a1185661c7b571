package dev.reprise.engine.check.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.text.Table;
import dev.reprise.engine.check.CheckResult;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.Execution;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.Result;
import dev.reprise.engine.report.SuiteReport;
import dev.reprise.engine.report.Unexecuted;
import dev.reprise.engine.report.format.CsvReport;
import dev.reprise.engine.workspace.build.RanCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The results of a suite or of one shard.
 *
 * @param code null for a whole suite, which is merged with no other
 * @param error what is wrong with the suite as a whole, or empty
 */
record SuiteResults(
    String folder,
    Shard shard,
    SuiteReport.Plan plan,
    @Nullable ShardCode code,
    List<Entry> entries,
    Execution execution,
    String error) {
  /** For the whole frames and pictures of all recordings, in equal shares. */
  static final long FRAME_BUDGET_BYTES = 32 << 20;

  /**
   * @param report null where none was asked for
   */
  record Entry(
      String name,
      ExitCode exitCode,
      String summary,
      @Nullable CheckReport report,
      CsvReport table) {}

  static SuiteReport.Plan plan(List<Member> members) {
    return new SuiteReport.Plan(
        members.size(),
        UUID.nameUUIDFromBytes(
                members.stream()
                    .map(member -> member.name() + "\0" + member.sizeBytes())
                    .collect(joining("\0"))
                    .getBytes(UTF_8))
            .toString());
  }

  CheckResult result() {
    List<String> lines = new ArrayList<>(List.of(""));
    lines.addAll(
        Table.lines(
            entries.stream()
                .filter(entry -> entry.exitCode() != ExitCode.PASS)
                .sorted(
                    Comparator.comparing(Entry::exitCode, ExitCode.MILDEST_FIRST.reversed())
                        .thenComparing(Entry::name))
                .map(
                    entry ->
                        List.of("exit " + entry.exitCode().code(), entry.name(), entry.summary()))
                .toList()));
    List<String> caveats = warnings().stream().map("WARNING: "::concat).toList();
    lines.addAll(caveats);
    lines.add(
        "suite "
            + (exitCode() == ExitCode.PASS ? "PASS: " : "FAILED: ")
            + (folder.isEmpty() ? count() : folder + " (" + count() + ")"));
    return new CheckResult(
        exitCode(), summary(), lines, caveats, error, this::report, table(), RanCode.NONE);
  }

  /** A shard names nothing, since another may execute it. Nor does a suite that did not pass. */
  private Optional<Unexecuted> unexecuted() {
    return shard.count() == 1 && exitCode() == ExitCode.PASS
        ? Optional.of(execution.unexecuted()).filter(found -> !found.warnings().isEmpty())
        : Optional.empty();
  }

  private List<String> warnings() {
    return Stream.concat(
            unexecuted().stream().flatMap(found -> found.warnings().stream()),
            execution.gaps().stream())
        .toList();
  }

  private CsvReport table() {
    return new CsvReport(
        entries.stream().flatMap(entry -> entry.table().named(entry.name())).toList());
  }

  private ExitCode exitCode() {
    return Stream.concat(
            entries.stream().map(Entry::exitCode),
            Stream.of(error.isEmpty() ? ExitCode.PASS : ExitCode.REFUSED))
        .max(ExitCode.MILDEST_FIRST)
        .orElseThrow();
  }

  private String count() {
    return entries.stream().filter(entry -> entry.exitCode() == ExitCode.PASS).count()
        + " of "
        + entries.size()
        + " recording(s) passed"
        + (shard.equals(Shard.WHOLE) ? "" : " in shard " + shard);
  }

  /** Such as "; data diverged: 2". */
  private String failures() {
    return Arrays.stream(ExitCode.values())
        .filter(code -> code != ExitCode.PASS)
        .sorted(ExitCode.MILDEST_FIRST.reversed())
        .map(
            code ->
                Map.entry(code, entries.stream().filter(entry -> entry.exitCode() == code).count()))
        .filter(tally -> tally.getValue() > 0)
        .map(tally -> "; " + tally.getKey().label() + ": " + tally.getValue())
        .collect(joining());
  }

  private String summary() {
    return error.isEmpty()
        ? count() + failures()
        : "Not judged: " + error.lines().findFirst().orElseThrow();
  }

  private Report report() {
    return new SuiteReport(
        Result.of(exitCode(), summary(), error.isEmpty() ? null : error),
        new SuiteReport.Scope(
            folder,
            shard.equals(Shard.WHOLE) ? null : shard.toString(),
            plan,
            code == null ? null : new SuiteReport.Code(code.ran(), code.unused()),
            code == null && warnings().isEmpty() ? null : execution),
        warnings(),
        unexecuted().orElse(null),
        entries.stream()
            .sorted(Comparator.comparing(Entry::name))
            .map(entry -> new SuiteReport.Entry(entry.name(), requireNonNull(entry.report())))
            .toList());
  }
}
