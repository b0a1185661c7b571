package dev.reprise.engine.workspace.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RevisionTest {
  @TempDir Path repository;
  private Bench bench;
  private Workspace workspace;

  @BeforeEach
  void commitAWorkspace() throws IOException {
    workspace = new Workspace(repository.resolve("robot"));
    bench = new Bench(workspace.root()).graph("").write("lib/limits.py", "").write("r/a.mcap", "");
    git("init");
    git("add", ".");
    git(
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.invalid",
        "commit",
        "--no-gpg-sign",
        "-m",
        "one");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          lib/limits.py                   | x                 | true
          shared/new module.py            | x                 | true
          gains.json                      | {}                | true
          r/a.mcap                        | x                 | false
          r/.b.mcap.1234.partial          | x                 | false
          out/shard-1.json                | { "passed": true} | false
          junit.xml                       | <testsuites>      | false
          lib/__pycache__/limits.3.pyc    | x                 | false
          ../another_project/main.py      | x                 | false
          """)
  void anyFileOfTheWorkspaceButAnOutputModifiesIt(String file, String text, boolean modified)
      throws IOException {
    bench.write(file, text);
    assertThat(Revision.of(workspace).orElseThrow().modified()).isEqualTo(modified);
  }

  @Test
  void anotherUsersRepositoryIsReadOnlyIfTheWorkspaceIsTheirsToo() throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can give files away");
    Revision own = Revision.of(workspace).orElseThrow();
    assertThat(TetheredProcess.output(List.of("chown", "-R", "65534", repository.toString())))
        .isPresent();
    assertThat(Revision.of(workspace)).contains(own);

    Files.setAttribute(workspace.root().resolve("graphs"), "unix:uid", 0);
    assertThat(Revision.of(workspace)).isEmpty();
  }

  @Test
  void findsWhatWasNotCheckedOut() throws IOException {
    Path folder = workspace.root().resolve("r");
    assertThat(Checkout.notCheckedOut(folder)).isEmpty();
    git("update-index", "--add", "--cacheinfo", "160000," + "1".repeat(40) + ",robot/r/night");
    Files.createDirectory(folder.resolve("night"));
    git("update-index", "--skip-worktree", "robot/r/a.mcap");
    Files.delete(folder.resolve("a.mcap"));
    assertThat(Checkout.notCheckedOut(folder))
        .containsExactly(folder.resolve("a.mcap"), folder.resolve("night"));
  }

  private void git(String... arguments) {
    assertThat(
            TetheredProcess.output(
                Stream.concat(Stream.of("git", "-C", repository.toString()), Stream.of(arguments))
                    .toList()))
        .isPresent();
  }
}
