package dev.reprise.views.tree;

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
import org.testfx.util.WaitForAsyncUtils;

class OutlineViewTest extends ApplicationTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Inspection inspection = new Inspection();
  private OutlineView view;

  @Override
  public void start(Stage stage) throws IOException {
    view =
        new OutlineView(
            new OutlineViewModel(inspection, Runnable::run, Runnable::run),
            new SimpleObjectProperty<>(Palette.LIGHT));
    inspection.showBaseline(
        runs.of(
            writer -> {
              Runs.topic(writer, "/a", 1);
              Poses.topic(writer, "/b", 1);
            }));
    Application.setUserAgentStylesheet(Palette.LIGHT.controlsStylesheet());
    stage.setScene(new Scene(view, 250, 300));
    stage.show();
  }

  @AfterEach
  void letGo() {
    interact(() -> inspection.showBaseline(null));
  }

  /** Other tests get the same stage, which would keep a width that was set. */
  @AfterEach
  void freeTheWidth() {
    interact(() -> view.getScene().getWindow().sizeToScene());
  }

  @Test
  void asksForNoLayoutOnceItsNamesAreShortened() {
    interact(() -> view.getScene().getWindow().setWidth(70));
    WaitForAsyncUtils.waitForFxEvents();
    interact(
        () -> {
          for (int pulse = 0; pulse < 10; pulse++) {
            view.applyCss();
            view.layout();
          }
          assertThat(view.isNeedsLayout()).isFalse();
        });
  }

  @Test
  void choosesTheBestMatchWithEnter() {
    interact(view::focusSearch);
    write("spd").type(KeyCode.ENTER);
    assertThat(inspection.selection().event().lane().name()).isEqualTo("/b");
    assertThat(inspection.selection().location().path()).isEqualTo("speed");
  }
}
