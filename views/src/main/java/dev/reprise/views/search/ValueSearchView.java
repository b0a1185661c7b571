package dev.reprise.views.search;

import atlantafx.base.theme.Tweaks;
import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.NameLabel;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.theme.RowTreeCell;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/** Each topic that has a match, and under it when. It takes no room while nothing is searched. */
public final class ValueSearchView extends BorderPane {
  private static final int MAX_STRETCHES = 200;
  private static final int ROW_PIXELS = 22;

  /**
   * @param frame the one that choosing the row selects
   * @param topic whether the row names a topic, whose end must stay in view
   */
  private record Hit(Matches matches, int frame, String name, String detail, boolean topic) {}

  private final ValueSearch model;
  private final TreeView<Hit> tree = new TreeView<>(new TreeItem<>());

  /** Whether a row is being highlighted for the selection, and not chosen by the user. */
  private boolean following;

  private boolean awaitingFirst;

  public ValueSearchView(ValueSearch model, ObservableValue<Palette> palette) {
    this.model = model;
    Controls.addStylesheet(this, "search.css");
    getStyleClass().add("value-search");
    Label status = new Label();
    status.setId("value-search-status");
    status.setWrapText(true);
    status.setMinHeight(USE_PREF_SIZE);
    status.setMaxWidth(Double.MAX_VALUE);
    status.textProperty().bind(model.statusProperty());
    HBox.setHgrow(status, Priority.ALWAYS);
    Button stop = new Button("Stop");
    stop.setMinWidth(USE_PREF_SIZE);
    stop.setOnAction(_ -> model.stop());
    Controls.showWhile(stop, model.runningProperty());
    HBox head = new HBox(status, stop);
    head.getStyleClass().add("search-head");
    tree.setId("value-matches");
    tree.setAccessibleText("Frames with a matching value");
    tree.getStyleClass().add(Tweaks.EDGE_TO_EDGE);
    tree.setShowRoot(false);
    tree.setFixedCellSize(ROW_PIXELS);
    tree.setCellFactory(_ -> new HitCell(palette));
    tree.getSelectionModel().selectedItemProperty().addListener((_, _, _) -> choose());
    Controls.showWhile(tree, model.matchesProperty().map(found -> !found.isEmpty()));
    setTop(head);
    setCenter(tree);
    Controls.showWhile(this, model.statusProperty().isNotEmpty());
    tree.visibleProperty()
        .subscribe(any -> VBox.setVgrow(this, any ? Priority.ALWAYS : Priority.NEVER));
    tree.setPrefHeight(4 * ROW_PIXELS);
    model.matchesProperty().subscribe(this::show);
    model.inspection().selection().eventProperty().addListener((_, _, event) -> follow(event));
    model.runningProperty().subscribe(() -> awaitingFirst = false);
    palette.addListener((_, _, _) -> tree.refresh());
  }

  /** Takes the keyboard, and selects the first match; if there is none yet, once it is found. */
  public void chooseFirst() {
    awaitingFirst = model.isRunning() && !model.hasMatches();
    if (model.hasMatches()) {
      tree.requestFocus();
      tree.getSelectionModel().clearSelection();
      tree.getSelectionModel().selectFirst();
    }
  }

  private void choose() {
    TreeItem<Hit> item = tree.getSelectionModel().getSelectedItem();
    if (item != null && item.getValue() != null && !following) {
      model.select(item.getValue().matches(), item.getValue().frame());
    }
  }

  /** Highlights the stretch that holds the selected frame, or its topic if that is folded. */
  private void follow(@Nullable EventRef event) {
    TreeItem<Hit> chosen = tree.getSelectionModel().getSelectedItem();
    for (TreeItem<Hit> topic : tree.getRoot().getChildren()) {
      Matches matches = topic.getValue().matches();
      if (event != null && matches.isOn(event) && matches.frames().get(event.index())) {
        TreeItem<Hit> row =
            topic.getChildren().reversed().stream()
                .filter(
                    stretch -> topic.isExpanded() && stretch.getValue().frame() <= event.index())
                .findFirst()
                .orElse(topic);
        if (!row.equals(chosen)
            && !(topic.equals(chosen) && event.index() == topic.getValue().frame())) {
          following = true;
          tree.getSelectionModel().select(row);
          following = false;
          tree.scrollTo(Math.max(0, tree.getRow(row) - (int) (tree.getHeight() / ROW_PIXELS / 2)));
        }
      }
    }
  }

