package dev.reprise.engine.check.revision;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.testing.GitRepo;
import dev.reprise.engine.workspace.git.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RevisionTreeTest {
  private final RunControl control = new RunControl(_ -> {}, _ -> {});
  @TempDir Path folder;

  /** Its "Reprise" is a shell. */
  private RevisionTree tree(GitRepo git, String commit, String build) {
    Repository repository = Repository.of(git.top());
    return RevisionTree.of(
        new Revisions(repository, repository.top(), build, List.of("sh", "-c")), commit, control);
  }

  private List<String> output(RevisionTree tree, String script) {
    return tree.reprise(List.of(script), control).output();
  }

  private static Map<Path, Long> stamps(Path top) throws IOException {
    try (Stream<Path> files = Files.walk(top)) {
      return files.collect(Collectors.toMap(file -> file, file -> file.toFile().lastModified()));
    }
  }

  @Test
  void aCommitIsBuiltWithItsSubmodulesAndLeavesNoTrace() throws IOException {
    GitRepo library = GitRepo.at(folder.resolve("library"));
    library.commit("gain", "1\n");
    GitRepo git = GitRepo.at(folder.resolve("repo"));
    git.git("submodule", "--quiet", "add", library.top().toString(), "lib");
    String old = git.commit("code", "old\n");
    git.git("tag", "v1");
    new GitRepo(git.top().resolve("lib")).commit("gain", "2\n");
    git.git("mv", "lib", "moved");
    git.commit("code", "new\n");
    for (String name : List.of("post-checkout", "post-index-change")) {
      Path hook = Files.createDirectories(git.top().resolve(".git/hooks")).resolve(name);
      assertTrue(
          Files.writeString(hook, "#!/bin/sh\ntouch '" + folder + "/hook ran'\n")
              .toFile()
              .setExecutable(true));
    }
    Map<Path, Long> before = stamps(folder);
    Path place;

    try (RevisionTree tree = tree(git, old, "git describe --tags >version")) {
      assertEquals(List.of("old", "1", "v1"), output(tree, "cat code lib/gain version"));
      place = Path.of(output(tree, "pwd").getFirst());
    }

    assertFalse(Files.exists(place));
    assertEquals(before, stamps(folder));
  }

  @Test
  void absolutePathsIntoTheWorkingTreeLeadIntoTheRevision() throws IOException {
    GitRepo git = GitRepo.at(folder.toRealPath());
    String commit = git.commit("config/gains.yaml", "old\n");
    String today = git.top().toString();
    Files.createDirectory(git.top().resolve("untracked"));
    try (RevisionTree tree = tree(git, commit, null)) {
      String own = output(tree, "pwd").getFirst();
      assertEquals(
          List.of(
              "config",
              "dir:=" + own + "/config/",
              "--gains=" + own + "/config/gains.yaml",
              "out:=" + today + "/untracked"),
          tree.ownFiles(
              List.of(
                  "config",
                  "dir:=" + today + "/config/",
                  "--gains=" + today + "/config/gains.yaml",
                  "out:=" + today + "/untracked")));
      Map<String, String> variables =
          tree.variables(
              Map.of(
                  "GAINS", today + "/config/gains.yaml",
                  "DATA", today + "/untracked",
                  "HOME", today,
                  "PYTHONPATH", today + "/not/built:/usr/lib:lib"));
      assertEquals(own + "/config/gains.yaml", variables.get("GAINS"));
      assertEquals(today + "/untracked", variables.get("DATA"));
      assertEquals(today, variables.get("HOME"));
      assertEquals(own + "/not/built:/usr/lib:lib", variables.get("PYTHONPATH"));
    }
  }

  @Test
  void aRangeIsNoRevision() throws IOException {
    GitRepo.at(folder).commit("code", "");
    Repository repository = Repository.of(folder);
    assertTrue(
        assertThrows(RepriseException.class, () -> repository.resolve("main..HEAD"))
            .getMessage()
            .contains("is a range"));
  }

  @Test
  void theRepositorysFiltersApply() throws IOException {
    GitRepo git = GitRepo.at(folder);
    git.git("config", "filter.store.clean", "tr a-z A-Z");
    git.git("config", "filter.store.smudge", "tr A-Z a-z");
    git.commit(".gitattributes", "model filter=store\n");
    try (RevisionTree tree = tree(git, git.commit("model", "weights\n"), null)) {
      assertEquals(List.of("weights"), output(tree, "cat model"));
    }
  }

  @Test
  void aFailedBuildIsNoVerdictAndHasItsOutput() throws IOException {
    GitRepo git = GitRepo.at(folder);
    String commit = git.commit("code", "");
    RepriseException failure =
        assertThrows(
            RepriseException.class,
            () -> tree(git, commit, "echo missing semicolon; exit 9").close());
    assertEquals(ExitCode.REFUSED, failure.exitCode());
    assertTrue(
        failure.getMessage().contains("status 9")
            && failure.getMessage().endsWith("missing semicolon"));
  }

  @Test
  void aRosPackageMustComeFromItsOwnRevision() throws IOException {
    Path tree = Files.createDirectories(folder.toRealPath().resolve("tree"));
    Files.writeString(tree.resolve("package.xml"), "<package><name>arm</name></package>");
    Path today = folder.resolve("today");
    Path own = tree.resolve("install");
    for (Path prefix : List.of(today, own)) {
      Files.createFile(
          Files.createDirectories(prefix.resolve("share/ament_index/resource_index/packages"))
              .resolve("arm"));
    }
    RosOverlay.requireOwnBuild(tree, Map.of("AMENT_PREFIX_PATH", own + ":" + today), true);
    assertTrue(
        assertThrows(
                RepriseException.class,
                () ->
                    RosOverlay.requireOwnBuild(
                        tree, Map.of("AMENT_PREFIX_PATH", today + ":" + own), true))
            .getMessage()
            .contains("'arm' would come from"));
  }
}
