package dev.reprise.engine.check.bisect;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.testing.GitRepo;
import dev.reprise.engine.workspace.git.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each commit's files say what a replay of it gives. */
class BisectionTest implements Bisection.Replays {
  @TempDir Path folder;
  private GitRepo git;
  private String start;
  private int flakyReplays;

  @BeforeEach
  void begin() throws IOException {
    git = GitRepo.at(folder.resolve("repo"));
    start = git.commit("a", "ok");
  }

  @Override
  public List<Trial> at(String commit, int times) {
    String text = git.git("grep", "-h", "", commit);
    return Stream.generate(() -> trial(text)).limit(times).toList();
  }

  @Override
  public Trial inWorkingTree() {
    return trial(git.git("grep", "-h", ""));
  }

  private Trial trial(String text) {
    if (text.contains("unbuilt")) {
      return Trial.withoutVerdict(RepriseException.refused("does not compile"));
    }
    if (text.contains("crash")) {
      return new Trial(
          ExitCode.NODE_FAILED,
          Set.of(new Trial.Failure(Trial.Failure.Kind.NODE_IN_STEP, "n")),
          "threw",
          List.of());
    }
    boolean differs =
        text.contains("differs")
            || (text.contains("left") && text.contains("right"))
            || (text.contains("flaky") && flakyReplays++ % 2 == 0);
    if (!differs && !text.contains("other")) {
      return new Trial(ExitCode.PASS, Set.of(), "matched", List.of());
    }
    String topic = differs ? "/cmd" : "/other";
    return new Trial(
        ExitCode.DATA_DIVERGED,
        Set.of(new Trial.Failure(Trial.Failure.Kind.TOPIC, topic)),
        topic,
        List.of(topic));
  }

  private List<String> commits(String states) throws IOException {
    List<String> hashes = new ArrayList<>();
    for (String state : states.split(" ", 0)) {
      hashes.add(git.commit("a", state));
    }
    return hashes;
  }

  private Bisection.Found bisect(String... starts) {
    Repository repository = Repository.of(git.top());
    return new Bisection(repository, repository.resolve("HEAD"), this, _ -> {})
        .run(starts.length == 0 ? List.of(start) : List.of(starts));
  }

  private String refusal(String... starts) {
    return assertThrows(RepriseException.class, () -> bisect(starts)).getMessage();
  }

  @Test
  void passesOverBrokenBuildsCrashesAndUndoneChanges() throws IOException {
    List<String> hashes = commits("ok crash other unbuilt other ok differs differs");
    assertEquals(List.of(hashes.get(6)), bisect().commits());
  }

  @Test
  void skippedCommitsJustBeforeMakeARange() throws IOException {
    List<String> hashes = commits("ok unbuilt crash differs differs");
    assertEquals(hashes.subList(1, 4).reversed(), bisect().commits());
  }

  @Test
  void aCrashIsFoundWhenItIsTodaysFailure() throws IOException {
    List<String> hashes = commits("unbuilt ok crash crash");
    assertEquals(List.of(hashes.get(2)), bisect().commits());
  }

  @Test
  void bothEndsAreCheckedFirst() throws IOException {
    List<String> hashes = commits("differs ok");
    assertTrue(refusal().contains("passes, so no commit is to blame"));
    Files.writeString(git.top().resolve("a"), "differs");
    assertTrue(refusal().contains("Only your uncommitted edits fail"));
    String last = git.commit("a", "differs");
    assertTrue(refusal(hashes.getFirst()).contains("needs a commit that passes"));
    assertEquals(List.of(last), bisect(hashes.get(0), hashes.get(1)).commits());
    git.commit("a", "unbuilt");
    assertTrue(refusal().contains("gives no verdict"));
  }

  @Test
  void aFlakyNodeBlamesNoCommit() throws IOException {
    String good = git.commit("b", "flaky");
    commits("ok ok ok");
    assertTrue(refusal(good).contains("does not always give the same result"));
  }

  @Test
  void followsAMergeIntoItsBranch() throws IOException {
    git.git("checkout", "-qb", "side");
    List<String> side = commits("ok differs differs");
    git.git("checkout", "-q", "main");
    git.commit("b", "ok");
    git.git("merge", "-qm", "merge", "side");
    assertEquals(List.of(side.get(1)), bisect().commits());
  }

  @Test
  void blamesTheMergeWhoseParentsPassAlone() throws IOException {
    git.git("checkout", "-qb", "side");
    git.commit("b", "left");
    git.git("checkout", "-q", "main");
    git.commit("c", "right");
    git.git("merge", "-qm", "merge", "side");
    assertEquals(List.of(git.git("rev-parse", "HEAD")), bisect().commits());
  }

  @Test
  void aBranchOlderThanTheRecordingIsNotBlamedForItsAge() throws IOException {
    git.commit("a", "differs");
    git.git("checkout", "-qb", "old");
    for (int i = 0; i < 4; i++) {
      git.commit("b", "ok " + i);
    }
    git.git("checkout", "-q", "main");
    String recorded = git.commit("a", "ok");
    git.git("merge", "-qm", "merge", "old");
    String culprit = git.commit("c", "differs");
    assertEquals(List.of(culprit), bisect(recorded).commits());
  }

  @Test
  void aShallowCloneSaysHowToGetTheRest() throws IOException {
    commits("ok differs");
    git.git(
        "clone",
        "-q",
        "--depth=1",
        git.top().toUri().toString(),
        folder.resolve("clone").toString());
    Repository clone = Repository.of(folder.resolve("clone"));
    assertTrue(
        assertThrows(RepriseException.class, () -> clone.resolve(start))
            .getMessage()
            .contains("git fetch --unshallow"));
    assertEquals(Optional.empty(), clone.commit("--all"));
  }
}
