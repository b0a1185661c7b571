package dev.reprise.views.recording;

import atlantafx.base.theme.Tweaks;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.views.theme.Controls;
import javafx.geometry.VPos;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** The list of pages beside the open one. */
public final class RecordingView extends SplitPane {
  private final ListView<RecordingViewModel.Page> pages = new ListView<>();
  private final BorderPane page = new BorderPane();
  private final Label remark = new Label();
  private final GridPane facts = new GridPane(14, 4);
  private final ScrollPane overview = new ScrollPane(facts);
  private final TextArea preview = new TextArea();
  private boolean listing;

  public RecordingView(RecordingViewModel model) {
    Controls.addStylesheet(this, "recording.css");
    getStyleClass().add("recording");
    pages.setId("recording-pages");
    pages.setAccessibleText("Overviews and attachments");
    pages.getStyleClass().add(Tweaks.EDGE_TO_EDGE);
    pages.setFixedCellSize(24);
    pages.setCellFactory(_ -> new PageCell());
    pages
        .getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, chosen) -> {
              if (!listing && chosen != null && !chosen.equals(model.pageProperty().get())) {
                model.open(chosen);
              }
            });
    remark.getStyleClass().add("remark");
    remark.setWrapText(true);
    facts.getStyleClass().add("facts");
    overview.setFitToWidth(true);
    overview.setFocusTraversable(true);
    preview.setId("attachment");
    preview.setAccessibleText("Attachment");
    preview.setEditable(false);
    getItems().addAll(pages, page);
    setDividerPositions(0.28);
    setResizableWithParent(pages, false);
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        key ->
            Controls.copyOn(
                key,
                () ->
                    preview.getSelectedText().isEmpty()
                        ? model.contentProperty().get().text()
                        : preview.getSelectedText()));
    model
        .pagesProperty()
        .subscribe(
            all -> {
              listing = true;
              pages.getItems().setAll(all);
              pages
                  .getSelectionModel()
                  .select(pages.getItems().indexOf(model.pageProperty().get()));
              listing = false;
            });
    model
        .pageProperty()
        .addListener(
            (_, _, open) -> pages.getSelectionModel().select(pages.getItems().indexOf(open)));
    model.contentProperty().subscribe(this::show);
  }

  private void show(Content content) {
    remark.setText(content.remark());
    preview.setText(content.preview());
    facts.getChildren().clear();
    int row = 0;
    for (Fact fact : content.facts()) {
      Label name =
          Controls.label(
              (fact.worrying() ? "⚠ " : "") + fact.name(),
              fact.worrying() ? "worrying" : "fact-name");
      name.setMinWidth(USE_PREF_SIZE);
      GridPane.setValignment(name, VPos.TOP);
      Label value = new Label(Printable.block(fact.value(), ""));
      value.setWrapText(true);
      value.setMinHeight(USE_PREF_SIZE);
      GridPane.setHgrow(value, Priority.ALWAYS);
      facts.addRow(row++, name, value);
    }
    overview.setAccessibleText(content.facts().isEmpty() ? "" : content.text());
    page.setTop(content.remark().isEmpty() ? null : remark);
    page.setCenter(content.preview().isEmpty() ? overview : preview);
  }

  private static final class PageCell extends ListCell<RecordingViewModel.Page> {
    PageCell() {
      setPrefWidth(0);
      setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
    }

    @Override
    protected void updateItem(RecordingViewModel.@Nullable Page item, boolean empty) {
      super.updateItem(item, empty);
      setText(item == null ? null : item.title());
      getStyleClass().remove("overview");
      if (item != null && item.attachment() == null) {
        getStyleClass().add("overview");
      }
    }
  }
}
