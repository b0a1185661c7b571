package dev.reprise.views.plot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.views.model.FrameLocation;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Runs;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.timeline.TimelineViewModel;
import dev.reprise.views.tree.Poses;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javafx.application.Application;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import javafx.stage.Stage;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.framework.junit5.ApplicationTest;

class PlotViewTest extends ApplicationTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Inspection inspection = new Inspection();
  private final TimelineViewModel timeline = new TimelineViewModel(inspection);
  private PlotView view;
  private final PlotViewModel model =
      new PlotViewModel(
          inspection,
          timeline,
          new SimpleObjectProperty<>(Tolerances.NONE),
          Runnable::run,
          Runnable::run);

  @Override
  public void start(Stage stage) throws IOException {
    Application.setUserAgentStylesheet(Palette.LIGHT.controlsStylesheet());
    view = new PlotView(model, new SimpleObjectProperty<>(Palette.LIGHT));
    stage.setScene(new Scene(view, 700, 280));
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
    double fitted = timeline.axis().nsPerPixel();
    type(KeyCode.RIGHT, KeyCode.W);
    assertThat(inspection.selection().event().index()).isEqualTo(3);
    assertThat(timeline.axis().nsPerPixel()).isLessThan(fitted);
    clickOn("Pin");
    assertThat(model.charts().getFirst().isPinned()).isTrue();
    interact(() -> view.run(PlotAction.FIT));
    type(KeyCode.UP);
    assertThat(inspection.selection().event().index()).isEqualTo(4);
  }

  @Test
  void savesWhatIsOnScreenAsPng(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("plot.png");
    interact(() -> view.current().orElseThrow().savePng(file));
    BufferedImage image = ImageIO.read(file.toFile());
    Color line = Palette.LIGHT.baseline();
    assertThat(image.getRGB(0, 0, 700, image.getHeight(), null, 0, 700))
        .contains(Raster.rgb(255 * line.getRed(), 255 * line.getGreen(), 255 * line.getBlue()));
  }
}
