package dev.reprise.views.messages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.JsonTopics;
import dev.reprise.views.model.Runs;
import dev.reprise.views.theme.Palette;
import java.io.IOException;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Scene;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.testfx.framework.junit5.ApplicationTest;

class MessagesViewTest extends ApplicationTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Inspection inspection = new Inspection();
  private MessagesView view;

  @Override
  public void start(Stage stage) throws IOException {
    view =
        new MessagesView(
            new MessagesViewModel(inspection, Runnable::run, Runnable::run, Runnable::run),
            new SimpleObjectProperty<>(Palette.LIGHT));
    inspection.showBaseline(log("up", "planning", "done"));
    inspection.showCandidate(Candidate.of(log("up", "planning", "stuck")));
    Application.setUserAgentStylesheet(Palette.LIGHT.controlsStylesheet());
    stage.setScene(new Scene(view, 450, 300));
    stage.show();
  }

  @AfterEach
  void letGo() {
    interact(() -> inspection.showBaseline(null));
  }

  @Test
  void worksByKeysAndFollowsTheSelection() {
    ListView<Row> list = lookup("#messages").query();
    interact(() -> inspection.selection().stepBy(1));
    assertThat(list.getSelectionModel().getSelectedItem().line().entry().text())
        .isEqualTo("planning");
    interact(list::requestFocus);
    type(KeyCode.E, KeyCode.E);
    assertThat(inspection.selection().event())
        .extracting(EventRef::side, EventRef::index)
        .containsExactly(Side.CANDIDATE, 2);
    interact(view::focusFilter);
    write("up").type(KeyCode.ENTER);
    assertThat(inspection.selection().event())
        .extracting(EventRef::side, EventRef::index)
        .containsExactly(Side.BASELINE, 0);
  }

  private IndexedRecording log(String... texts) throws IOException {
    String[] lines =
        Stream.of(texts).map(text -> "{'message':'" + text + "'}").toArray(String[]::new);
    return runs.of(writer -> JsonTopics.topic(writer, "/log", "foxglove.Log", lines));
  }
}
