package dev.reprise.engine.check.bisect;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckResult;
import dev.reprise.engine.report.CheckReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What one replay at one commit gave.
 *
 * @param failures what failed; empty for a pass, and where there is no verdict
 * @param lines the verdict, or why there is none
 */
public record Trial(ExitCode exitCode, Set<Failure> failures, String summary, List<String> lines) {
  /** A thing that can fail, without its values. */
  public record Failure(Kind kind, String name) {
    public enum Kind {
      TOPIC,
      SCHEDULE,
      CHECK,
      NODE_AT_START,
      NODE_IN_STEP
    }
  }

  record All(List<Trial> trials) {}

  enum Grade {
    GOOD,
    BAD,
    SKIPPED
  }

  /**
   * Runs the check that many times, and writes the trials for the Reprise that started this one.
   */
  public static void write(Check check, int times, Path file, RunControl control) {
    try {
      OutputFiles.replace(
          file,
          Json.prettyBytes(
              Json.tree(
                  new All(Stream.generate(() -> of(check.run(control))).limit(times).toList()))));
    } catch (IOException failure) {
      throw RepriseException.cannot("write " + file, failure);
    }
  }

  static List<Trial> read(Path file) {
    try {
      return Json.bind(Json.parseObject(Files.readAllBytes(file)).orElseThrow(), All.class)
          .trials();
    } catch (IOException failure) {
      throw RepriseException.cannot("read " + file, failure);
    }
  }

  private static Trial of(CheckResult result) {
    List<String> lines = Stream.concat(result.lines().stream(), result.error().lines()).toList();
    if (result.exitCode() == ExitCode.PASS || !result.error().isEmpty()) {
      return new Trial(result.exitCode(), Set.of(), result.summary(), lines);
    }
    CheckReport report = result.checkReport();
    Set<Failure> failures = new HashSet<>();
    if (report.exitCode() == ExitCode.NODE_FAILED) {
      report
          .findings()
          .nodeFailures()
          .forEach(
              node ->
                  failures.add(
                      new Failure(
                          node.step() == null
                              ? Failure.Kind.NODE_AT_START
                              : Failure.Kind.NODE_IN_STEP,
                          node.nodeId())));
    } else if (report.exitCode() == ExitCode.DATA_DIVERGED
        || report.exitCode() == ExitCode.SCHEDULE_DIVERGED) {
      report
          .failedTopics()
          .forEach(topic -> failures.add(new Failure(Failure.Kind.TOPIC, topic.name())));
      report
          .brokenRequirements()
          .forEach(check -> failures.add(new Failure(Failure.Kind.CHECK, check.name())));
      if (report.findings().schedule() != null) {
        failures.add(new Failure(Failure.Kind.SCHEDULE, ""));
      }
    }
    return new Trial(report.exitCode(), failures, report.summary(), lines);
  }

  static Trial withoutVerdict(RepriseException failure) {
    return new Trial(
        ExitCode.REFUSED, Set.of(), failure.headline(), failure.getMessage().lines().toList());
  }

  boolean passed() {
    return exitCode == ExitCode.PASS;
  }

  /**
   * How this counts in the search for that failure. A crash hides whether the outputs had changed,
   * and a difference that has since been undone is not the one sought.
   */
  Grade towards(Trial sought) {
    if (failures.isEmpty()) {
      return passed() ? Grade.GOOD : Grade.SKIPPED;
    }
    if (!Collections.disjoint(failures, sought.failures)) {
      return Grade.BAD;
    }
    if (exitCode == ExitCode.NODE_FAILED) {
      return Grade.SKIPPED;
    }
    if (sought.exitCode != ExitCode.DATA_DIVERGED) {
      return Grade.BAD;
    }
    return exitCode == ExitCode.DATA_DIVERGED ? Grade.GOOD : Grade.SKIPPED;
  }

  /** For the end of a message. */
  String text() {
    return String.join("\n", lines).strip();
  }
}
