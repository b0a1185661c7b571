package dev.reprise.engine.check;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.ProcessSubject;
import dev.reprise.engine.compare.verdict.RecordingSubject;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.Explanation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Several replays of one recording, compared with each other: a changed node diverges the same way
 * every time, and a flaky one does not.
 *
 * @param verdict the gravest of the replays' verdicts, with the findings among its notes
 * @param agree whether all replays did the same
 */
public record Determinism(Verdict verdict, boolean agree, List<String> findings) {

  /** Opens one finished replay as the baseline of another. */
  @FunctionalInterface
  interface ReplayPair {
    ComparisonSource open(Path first, Path later, RunControl control);
  }

  /** Judges each replay against the baseline. {@link CheckOptions#recordOut} gets the gravest. */
  static Determinism of(
      Function<Path, Verdict> replayTo, ReplayPair pair, CheckOptions options, RunControl control) {
    Path recordOut = options.recordOut();
    if (recordOut != null) {
      OutputFiles.requireAbsent(recordOut);
    }
    try (ScratchFolder scratch = ScratchFolder.create("reprise-repeat-")) {
      // A replay holds the name that it was written under.
      String name = recordOut == null ? "replay.mcap" : String.valueOf(recordOut.getFileName());
      List<Replay> kept = new ArrayList<>();
      Map<String, String> flaky = new LinkedHashMap<>();
      for (int number = 1; number <= options.replays(); number++) {
        Path file =
            Files.createDirectory(scratch.path().resolve(String.valueOf(number))).resolve(name);
        Replay replay = new Replay(file, replayTo.apply(file));
        if (number > 1) {
          noteFlaky(
              kept.getFirst(),
              replay,
              "replay " + number + " differs from replay 1",
              pair,
              control,
              flaky);
        }
        if (number == 1
            || replay.verdict().exitCode().isGraverThan(kept.getLast().verdict().exitCode())) {
          kept.add(replay);
        } else {
          Files.deleteIfExists(file);
        }
      }
      Replay gravest = kept.getLast();
      if (recordOut != null && Files.exists(gravest.file())) {
        OutputFiles.copyToNew(gravest.file(), recordOut);
      }
      List<String> findings = findings(gravest.verdict(), flaky, options.replays());
      return new Determinism(gravest.verdict().withNotes(findings), flaky.isEmpty(), findings);
    } catch (IOException failure) {
      throw RepriseException.cannot("keep the replays", failure);
    }
  }

  private record Replay(Path file, Verdict verdict) {}

  private static void noteFlaky(
      Replay first,
      Replay later,
      String which,
      ReplayPair pair,
      RunControl control,
      Map<String, String> flaky) {
    if (!failure(first.verdict()).equals(failure(later.verdict()))) {
      NodeFailure failure =
          Stream.of(first, later)
              .flatMap(replay -> replay.verdict().subject().nodeFailures().stream())
              .findFirst()
              .orElseThrow();
      flaky.putIfAbsent(failure.nodeId(), which + ": it does not always fail " + failure.when());
    } else if (first.verdict().subject() instanceof ProcessSubject process
        && (mayEndEarly(first.verdict()) || mayEndEarly(later.verdict()))) {
      // Such a replay's log is no baseline, so the two are compared by how each left the recording.
      if (!departures(first.verdict()).equals(departures(later.verdict()))) {
        String node =
            Stream.of(first, later)
                .flatMap(replay -> replay.verdict().divergences().stream())
                .flatMap(divergence -> Stream.ofNullable(divergence.frame().node()))
                .findFirst()
                .orElse(process.process());
        flaky.putIfAbsent(node, which + " in where it leaves the recording");
      }
    } else if (Files.exists(first.file()) && Files.exists(later.file())) {
      try (ComparisonSource both = pair.open(first.file(), later.file(), control)) {
        noteFlaky(both.judge(Tolerances.NONE), which, flaky);
      }
    }
  }

  private static boolean mayEndEarly(Verdict verdict) {
    return verdict.schedule() != null || !verdict.subject().nodeFailures().isEmpty();
  }

  private static List<Object> departures(Verdict verdict) {
    return Stream.<Object>concat(
            Stream.ofNullable(verdict.schedule()).map(ScheduleDivergence::step),
            verdict.divergences().stream()
                .map(
                    first ->
                        List.of(
                            first.topic(),
                            first.frame().index(),
                            first.fields().stream().map(FieldDifference::candidateText).toList())))
        .toList();
  }

  private static List<String> failure(Verdict verdict) {
    return verdict.subject().nodeFailures().stream()
        .map(failure -> failure.nodeId() + " " + failure.when())
        .toList();
  }

  private static void noteFlaky(Verdict between, String which, Map<String, String> flaky) {
    for (Divergence first : between.divergences()) {
      if (first.mayBeCause()) {
        flaky.putIfAbsent(
            Objects.toString(first.frame().node(), NodeFailure.UNKNOWN_NODE),
            which
                + " at frame "
                + first.frame().index()
                + " of "
                + first.topic()
                + ", "
                + Explanation.what(first));
      }
    }
    ScheduleDivergence schedule = between.schedule();
    if (schedule != null && flaky.isEmpty()) {
      ScheduleDivergence.Fire fire =
          requireNonNull(
              schedule.at().baseline() == null
                  ? schedule.at().candidate()
                  : schedule.at().baseline());
      flaky.put(fire.nodeId(), which + " in its schedule, at step " + schedule.step());
    }
  }

  private static List<String> findings(Verdict verdict, Map<String, String> flaky, int replays) {
    List<String> findings = new ArrayList<>();
    if (flaky.isEmpty()) {
      String how =
          switch (verdict.subject()) {
            case GraphSubject _, DiffSubject _, RecordingSubject _ -> " byte for byte";
            // Padding and wall-clock stamps differ in every run of a process.
            case ProcessSubject _ -> "";
          };
      findings.add("all " + replays + " replays agree with each other" + how);
    }
    flaky.forEach((node, how) -> findings.add("node '" + node + "' is FLAKY: " + how));
    verdict.divergences().stream()
        .filter(Divergence::mayBeCause)
        .flatMap(cause -> Stream.ofNullable(cause.frame().node()))
        .distinct()
        .filter(node -> !flaky.containsKey(node) && verdict.exitCode() != ExitCode.REFUSED)
        .forEach(
            node ->
                findings.add(
                    "node '"
                        + node
                        + "' CHANGED: it differs from the recording in the same way in every"
                        + " replay"));
    return findings.stream().map(finding -> "determinism: " + finding).toList();
  }
}