  /** A search only adds topics and stretches, so the rows stay, and with them the user's place. */
  private void show(List<Matches> found) {
    List<TreeItem<Hit>> topics = tree.getRoot().getChildren();
    if (found.isEmpty()) {
      tree.getSelectionModel().clearSelection();
      topics.clear();
    }
    for (int place = 0; place < found.size(); place++) {
      Matches matches = found.get(place);
      if (place == topics.size()) {
        topics.add(new TreeItem<>());
        topics.getLast().setExpanded(place == 0 && matches.stretches().skip(8).findAny().isEmpty());
      }
      TreeItem<Hit> topic = topics.get(place);
      topic.setValue(
          new Hit(
              matches,
              matches.frames().nextSetBit(0),
              Printable.line(matches.topic()),
              count(matches.frames().cardinality()),
              true));
      List<Matches.Stretch> stretches = matches.stretches().limit(MAX_STRETCHES + 1).toList();
      for (int index = 0; index < stretches.size(); index++) {
        if (index == topic.getChildren().size()) {
          topic.getChildren().add(new TreeItem<>());
        }
        topic.getChildren().get(index).setValue(hit(matches, stretches.get(index), index));
      }
    }
    if (awaitingFirst) {
      chooseFirst();
    }
  }

  private Hit hit(Matches matches, Matches.Stretch stretch, int place) {
    String time =
        model
            .frame(matches, stretch.first())
            .map(first -> model.inspection().time(first.timeNs()))
            .orElse("");
    return place == MAX_STRETCHES
        ? new Hit(matches, stretch.first(), "More: F3 goes on", "", false)
        : new Hit(
            matches, stretch.first(), time, count(stretch.last() - stretch.first() + 1), false);
  }

  private static String count(int frames) {
    return Units.count(frames, "frame");
  }

  private final class HitCell extends RowTreeCell<Hit> {
    private final ObservableValue<Palette> palette;
    private final NameLabel name = new NameLabel();
    private final Label run = Controls.label("", "detail");
    private final Label detail = Controls.label("", "detail");

    private final Tooltip tip = new Tooltip();

    HitCell(ObservableValue<Palette> palette) {
      super(6);
      this.palette = palette;
      row.getChildren().addAll(name, run, detail);
      // A row that is chosen already is selected again.
      row.setOnMouseClicked(_ -> choose());

      name.setMaxWidth(Double.MAX_VALUE);
      HBox.setHgrow(name, Priority.ALWAYS);
      run.setMinWidth(USE_PREF_SIZE);
      detail.setMinWidth(USE_PREF_SIZE);
    }

    @Override
    protected void updateItem(@Nullable Hit hit, boolean empty) {
      super.updateItem(hit, empty);
      showRow(!empty && hit != null);
      setTooltip(empty || hit == null ? null : tip);
      setAccessibleText(null);
      if (!empty && hit != null) {
        Side side = hit.matches().side();
        boolean twoRuns = model.inspection().candidate() != null;
        name.setName(hit.name());
        detail.setText(twoRuns && hit.topic() ? "" : hit.detail());
        run.setText(twoRuns && hit.topic() ? Inspection.nameOf(side) : "");
        run.setGraphic(
            twoRuns && hit.topic() ? new Rectangle(7, 7, palette.getValue().of(side)) : null);
        tip.setText(
            Phrases.join(
                " · ",
                hit.name(),
                hit.topic() ? Printable.line(hit.matches().path()) : "",
                twoRuns ? Inspection.nameOf(side) : "",
                hit.detail()));
        setAccessibleText(tip.getText());
      }
    }
  }
}
