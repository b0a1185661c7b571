package dev.reprise.views.fields;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.views.bytes.BytesView;
import dev.reprise.views.frame.Compared;
import dev.reprise.views.frame.FieldRow;
import dev.reprise.views.model.Runs;
import dev.reprise.views.theme.Palette;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Scene;
import javafx.scene.control.TreeTableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.testfx.framework.junit5.ApplicationTest;

class FieldsViewTest extends ApplicationTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Compared compared = new Compared(runs);
  private final List<String> asked = new ArrayList<>();

  @Override
  public void start(Stage stage) throws IOException {
    FieldsView fields = new FieldsView(compared.frames);
    fields.setOnTolerate((topic, field) -> asked.add("tolerate " + topic + " " + field));
    fields.setOnPlot((topic, path) -> asked.add("plot " + topic + " " + path));
    compared.show(
        compared.json("{\"a\":1,\"b\":[10,20]}"), compared.json("{\"a\":1,\"b\":[10,25]}"));
    stage.setScene(
        new Scene(
            new VBox(
                fields, new BytesView(compared.frames, new SimpleObjectProperty<>(Palette.LIGHT))),
            700,
            560));
    stage.getScene().getStylesheets().add(Palette.LIGHT.controlsStylesheet());
    stage.show();
  }

  @Test
  void offersToTolerateAndPlotADifferingRow() {
    clickOn("Tolerate this");
    clickOn("25");
    type(KeyCode.T, KeyCode.P, KeyCode.UP, KeyCode.T);
    assertThat(asked).containsExactly("tolerate /a b", "tolerate /a b", "plot /a b[1]");
  }

  @Test
  void hidesEqualRowsAndFollowsAnOffset() {
    TreeTableView<FieldRow> table = lookup("#fields").query();
    assertThat(table.getExpandedItemCount()).isEqualTo(4);
    clickOn("#only-differences");
    assertThat(table.getExpandedItemCount()).isEqualTo(2);
    clickOn("#only-differences")
        .clickOn("Next ›")
        .push(KeyCode.SHORTCUT, KeyCode.G)
        .write("0x5")
        .type(KeyCode.ENTER);
    assertThat(table.getSelectionModel().getSelectedItem().getValue().path()).isEqualTo("a");
    type(KeyCode.CLOSE_BRACKET);
    assertThat(compared.frames.location().frameOffset()).isEqualTo(16);
  }
}
