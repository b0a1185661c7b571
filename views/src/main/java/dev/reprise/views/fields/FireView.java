package dev.reprise.views.fields;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.frame.FireTable;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.FrameLink;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.NameLabel;
import dev.reprise.views.theme.Typeface;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** The selected fire, or the one that wrote the selected frame. Its frames are links. */
public final class FireView extends ScrollPane {
  private final Inspection inspection;
  private final GridPane grid = new GridPane(20, 3);
  private String text = "";

  /**
   * @param shown it does no work while this is false
   */
  public FireView(Inspection inspection, ObservableValue<Boolean> shown) {
    Controls.addStylesheet(this, "fields.css");
    this.inspection = inspection;
    setId("fire");
    setFitToWidth(true);
    setContent(grid);
    grid.getStyleClass().add("fire");
    Controls.copyWithKeys(this, () -> text);
    inspection.selection().eventProperty().when(shown).subscribe(this::show);
  }

  private void show(@Nullable EventRef selected) {
    grid.getChildren().clear();
    text = "";
    EventRef event = selected == null ? null : FrameLink.fireOf(inspection, selected);
    if (event == null || !(event.lane() instanceof NodeLane node)) {
      grid.addRow(0, Controls.label("Select a fire, or a frame that a node wrote.", "remark"));
      return;
    }
    FireTable table = FireTable.of(inspection, node, event);
    text = table.text();
    for (FireTable.Row row : table.rows()) {
      int line = grid.getRowCount();
      if (row.cells().isEmpty()) {
        grid.addRow(line, title(row, "fire-heading"));
        for (Side side : table.sides().size() > 1 ? table.sides() : List.<Side>of()) {
          grid.addRow(line, Controls.label(FrameViewModel.titleOf(side), "fire-heading"));
        }
      } else {
        grid.addRow(line, title(row, "fire-name"));
        row.cells().forEach(cell -> grid.addRow(line, control(cell)));
      }
    }
  }

  private static HBox title(FireTable.Row row, String styleClass) {
    Label label = Controls.label(row.label(), styleClass);
    label.setMinWidth(USE_PREF_SIZE);
    return new HBox(4, label, new NameLabel(row.name(), styleClass));
  }

  private Labeled control(FireTable.Cell cell) {
    EventRef target = cell.target();
    Labeled control =
        target == null
            ? new Label(cell.text())
            : Controls.link(cell.text(), () -> inspection.selection().select(target));
    control.setMinWidth(Math.min(160, Typeface.PLAIN.width(cell.text()) + 4));
    return control;
  }
}
