package dev.reprise.app.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.editor.model.ToleranceViewModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToleranceChoiceTest {
  @TempDir Path folder;
  private final ToleranceViewModel editor = new ToleranceViewModel(Runnable::run, Runnable::run);
  private final ToleranceChoice choice = new ToleranceChoice(editor);
  private Path recording;
  private Path own;

  @BeforeEach
  void writeOwnFile() throws IOException {
    recording = folder.resolve("run.mcap");
    own = Files.writeString(folder.resolve("run.tolerance.yaml"), SessionFixture.rules(1));
  }

  @Test
  void aRecordingsOwnFileGoesWithIt() {
    choice.follow(recording);
    assertThat(editor.fileProperty().get()).isEqualTo(own);

    choice.follow(folder.resolve("other.mcap"));
    assertThat(editor.fileProperty().get()).isNull();
    assertThat(editor.yaml().getValue()).isEmpty();
  }

  @Test
  void unsavedEditsStay() {
    editor.typeYaml(SessionFixture.rules(2));
    choice.follow(recording);

    assertThat(editor.yaml().getValue()).isEqualTo(SessionFixture.rules(2));
  }

  @Test
  void exactLeavesTheOwnFileUnused() {
    choice.choose(null, true);
    choice.follow(recording);

    assertThat(editor.fileProperty().get()).isNull();
  }

  @Test
  void aChosenFileStaysAndComesBackAfterAReport() {
    Path chosen = folder.resolve("chosen.yaml");
    choice.choose(chosen, false);
    choice.follow(recording);
    choice.useReportRules(SessionFixture.rules(3));
    assertThat(editor.yaml().getValue()).isEqualTo(SessionFixture.rules(3));

    choice.leaveReportRules(false);
    assertThat(editor.fileProperty().get()).isEqualTo(chosen);
  }
}
