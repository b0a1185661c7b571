package dev.reprise.views.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Runs;
import dev.reprise.views.theme.Palette;
import java.io.IOException;
import javafx.application.Application;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.testfx.framework.junit5.ApplicationTest;

class GraphViewTest extends ApplicationTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Inspection inspection = new Inspection();

  @Override
  public void start(Stage stage) throws IOException {
    Application.setUserAgentStylesheet(Palette.LIGHT.controlsStylesheet());
    stage.setScene(
        new Scene(
            new GraphView(
                new GraphViewModel(inspection), new SimpleObjectProperty<>(Palette.LIGHT)),
            800,
            280));
    inspection.showBaseline(runs.of(Pipeline::write));
    Pipeline.judge(inspection, runs);
    inspection.selectFirstDivergence();
    stage.show();
  }

  @AfterEach
  void letGo() {
    interact(() -> inspection.showBaseline(null));
  }

  @Test
  void followsMouseAndKeys() {
    clickOn(".head.downstream");
    assertThat(inspection.selection().event().lane().name()).isEqualTo("b");
    type(KeyCode.DOWN, KeyCode.SPACE);
    assertThat(inspection.selection().event().lane().name()).isEqualTo("/b");
    clickOn("#walk");
    assertThat(inspection.selection().event().lane().name()).isEqualTo("/a");
  }
}
