package dev.reprise.views.scene;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Runs;
import dev.reprise.views.theme.Palette;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import javafx.application.Application;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.testfx.framework.junit5.ApplicationTest;

class SceneViewTest extends ApplicationTest {
  @RegisterExtension final Runs runs = new Runs();

  private final Inspection inspection = new Inspection();
  private final SceneViewModel model =
      new SceneViewModel(
          inspection, new SimpleLongProperty(SceneBag.ns(1)), Runnable::run, Runnable::run);

  @Override
  public void start(Stage stage) throws IOException {
    Application.setUserAgentStylesheet(Palette.LIGHT.controlsStylesheet());
    stage.setScene(
        new Scene(new SceneView(model, new SimpleObjectProperty<>(Palette.LIGHT)), 700, 400));
    model.shownProperty().set(true);
    inspection.showBaseline(run(0));
    inspection.showCandidate(Candidate.of(run(1)));
    stage.show();
  }

  @AfterEach
  void letGo() {
    interact(() -> inspection.showBaseline(null));
  }

  @Test
  void drawsBothRunsAndAnswersToMouseAndKeys() {
    Region canvas = lookup("#scene-canvas").query();
    assertEquals(Palette.LIGHT.baseline(), colourAt(canvas, new Vector(7.5, 0, 0)));
    assertEquals("Worst 4.00 m at 8 s", lookup("#scene-worst").queryButton().getText());
    clickOn("#scene-worst");
    assertEquals(8, requireNonNull(inspection.selection().event()).index());

    Vector pixel = requireNonNull(model.camera().projection().pixelOf(new Vector(7, 2, 0)));
    clickOn(canvas.localToScreen(pixel.x(), pixel.y()));
    EventRef clicked = requireNonNull(inspection.selection().event());
    assertEquals(List.of(Side.CANDIDATE, 6), List.of(clicked.side(), clicked.index()));

    clickOn("worst: 4.00 m at 8 s");
    assertEquals(8, requireNonNull(inspection.selection().event()).index());

    clickOn("Measure");
    type(KeyCode.ENTER, KeyCode.RIGHT, KeyCode.RIGHT, KeyCode.ENTER);
    List<Vector> ends = model.camera().measuredProperty().get();
    assertEquals(
        40 * model.camera().projection().camera().metresPerPixel(),
        ends.getLast().x() - ends.getFirst().x(),
        1e-9);

    push(KeyCode.SHIFT, KeyCode.UP);
    assertFalse(model.camera().isFromAbove());

    clickOn("Compare").clickOn("Best fit");
    assertTrue(
        lookup("#scene-words").queryLabeled().getText().startsWith("A straight or standing run"));
  }

  private Color colourAt(Region canvas, Vector point) {
    Vector pixel = requireNonNull(model.camera().projection().pixelOf(point));
    AtomicReference<Color> colour = new AtomicReference<>(Color.TRANSPARENT);
    interact(
        () ->
            colour.set(
                canvas
                    .snapshot(null, null)
                    .getPixelReader()
                    .getColor((int) pixel.x(), (int) pixel.y())));
    return requireNonNull(colour.get());
  }

  private IndexedRecording run(double veering) throws IOException {
    return runs.of(
        writer -> {
          SceneBag bag = new SceneBag(writer);
          IntStream.rangeClosed(1, 9)
              .forEach(i -> bag.pose("/pose", i, "map", i, veering * Math.max(0, i - 5)));
        });
  }
}
