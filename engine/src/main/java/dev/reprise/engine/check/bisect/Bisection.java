package dev.reprise.engine.check.bisect;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.workspace.git.Repository;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Searches a history for the commit at which a replay began to fail. It names a commit only when
 * that commit failed, and its parent did not, in every one of several replays.
 */
public final class Bisection {
  /** A node that fails half of its replays gets through these about once in 250 times. */
  static final int CONFIRMATIONS = 4;

  /** Replays the recording. */
  public interface Replays {
    /** Checks the commit out afresh, and replays that many times. */
    List<Trial> at(String commit, int times);

    /** With the user's uncommitted edits. */
    Trial inWorkingTree();
  }

  /**
   * @param commits the first that fails, and then any skipped ones just before it, newest first. If
   *     there are several, any of them may be the cause
   * @param trial of the first of them
   */
  public record Found(List<String> commits, Trial trial, List<String> notes) {}

  /** A good commit, and the commits after it up to a bad one, newest first. */
  private record Edge(String good, List<String> suspects) {}

  private final Repository repository;
  private final Replays replays;
  private final Consumer<String> log;
  private final String bad;
  private final Map<String, Trial> trials = new HashMap<>();
  private final List<String> notes = new ArrayList<>();

  public Bisection(Repository repository, String bad, Replays replays, Consumer<String> log) {
    this.repository = repository;
    this.bad = bad;
    this.replays = replays;
    this.log = log;
  }

  /**
   * @param starts commits that should pass. The search begins at the first that does
   * @throws RepriseException if there is nothing to find, or no commit can be blamed
   */
  public Found run(List<String> starts) {
    requireFailure();
    Edge edge = search(firstPassing(starts), bad);
    String first = edge.suspects().getFirst();
    confirm(first);
    confirm(edge.good());
    if (!trial(edge.good()).passed()) {
      notes.add(
          "the commit before fails too, but only in outputs that match again at "
              + Repository.abbreviate(bad));
    }
    if (!trial(first).summary().equals(trial(bad).summary())) {
      notes.add(
          "later commits change the result again. At "
              + Repository.abbreviate(bad)
              + ": "
              + trial(bad).summary());
    }
    return new Found(edge.suspects(), trial(first), notes);
  }

  private void requireFailure() {
    Trial sought = trial(bad);
    if (sought.passed()) {
      Trial edited =
          repository.commit("HEAD").equals(Optional.of(bad)) && repository.isModified()
              ? replays.inWorkingTree()
              : sought;
      throw RepriseException.refused(
          repository.describe(bad)
              + " passes, so no commit is to blame. "
              + (edited.passed()
                  ? "If the recording fails only now and then, add --repeat N"
                  : "Only your uncommitted edits fail; `git status` lists them:\n"
                      + edited.text()));
    }
    if (sought.failures().isEmpty()) {
      throw new RepriseException(
          sought.exitCode() == ExitCode.INVALID_TOLERANCE
              ? ExitCode.INVALID_TOLERANCE
              : ExitCode.REFUSED,
          repository.describe(bad)
              + " gives no verdict, so there is no divergence to look for:\n"
              + sought.text()
              + "\n"
              + "Only committed files are checked out. --build COMMAND makes the rest, and --bad"
              + " REV starts from another commit");
    }
  }

  private String firstPassing(List<String> starts) {
    List<String> tried = new ArrayList<>();
    for (String start : starts) {
      String fork =
          repository
              .mergeBase(start, bad)
              .orElseThrow(
                  () ->
                      RepriseException.refused(
                          Repository.abbreviate(start)
                              + " shares no history with "
                              + Repository.abbreviate(bad)
                              + repository.shallowAdvice()));
      if (!fork.equals(start)) {
        log.accept(
            Repository.abbreviate(start)
                + " is on another branch, so the search starts where the two parted");
      }
      if (trial(fork).passed()) {
        return fork;
      }
      tried.add(fork);
    }
    throw RepriseException.refused(
        "the search needs a commit that passes, and "
            + repository.describe(tried.getFirst())
            + " does not:\n"
            + trial(tried.getFirst()).text()
            + "\n"
            + "Name one with --good REV. If none passes, the cause is outside the commits: edits"
            + " that were never committed, installed packages, or a flaky node"
            + repository.shallowAdvice());
  }

