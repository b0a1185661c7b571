package dev.reprise.views.verdict;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Tweaks;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Finding;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Worst;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Glyphs;
import dev.reprise.views.theme.Palette;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The findings, causes first. Choosing one selects where it first shows. */
public final class DivergenceList extends BorderPane {
  private final FrameViewModel frames;
  private final CodeViewModel code;

  /** The titles of the cards that show their details. */
  private final Set<String> expanded = new HashSet<>();

  private final ListView<Finding> list = new ListView<>();

  /** Set while the list follows the selection, so that this is not taken for the user's choice. */
  private boolean following;

  public DivergenceList(
      FrameViewModel frames, CodeViewModel code, ObservableValue<Palette> palette) {
    this.code = code;
    this.frames = frames;
    Inspection inspection = frames.inspection();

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
    code.diffsProperty().addListener((_, _, _) -> list.refresh());
    list.addEventHandler(KeyEvent.KEY_PRESSED, this::handleKey);

    setCenter(list);
  }

  @Override
  public void requestFocus() {
    list.requestFocus();
  }

  /** Shows or hides those of the selected card, or else of the first. */
  public void toggleDetails() {
    Optional.ofNullable(list.getSelectionModel().getSelectedItem())
        .or(() -> list.getItems().stream().findFirst())
        .ifPresent(this::toggleDetails);
  }

  private void handleKey(KeyEvent key) {
    Finding selected = list.getSelectionModel().getSelectedItem();
    if (selected != null && key.getCode() == KeyCode.ENTER && list.isFocused()) {
      toggleDetails(selected);
      key.consume();
    } else if (selected != null) {
      Controls.copyOn(key, selected::text);
    }
  }

  private void toggleDetails(Finding finding) {
    if (!expanded.remove(finding.title())) {
      expanded.add(finding.title());
    }
    list.refresh();
  }

  private void goToWorst(Finding finding) {
    Worst worst = requireNonNull(finding.worst());
    frames.inspection().selectFrame(finding.title(), worst.baselineIndex(), worst.field());
  }

  /** A node with several cards has its changes on the first. */
  private FindingCard card(Finding finding, int place) {
    boolean first =
        list.getItems().stream()
            .limit(place)
            .noneMatch(earlier -> earlier.changes().equals(finding.changes()));
    return new FindingCard(
        finding,
        first ? finding.changes().describe() : "",
        code.diffOf(finding)
            .filter(_ -> first)
            .map(diff -> new DiffPane(diff, code::open))
            .orElse(null),
        expanded.contains(finding.title()),
        () -> goToWorst(finding),
        () -> toggleDetails(finding));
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
      setOnMouseClicked(
          click -> {
            if (Stream.iterate((Node) click.getTarget(), Objects::nonNull, Node::getParent)
                .noneMatch(Hyperlink.class::isInstance)) {
              choose(getItem());
            }
          });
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
      VBox lines = card(finding, getIndex());
      lines.prefWidthProperty().bind(list.widthProperty().subtract(52));
      lines.maxWidthProperty().bind(lines.prefWidthProperty());
      setGraphic(new HBox(6, glyph, lines));
      setAccessibleText(finding.text());
    }
  }
}
