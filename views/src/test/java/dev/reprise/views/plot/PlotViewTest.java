package dev.reprise.views.plot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.views.model.FrameLocation;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Runs;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.tree.Poses;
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

class PlotViewTest extends ApplicationTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Inspection inspection = new Inspection();
  private final PlotViewModel model =
      new PlotViewModel(
          inspection, new SimpleObjectProperty<>(Tolerances.NONE), Runnable::run, Runnable::run);

  @Override
  public void start(Stage stage) throws IOException {
    Application.setUserAgentStylesheet(Palette.LIGHT.controlsStylesheet());
    stage.setScene(
        new Scene(new PlotView(model, new SimpleObjectProperty<>(Palette.LIGHT)), 700, 280));
    inspection.showBaseline(runs.of(writer -> Poses.topic(writer, "/a", 1, Double.NaN, 3, 4, 5)));
    inspection.selection().point(new FrameLocation("speed", Side.BASELINE, 4));
    stage.show();
  }

  @AfterEach
  void letGo() {
    interact(() -> inspection.showBaseline(null));
  }

  @Test
  void followsMouseAndKeys() {
    clickOn(".plot-canvas");
    assertThat(inspection.selection().event().index()).isEqualTo(2);
    double fitted = model.axis(636).nsPerPixel();
    type(KeyCode.RIGHT, KeyCode.W);
    assertThat(inspection.selection().event().index()).isEqualTo(3);
    assertThat(model.axis(636).nsPerPixel()).isLessThan(fitted);
    clickOn("Pin");
    assertThat(model.rowsProperty().get().getFirst().pinned()).isTrue();
  }
}