  /**
   * Bisects one line of descent. A branch's commits are tried only if its merge is to blame, since
   * they may fail for being older than the recording.
   */
  private Edge search(String good, String failing) {
    List<String> line = repository.line(good, failing);
    int low = 0;
    int high = line.size() - 1;
    for (int next = untried(line, low, high); next >= 0; next = untried(line, low, high)) {
      Trial.Grade grade = grade(line.get(next));
      low = grade == Trial.Grade.GOOD ? next : low;
      high = grade == Trial.Grade.BAD ? next : high;
    }
    Edge edge = new Edge(line.get(low), line.subList(low + 1, high + 1).reversed());
    return edge.suspects().size() == 1 ? intoBranch(edge) : edge;
  }

  /** The index nearest the middle that is not known to be skipped, or -1. */
  private int untried(List<String> line, int low, int high) {
    return IntStream.range(low + 1, high)
        .filter(
            index ->
                !trials.containsKey(line.get(index))
                    || grade(line.get(index)) != Trial.Grade.SKIPPED)
        .boxed()
        .min(Comparator.comparingInt(index -> Math.abs(2 * index - low - high)))
        .orElse(-1);
  }

  private Edge intoBranch(Edge edge) {
    List<String> branches =
        repository.parents(edge.suspects().getFirst()).stream()
            .filter(parent -> !parent.equals(edge.good()))
            .toList();
    for (String branch : branches) {
      if (grade(branch) == Trial.Grade.BAD) {
        String fork = repository.mergeBase(edge.good(), branch).orElse(null);
        if (fork != null && grade(fork) == Trial.Grade.GOOD) {
          notes.add("it came in with the merge " + repository.describe(edge.suspects().getFirst()));
          return search(fork, branch);
        }
      }
    }
    if (!branches.isEmpty()) {
      notes.add(
          branches.stream().allMatch(branch -> grade(branch) == Trial.Grade.GOOD)
              ? "this is a merge, and each of its parents passes alone"
              : "this is a merge. Its branch cannot be searched, as it gives no verdict or began"
                  + " before the recording passed");
    }
    return edge;
  }

  private void confirm(String commit) {
    log.accept(
        "replaying "
            + Repository.abbreviate(commit)
            + " "
            + CONFIRMATIONS
            + " more times, to rule out a flaky node");
    for (Trial again : replays.at(commit, CONFIRMATIONS)) {
      if (again.towards(trial(bad)) != grade(commit)) {
        throw RepriseException.refused(
            "no commit can be blamed: "
                + repository.describe(commit)
                + " does not always give the same result, so a node or the build is flaky.\nOnce: "
                + trial(commit).summary()
                + "\nThen: "
                + again.summary()
                + "\n"
                + "With --repeat N, a commit fails if any of N replays does, which finds where the"
                + " flakiness began");
      }
    }
  }

  private Trial.Grade grade(String commit) {
    return trial(commit).towards(trial(bad));
  }

  private Trial trial(String commit) {
    Trial trial = trials.get(commit);
    if (trial == null) {
      trial = replays.at(commit, 1).getFirst();
      trials.put(commit, trial);
      boolean skipped = trial.towards(trials.getOrDefault(bad, trial)) == Trial.Grade.SKIPPED;
      log.accept(
          Printable.cut(repository.describe(commit), 70)
              + ": "
              + (skipped
                  ? "skipped. " + Printable.cut(trial.summary(), 200)
                  : trial.exitCode().label()));
    }
    return trial;
  }
}
