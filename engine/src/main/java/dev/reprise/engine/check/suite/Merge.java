package dev.reprise.engine.check.suite;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.check.CheckResult;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.Execution;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.SuiteReport;
import dev.reprise.engine.report.format.CsvReport;
import dev.reprise.engine.report.saved.ReportFile;
import dev.reprise.engine.workspace.git.Revision;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Joins the JSON reports of a suite's shards. It passes only if every recording is there once, and
 * passed on the same code.
 */
public final class Merge {
  private final List<String> problems = new ArrayList<>();
  private final SortedMap<Integer, Path> filesByShard = new TreeMap<>();
  private final SortedMap<String, SuiteResults.Entry> entries = new TreeMap<>();
  private final Set<String> commits = new TreeSet<>();
  private final List<ShardCode> codes = new ArrayList<>();
  private final List<Execution> executions = new ArrayList<>();
  private String folder = "";
  private SuiteReport.Plan plan = SuiteReport.Plan.UNKNOWN;
  private int shardCount;

  private Merge() {}

  public static CheckResult of(List<Path> files) {
    Merge merge = new Merge();
    for (Path file : files) {
      try {
        merge.add(file, ReportFile.read(file).whole().report());
      } catch (RepriseException unusable) {
        merge.problems.add(unusable.getMessage());
      }
    }
    merge.checkWhole();
    return new SuiteResults(
            merge.folder,
            Shard.WHOLE,
            merge.plan,
            null,
            List.copyOf(merge.entries.values()),
            merge.executions.stream().reduce(Execution::plus).orElse(Execution.UNKNOWN),
            String.join("\n", merge.problems))
        .result();
  }

  private void add(Path file, Report report) {
    if (!(report instanceof SuiteReport part)) {
      throw RepriseException.refused(
          file
              + (report.error() == null
                  ? " is the report of one recording, not of `reprise suite`"
                  : " is from a run that verified nothing: " + report.error()));
    }
    SuiteReport.Scope suite = part.suite();
    Shard shard = suite.shard() == null ? Shard.WHOLE : Shard.parse(suite.shard());
    if (filesByShard.isEmpty()) {
      folder = suite.folder();
      plan = suite.plan();
      shardCount = shard.count();
    } else if (shard.count() != shardCount || !suite.plan().equals(plan)) {
      throw RepriseException.refused(
          file
              + " and "
              + filesByShard.values().iterator().next()
              + " are not shards of one run: "
              + (shard.count() != shardCount
                  ? "they split the suite in " + shard.count() + " and in " + shardCount
                  : "they saw other recordings, or other sizes. Give every shard the whole"
                      + " folder"));
    }
    Path twin = filesByShard.putIfAbsent(shard.index(), file);
    if (twin != null) {
      throw RepriseException.refused(
          twin + " and " + file + " are both shard " + shard + ". Give each shard once");
    }
    if (part.error() != null) {
      problems.add(file + ": " + part.error());
    }
    executions.add(Objects.requireNonNullElse(suite.execution(), Execution.UNKNOWN));
    if (suite.code() != null) {
      codes.add(
          new ShardCode(new TreeMap<>(suite.code().ran()), new TreeMap<>(suite.code().unused())));
    }
    for (SuiteReport.Entry entry : part.recordings()) {
      CheckReport one = entry.report();
      entries.merge(
          entry.name(),
          new SuiteResults.Entry(
              entry.name(),
              one.exitCode(),
              one.summary(),
              one,
              CsvReport.withoutRows(one.exitCode())),
          (first, second) -> second.exitCode().isGraverThan(first.exitCode()) ? second : first);
      Optional.ofNullable(one.origin().commits().current())
          .map(Revision::commit)
          .ifPresent(commits::add);
    }
  }

  private void checkWhole() {
    List<String> missing =
        IntStream.rangeClosed(1, shardCount)
            .filter(index -> !filesByShard.containsKey(index))
            .mapToObj(index -> index + "/" + shardCount)
            .toList();
    if (!missing.isEmpty()) {
      problems.addFirst(
          "no report for shard "
              + Printable.cut(String.join(", ", missing), 200)
              + ", so part of the suite was not verified. See why that job did not finish");
    }
    if (commits.size() > 1) {
      problems.add("the shards ran different commits: " + String.join(", ", commits));
    }
    List<String> differences = ShardCode.differences(codes);
    if (!differences.isEmpty()) {
      problems.add(
          "the shards ran different code: "
              + Printable.cut(String.join(", ", differences), 200)
              + ". Run every shard again from one checkout, with the same build and packages");
    }
    if (problems.isEmpty() && (entries.isEmpty() || entries.size() != plan.recordings())) {
      problems.add(
          "the shards hold "
              + entries.size()
              + " recording(s), and the suite has "
              + plan.recordings());
    }
  }
}
