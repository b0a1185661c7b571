package dev.reprise.engine.check.suite;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.check.CheckResult;
import dev.reprise.engine.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
  private final SortedMap<String, SuiteReport.Entry> entries = new TreeMap<>();
  private final Set<String> commits = new TreeSet<>();
  private final List<ShardCode> codes = new ArrayList<>();
  private String folder = "";
  private String plan = "";
  private int shardCount;

  private Merge() {}

  public static CheckResult of(List<Path> files) {
    Merge merge = new Merge();
    for (Path file : files) {
      try {
        merge.add(file, Report.read(file));
      } catch (RepriseException unusable) {
        merge.problems.add(unusable.getMessage());
      }
    }
    merge.checkWhole();
    return new SuiteReport(
            merge.folder,
            Shard.WHOLE,
            merge.plan,
            null,
            List.copyOf(merge.entries.values()),
            String.join("\n", merge.problems))
        .result();
  }

  private void add(Path file, Report report) {
    JsonNode suite = report.ours().path("suite");
    if (!suite.isObject()) {
      throw RepriseException.refused(
          file
              + (report.ours().hasNonNull("error")
                  ? " is from a run that verified nothing: " + report.ours().path("error").asText()
                  : " is the report of one recording, not of `reprise suite`"));
    }
    Shard shard =
        suite.hasNonNull("shard") ? Shard.parse(suite.path("shard").asText()) : Shard.WHOLE;
    if (filesByShard.isEmpty()) {
      folder = suite.path("folder").asText();
      plan = suite.path("plan").asText();
      shardCount = shard.count();
    } else if (shard.count() != shardCount || !suite.path("plan").asText().equals(plan)) {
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
    if (report.ours().hasNonNull("error")) {
      problems.add(file + ": " + report.ours().path("error").asText());
    }
    if (suite.hasNonNull("code")) {
      try {
        codes.add(Json.bind(suite.get("code"), ShardCode.class));
      } catch (IOException damaged) {
        problems.add(file + " is damaged: its `reprise.suite.code` cannot be read");
      }
    }
    for (JsonNode entry : report.ours().path("recordings")) {
      String name = entry.path("name").asText();
      Report one = Report.checked(entry.path("report"), file + ", in " + name + ",");
      entries.merge(
          name,
          new SuiteReport.Entry(name, one.exitCode(), one.summary(), one),
          (first, second) -> second.exitCode().isGraverThan(first.exitCode()) ? second : first);
      Optional.ofNullable(one.ours().at("/commits/current/commit").textValue())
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
    if (problems.isEmpty() && (entries.isEmpty() || !plan.startsWith(entries.size() + ":"))) {
      problems.add(
          "the shards hold "
              + entries.size()
              + " recording(s), which is not how many the suite has");
    }
  }
}
