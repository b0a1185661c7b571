package dev.reprise.editor.view;

import static org.assertj.core.api.Assertions.assertThat;

import atlantafx.base.theme.PrimerLight;
import dev.reprise.editor.model.RunPair;
import dev.reprise.editor.model.RunPair.Sample;
import dev.reprise.editor.model.ToleranceViewModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.stage.Stage;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.framework.junit5.ApplicationTest;
import org.testfx.util.WaitForAsyncUtils;

class ToleranceEditorTest extends ApplicationTest {
  private static final String YAML =
      """
      # Boxes may shift a little.
      topics:
        /a:
          fields:
            boxes: {kind: bbox_iou, min_iou: 0.5}
      """;

  @TempDir Path folder;
  private final ToleranceViewModel model =
      new ToleranceViewModel(Platform::runLater, Platform::runLater);
  private ToleranceEditor editor;
  private RunPair runs;
  private Path file;

  @Override
  public void start(Stage stage) throws IOException {
    Application.setUserAgentStylesheet(new PrimerLight().getUserAgentStylesheet());
    runs =
        RunPair.of(
            folder,
            Collections.nCopies(9, new Sample(new double[0], 0, "")),
            IntStream.range(0, 9).mapToObj(shift -> new Sample(new double[0], shift, "")).toList());
    file = Files.writeString(folder.resolve("t.yaml"), YAML);
    editor = new ToleranceEditor(model);
    model.open(file);
    model.setComparison(runs.comparison());
    stage.setScene(new Scene(editor, 330, 640));
    stage.show();
  }

  @BeforeEach
  void settle() {
    WaitForAsyncUtils.waitForFxEvents(10);
  }

  @Test
  void loosensARuleAndSavesIt() {
    assertThat(passes()).isFalse();
    clickOn("#tolerance-bound").push(KeyCode.SHORTCUT, KeyCode.A).write("0.4");
    assertThat(passes()).isTrue();
    assertThat(yaml().getText()).isEqualTo(YAML.replace("0.5", "0.4"));
    assertThat(lookup("#tolerance-hides").queryLabeled().getText())
        .isEqualTo("Newly hides 2 frames of boxes, up to 8 (/a)");
    clickOn("#tolerance-save");
    settle();
    assertThat(runs.diff(file).passed()).isTrue();
  }

  @Test
  void marksAMistakeAsItIsTypedAndUndoesAcrossBothEditors() {
    clickOn("#tolerance-tolerate");
    settle();
    clickOn("Write it anyway");
    assertThat(passes()).isTrue();
    clickOn("#tolerance-yaml");
    interact(() -> yaml().moveTo(YAML.indexOf("boxes")));
    write("xx");
    settle();
    assertThat(yaml().getStyleOfChar(YAML.indexOf("boxes")))
        .containsExactlyInAnyOrder("key", "error");
    assertThat(model.judgementProperty().get().failure()).hasMessageContaining("xxboxes");
    push(KeyCode.SHORTCUT, KeyCode.Z);
    assertThat(passes()).isTrue();
    push(KeyCode.SHORTCUT, KeyCode.Z);
    assertThat(yaml().getText()).isEqualTo(YAML);
  }

  @Test
  void movesTheThresholdByMouseAndKeys() {
    ErrorPlot plot = lookup("#tolerance-plot").query();
    drag(plot.localToScreen(100, plot.yOf(0.5)), MouseButton.PRIMARY)
        .moveTo(plot.localToScreen(100, plot.yOf(0.3)))
        .dropTo(plot.localToScreen(100, plot.yOf(0.2)));
    assertThat(passes()).isTrue();
    assertThat(model.rule().ruleProperty().get().bound()).isBetween(0.15, 0.25);
    interact(model::undo);
    settle();
    assertThat(yaml().getText()).isEqualTo(YAML);
    type(KeyCode.PAGE_DOWN, KeyCode.UP);
    assertThat(yaml().getText()).isEqualTo(YAML.replace("0.5", "0.41"));
  }

  @Test
  void asksInPlaceAboutUnsavedChanges() {
    AtomicBoolean proceeded = new AtomicBoolean();
    clickOn("#tolerance-tolerate");
    settle();
    clickOn("Write it anyway");
    settle();
    interact(() -> editor.whenSettled(() -> proceeded.set(true)));
    assertThat(proceeded).isFalse();
    clickOn("Discard");
    assertThat(proceeded).isTrue();
    assertThat(file).hasContent(YAML);
  }

  private CodeArea yaml() {
    return lookup("#tolerance-yaml").query();
  }

  private boolean passes() {
    settle();
    return model.judgementProperty().get().verdict().passed();
  }
}
