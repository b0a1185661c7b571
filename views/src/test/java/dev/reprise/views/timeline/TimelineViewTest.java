package dev.reprise.views.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Runs;
import dev.reprise.views.theme.Palette;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.testfx.framework.junit5.ApplicationTest;

class TimelineViewTest extends ApplicationTest {
  private static final int FRAMES = 100_000;

  @RegisterExtension final Runs runs = new Runs();
  private final Inspection inspection = new Inspection();
  private final TimelineViewModel model = new TimelineViewModel(inspection);
  private TimelineView view;

  @Override
  public void start(Stage stage) throws IOException {
    view = new TimelineView(inspection, model, new SimpleObjectProperty<>(Palette.LIGHT));
    Scene scene = new Scene(view, 900, 200);
    scene.setUserAgentStylesheet(Palette.LIGHT.controlsStylesheet());
    scene.setOnKeyPressed(view::handleKey);
    inspection.showBaseline(
        runs.of(writer -> Runs.topic(writer, "/a", LongStream.range(0, FRAMES).toArray())));
    stage.setScene(scene);
    stage.show();
  }

  @AfterEach
  void letGo() {
    interact(() -> inspection.showBaseline(null));
  }

  @Test
  void drawsASingleDivergingFrame() {
    assertThat(colourAt(61_234)).isNotEqualTo(Palette.LIGHT.cause());
    interact(() -> inspection.showVerdict(Runs.verdict(Runs.diverged("/a", FRAMES, 61_234))));
    assertThat(colourAt(61_234)).isEqualTo(Palette.LIGHT.cause());
  }

  @Test
  void followsMouseAndKeys() {
    interact(() -> inspection.showVerdict(Runs.verdict(Runs.diverged("/a", FRAMES, 10, 61_234))));
    clickOn(
        view.localToScreen(
            NameColumn.WIDTH_PIXELS + model.axis().xOf(30_000), NameColumn.TOP_PIXELS + 10));
    assertThat(inspection.selection().event().index()).isBetween(29_500, 30_500);
    type(KeyCode.N, KeyCode.PERIOD, KeyCode.PERIOD, KeyCode.COMMA);
    assertThat(inspection.selection().event().index()).isEqualTo(61_235);
    TimeAxis fitted = model.axis();
    type(KeyCode.W);
    assertThat(model.axis().nsPerPixel()).isLessThan(fitted.nsPerPixel());
    long startNs = model.axis().startNs();
    type(KeyCode.D);
    assertThat(model.axis().startNs()).isGreaterThan(startNs);
    push(KeyCode.SHIFT, KeyCode.F);
    assertThat(model.axis()).isEqualTo(fitted);
  }

  @Test
  void keysRestWhileAPlaceIsTyped() {
    interact(view::requestFocus);
    TimeAxis fitted = model.axis();
    type(KeyCode.G, KeyCode.W);
    assertThat(model.axis()).isEqualTo(fitted);
    assertThat(lookup("#go-to").queryTextInputControl().getText()).isEqualTo("w");
    type(KeyCode.BACK_SPACE).write("#99").type(KeyCode.ENTER, KeyCode.RIGHT);
    assertThat(inspection.selection().event().index()).isEqualTo(100);
  }

  @Test
  void theOverviewMovesTheView() {
    interact(() -> model.zoom(20, 0));
    clickOn("#overview");
    assertThat(model.axis().timeAt(model.widthPixels() / 2)).isBetween(49_000L, 51_000L);
  }

  private Color colourAt(long timeNs) {
    AtomicReference<Image> image = new AtomicReference<>();
    interact(() -> image.set(view.snapshot(null, null)));
    return image
        .get()
        .getPixelReader()
        .getColor(
            NameColumn.WIDTH_PIXELS + (int) model.axis().xOf(timeNs), NameColumn.TOP_PIXELS + 12);
  }
}
