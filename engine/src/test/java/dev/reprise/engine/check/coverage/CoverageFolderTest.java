package dev.reprise.engine.check.coverage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoverageFolderTest {
  @TempDir Path root;
  private Bench files;

  @BeforeEach
  void writeReports() throws IOException {
    files = new Bench(root).write("new/jacoco.xml", "ours").write("new/htmlcov/index.html", "ours");
    cleared("out").fillFrom(root.resolve("new"));
  }

  @Test
  void removesItsOwnReportsAndNothingElse() throws IOException {
    files.write("out/notes.txt", "mine").write("out/htmlcov/notes.txt", "mine");

    cleared("out");

    assertThat(root.resolve("out/jacoco.xml")).doesNotExist();
    assertThat(root.resolve("out/htmlcov/index.html")).doesNotExist();
    assertThat(root.resolve("out/notes.txt")).hasContent("mine");
    assertThat(root.resolve("out/htmlcov/notes.txt")).hasContent("mine");
  }

  @Test
  void refusesToReplaceAnEditedReportOrAnotherToolsReport() throws IOException {
    files.write("out/jacoco.xml", "edited").write("other/coverage.xml", "pytest's");

    assertThatThrownBy(() -> cleared("out")).hasMessageContaining("jacoco.xml");
    assertThatThrownBy(() -> cleared("other")).hasMessageContaining("coverage.xml");
    assertThat(root.resolve("out/jacoco.xml")).hasContent("edited");
    assertThat(root.resolve("other/coverage.xml")).hasContent("pytest's");
  }

  @Test
  void refusesAFileAndAFolderThatWouldCountAsCode() {
    assertThatThrownBy(() -> cleared("new/jacoco.xml")).hasMessageContaining("is a file");
    assertThatThrownBy(() -> cleared("nodes/a/out")).hasMessageContaining("workspace's code");
  }

  private CoverageFolder cleared(String name) {
    return CoverageFolder.cleared(root.resolve(name), new Workspace(root));
  }
}
