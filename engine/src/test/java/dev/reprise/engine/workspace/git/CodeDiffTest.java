package dev.reprise.engine.workspace.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.testing.GitRepo;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodeDiffTest {
  @TempDir Path folder;
  private Workspace workspace;

  @BeforeEach
  void commitANode() throws IOException {
    workspace = new Workspace(folder.resolve("workspace"));
    write("graphs/g.yaml", "nodes: []\n");
    write("nodes/a/A.java", "one\n\n-- two\nthree\n");
    write("nodes/b/B.java", "one\n");
    Revision.startIn(workspace);
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(workspace.root().resolve(name).getParent());
    Files.writeString(workspace.root().resolve(name), text);
  }

  @Test
  void hasTheEditsOfOneNodeWithTheirLineNumbers() throws IOException {
    Revision recorded = Revision.of(workspace).orElseThrow();
    write("nodes/a/A.java", "one\n\n++ 2\nthree\n");
    write("nodes/a/New.java", "new\n");
    write("nodes/b/B.java", "other\n");
    CodeDiff diff = CodeDiff.since(recorded, workspace, "a", List.of());
    assertThat(diff.files())
        .map(CodeDiff.FileDiff::name)
        .containsExactly("nodes/a/A.java", "nodes/a/New.java");
    assertThat(diff.files().getFirst().lines())
        .filteredOn(line -> line.kind() != CodeDiff.Kind.CONTEXT)
        .containsExactly(
            new CodeDiff.Line(CodeDiff.Kind.REMOVED, 3, "-- two"),
            new CodeDiff.Line(CodeDiff.Kind.ADDED, 3, "++ 2"));
    assertThat(diff.note()).isEmpty();
    assertThat(
            CodeDiff.since(new Revision(recorded.commit(), true), workspace, "a", List.of()).note())
        .contains("uncommitted");
  }

  @Test
  void hasTheEditsOfSharedCodeBesideTheWorkspace() throws IOException {
    GitRepo git = GitRepo.at(folder.resolve("repo"));
    git.commit("robot/nodes/a/a.py", "import law\n");
    git.commit("other.py", "old\n");
    Revision recorded = new Revision(git.commit("common/law.py", "old\n"), false);
    git.commit("other.py", "new\n");
    git.commit("common/law.py", "new\n");
    CodeDiff diff =
        CodeDiff.since(
            recorded, new Workspace(git.top().resolve("robot")), "a", List.of("../common/law.py"));
    assertThat(diff.files()).map(CodeDiff.FileDiff::name).containsExactly("../common/law.py");
    assertThat(diff.files().getFirst().lines())
        .map(CodeDiff.Line::text)
        .containsExactly("old", "new");
  }

  @Test
  void withoutTheCommitItStillNamesTheFiles() {
    CodeDiff diff = CodeDiff.since(new Revision("f".repeat(40), false), workspace, "a", List.of());
    assertThat(diff.files()).containsExactly(new CodeDiff.FileDiff("nodes/a/A.java", List.of()));
    assertThat(diff.note()).contains("does not have the recorded commit");
  }

  @Test
  void namesFromARecordingReachNothingOutsideTheWorkspace() throws IOException {
    Path outside = Files.writeString(folder.resolve("outside.py"), "text");
    assertThat(
            CodeDiff.since(null, workspace, "../..", List.of("../outside.py", outside.toString()))
                .files())
        .isEmpty();
  }
}
