package dev.reprise.views.verdict;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Tweaks;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Finding;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Glyphs;
import dev.reprise.views.theme.Palette;
import java.util.function.Predicate;
import javafx.beans.value.ObservableValue;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The findings, causes first. Choosing one selects where it first shows. */
public final class DivergenceList extends BorderPane {
  private final FrameViewModel frames;
  private final ListView<Finding> list = new ListView<>();

  /** Set while the list follows the selection, so that this is not taken for the user's choice. */
  private boolean following;

  public DivergenceList(FrameViewModel frames, ObservableValue<Palette> palette) {
    this.frames = frames;
    Inspection inspection = frames.inspection();
    Label title = Controls.label("Divergences", "pane-title");
    title.setMaxWidth(Double.MAX_VALUE);
    Label empty = Controls.label("", "remark");
    ObservableValue<String> ofReport =
        frames
            .reportProperty()
            .map(report -> requireNonNull(report).exitCode() == ExitCode.PASS)
            .map(passed -> passed ? "No divergences." : "The report names none.");
    ObservableValue<String> ofVerdict =
        inspection.verdictProperty().map(_ -> "No divergences.").orElse("Nothing compared yet.");
    empty.textProperty().bind(ofVerdict.flatMap(ofReport::orElse));
    list.setId("divergences");
    list.setAccessibleText("Divergences");
    list.getStyleClass().addAll(Tweaks.EDGE_TO_EDGE, "divergences");
    list.setPlaceholder(empty);
    list.setCellFactory(_ -> new FindingCell(palette));
    list.getSelectionModel().selectedItemProperty().addListener((_, _, finding) -> choose(finding));
    inspection
        .findingsProperty()
        .subscribe(
            findings -> {
              following = true;
              list.getItems().setAll(findings);
              following = false;
              follow(inspection.selection().event());
            });
    inspection.selection().eventProperty().addListener((_, _, event) -> follow(event));
    frames
        .headingProperty()
        .addListener(
            (_, _, _) -> {
              if (!frames.topic().isEmpty()) {
                follow(inspection.selection().event());
              }
            });
    palette.addListener((_, _, _) -> list.refresh());
    setTop(title);
    setCenter(list);
  }

  @Override
  public void requestFocus() {
    list.requestFocus();
  }

  private void choose(@Nullable Finding finding) {
    if (!following && finding != null) {
      frames.showFinding(finding);
    }
  }

  private void follow(@Nullable EventRef event) {
    Predicate<Finding> onLane =
        finding ->
            event == null
                ? finding.event() == null && finding.title().equals(frames.topic())
                : finding.event() != null && finding.event().lane().isSameAs(event.lane());
    Finding selected = list.getSelectionModel().getSelectedItem();
    if (selected == null || !onLane.test(selected)) {
      following = true;
      list.getItems().stream()
          .filter(onLane)
          .findFirst()
          .ifPresentOrElse(
              list.getSelectionModel()::select, list.getSelectionModel()::clearSelection);
      following = false;
    }
  }

  private final class FindingCell extends ListCell<Finding> {
    private final ObservableValue<Palette> palette;

    FindingCell(ObservableValue<Palette> palette) {
      this.palette = palette;
      // Wraps at the list's width instead of scrolling sideways.
      setPrefWidth(0);
      setOnMouseClicked(_ -> choose(getItem()));
    }

    @Override
    protected void updateItem(@Nullable Finding finding, boolean empty) {
      super.updateItem(finding, empty);
      if (empty || finding == null) {
        setGraphic(null);
        setAccessibleText(null);
        return;
      }
      Canvas glyph = new Canvas(14, 16);
      Glyphs.draw(glyph.getGraphicsContext2D(), palette.getValue(), finding.mark(), 7, 8);
      VBox lines =
          new VBox(
              2,
              line(finding.title(), "finding-title"),
              line(finding.where(), "finding-where"),
              line(finding.what(), "finding-what"));
      lines.prefWidthProperty().bind(list.widthProperty().subtract(52));
      lines.maxWidthProperty().bind(lines.prefWidthProperty());
      setGraphic(new HBox(6, glyph, lines));
      setAccessibleText(finding.title() + ", " + finding.where() + ", " + finding.what());
    }

    private Label line(String text, String styleClass) {
      Label label = Controls.label(Printable.block(text, ""), styleClass);
      label.setWrapText(true);
      label.setMinHeight(USE_PREF_SIZE);
      return label;
    }
  }
}
