package dev.reprise.engine.candidate.graph;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.compare.verdict.Divergence;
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
import org.jspecify.annotations.Nullable;

/**
 * Several replays of one recording, compared with each other: a changed node diverges the same way
 * every time, and a flaky one does not.
 *
 * @param verdict the gravest of the replays' verdicts, with the findings among its notes
 * @param agree whether all replays did the same, byte for byte
 */
public record Determinism(Verdict verdict, boolean agree, List<String> findings) {

  /** Each replay is judged against the recording; {@link ResimRequest#recordOut} gets the first. */
  public static Determinism check(
      ResimRequest request, @Nullable Path toleranceFile, int replays, RunControl control) {
    return check(request, toleranceFile, replays, false, control);
  }

  public static Determinism check(
      ResimRequest request,
      @Nullable Path toleranceFile,
      int replays,
      boolean strictState,
      RunControl control) {
    try (ScratchFolder scratch = ScratchFolder.create("reprise-repeat-")) {
      return check(
          request,
          file -> {
            try (Resim resim = Resim.open(request.withRecordOut(file), control)) {
              return resim.withStrictState(strictState).judgeBy(toleranceFile);
            }
          },
          replays,
          control,
          scratch.path());
    } catch (IOException failure) {
      throw RepriseException.cannot("keep the replays in a temporary folder", failure);
    }
  }

  private static Determinism check(
      ResimRequest request,
      Function<Path, Verdict> replayTo,
      int replays,
      RunControl control,
      Path scratch)
      throws IOException {
    Path firstFile = Objects.requireNonNullElse(request.recordOut(), scratch.resolve("first.mcap"));
    Path laterFile = scratch.resolve("later.mcap");
    Verdict first = replayTo.apply(firstFile);
    Verdict gravest = first;
    Map<String, String> flaky = new LinkedHashMap<>();
    for (int number = 2; number <= replays; number++) {
      Verdict later = replayTo.apply(laterFile);
      gravest = later.exitCode().isGraverThan(gravest.exitCode()) ? later : gravest;
      String which = "replay " + number + " differs from replay 1";
      if (!failure(first).equals(failure(later))) {
        NodeFailure failure =
            Stream.of(first, later)
                .flatMap(verdict -> verdict.subject().nodeFailures().stream())
                .findFirst()
                .orElseThrow();
        flaky.putIfAbsent(failure.nodeId(), which + ": it does not always fail " + failure.when());
      } else if (Files.exists(firstFile) && Files.exists(laterFile)) {
        noteFlaky(StoredRun.compare(firstFile, laterFile, later.subject(), control), which, flaky);
      }
      Files.deleteIfExists(laterFile);
    }
    List<String> findings = findings(gravest, flaky, replays);
    return new Determinism(gravest.withNotes(findings), flaky.isEmpty(), findings);
  }

  private static List<String> failure(Verdict verdict) {
    return verdict.subject().nodeFailures().stream()
        .map(failure -> failure.nodeId() + " " + failure.when())
        .toList();
  }

  private static void noteFlaky(Verdict between, String which, Map<String, String> flaky) {
    for (Divergence first : between.divergences()) {
      if (first.isCause()) {
        flaky.putIfAbsent(
            Objects.toString(first.frame().node(), NodeFailure.UNKNOWN_NODE),
            which
                + " at frame "
                + first.frame().index()
                + " of "
                + first.topic()
                + ", "
                + Explanation.what(first, between.subject()));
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
      findings.add("all " + replays + " replays agree with each other byte for byte");
    }
    flaky.forEach((node, how) -> findings.add("node '" + node + "' is FLAKY: " + how));
    verdict.divergences().stream()
        .filter(Divergence::isCause)
        .flatMap(cause -> Stream.ofNullable(cause.frame().node()))
        .distinct()
        .filter(node -> !flaky.containsKey(node))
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
