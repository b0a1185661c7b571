package dev.reprise.views.messages;

import atlantafx.base.theme.Tweaks;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.meaning.LogEntry;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** The list under its filters. It follows the selection's time, and a chosen line is selected. */
public final class MessagesView extends BorderPane {
  /** The levels to choose from, each with those above it. */
  public static final List<LogEntry.Level> LEVELS =
      List.of(LogEntry.Level.DEBUG, LogEntry.Level.INFO, LogEntry.Level.WARN, LogEntry.Level.ERROR);

  private final MessagesViewModel model;
  private final ListView<Row> list = new ListView<>();
  private final TextField text = new TextField();
  private final ComboBox<String> nodes = new ComboBox<>();

  /**
   * Whether the list and the selection are being brought in line, which is not the user's choice.
   */
  private boolean following;

  /** A call of {@link #selectDiffering} that came before the lines were read; or 0. */
  private int waitingDirection;

  public MessagesView(MessagesViewModel model, ObservableValue<Palette> palette) {
    this.model = model;
    Controls.addStylesheet(this, "messages.css");
    getStyleClass().add("messages");
    list.setId("messages");
    list.setAccessibleText("Logged messages");
    list.getStyleClass().add(Tweaks.EDGE_TO_EDGE);
    list.setFixedCellSize(RowCell.HEIGHT_PIXELS);
    list.setCellFactory(_ -> new RowCell(model.inspection(), palette));
    list.getSelectionModel().selectedItemProperty().addListener((_, _, row) -> choose(row));
    list.setOnMouseClicked(_ -> choose(list.getSelectionModel().getSelectedItem()));
    list.setOnKeyPressed(this::handleKey);
    // In this order, so that showing the view gives the keyboard to the list.
    setCenter(list);
    setTop(filters());
    list.setPlaceholder(Controls.remark(model.remarkProperty()));
    Label counts = Controls.remark(model.remarkProperty());
    model.rowsProperty().subscribe(rows -> setBottom(rows.isEmpty() ? null : counts));
    palette.addListener((_, _, _) -> list.refresh());
    model
        .rowsProperty()
        .subscribe(
            rows -> {
              quietly(() -> list.setItems(FXCollections.observableList(rows)));
              follow();
              if (waitingDirection != 0 && model.isRead()) {
                selectDiffering(waitingDirection);
              }
            });
    model.inspection().selection().eventProperty().addListener((_, _, _) -> follow());
    model.shownProperty().addListener((_, _, _) -> follow());
  }

  public static String titleOf(LogEntry.Level least) {
    return switch (least) {
      case DEBUG, OK -> "All levels";
      case INFO -> "Info and up";
      case WARN, STALE -> "Warnings and up";
      case ERROR, FATAL -> "Errors";
    };
  }

  public void focusFilter() {
    text.requestFocus();
    text.selectAll();
  }

  public void chooseNode() {
    nodes.requestFocus();
    nodes.show();
  }

  /** To the next (1) or previous (-1) line that differs, going round at the ends. */
  public void selectDiffering(int direction) {
    waitingDirection = model.isRead() ? 0 : direction;
    List<Row> rows = list.getItems();
    int from = list.getSelectionModel().getSelectedIndex();
    int start = from < 0 && direction < 0 ? 0 : from;
    IntStream.rangeClosed(1, rows.size())
        .map(step -> Math.floorMod(start + direction * step, rows.size()))
        .filter(index -> rows.get(index).presence().differs())
        .findFirst()
        .ifPresent(
            index -> {
              list.requestFocus();
              list.getSelectionModel().select(index);
              reveal(index);
            });
  }

  private HBox filters() {
    ComboBox<LogEntry.Level> levels = new ComboBox<>(FXCollections.observableArrayList(LEVELS));
    levels.setAccessibleText("Least level");
    levels.setConverter(shownAs(MessagesView::titleOf));
    levels.valueProperty().bindBidirectional(model.leastLevelProperty());
    nodes.setAccessibleText("Node");
    nodes.setConverter(shownAs(Printable::line));
    model
        .nodesProperty()
        .subscribe(
            names -> {
              nodes.getItems().setAll(names);
              nodes.setValue(model.nodeProperty().get());
            });
    model.nodeProperty().subscribe(nodes::setValue);
    nodes.setOnAction(
        _ -> Optional.ofNullable(nodes.getValue()).ifPresent(model.nodeProperty()::set));
    Stream.of(levels, nodes).forEach(box -> box.setPrefWidth(112));
    text.setId("messages-filter");
    text.setPromptText("Filter");
    text.setAccessibleText("Words that a line must have");
    text.setPrefColumnCount(4);
    text.textProperty().bindBidirectional(model.textProperty());
    text.setOnKeyPressed(this::handleFilterKey);
    HBox.setHgrow(text, Priority.ALWAYS);
    ToggleButton differing = new ToggleButton("Differing");
    differing.setMinWidth(USE_PREF_SIZE);
    differing.setTooltip(new Tooltip("Only the lines that differ between the runs"));
    differing.selectedProperty().bindBidirectional(model.onlyDifferingProperty());
    Controls.showWhile(differing, model.comparedProperty());
    HBox filters = new HBox(text, levels, nodes, differing);
    filters.getStyleClass().add("filters");
    return filters;
  }

  private void handleFilterKey(KeyEvent key) {
    if (key.getCode() == KeyCode.ESCAPE && !text.getText().isEmpty()) {
      text.clear();
      key.consume();
    } else if (key.getCode() == KeyCode.DOWN || key.getCode() == KeyCode.ENTER) {
      list.requestFocus();
      quietly(list.getSelectionModel()::selectFirst);
      choose(list.getSelectionModel().getSelectedItem());
      list.scrollTo(0);
      key.consume();
    }
  }

  private void handleKey(KeyEvent key) {
    Row row = list.getSelectionModel().getSelectedItem();
    if (key.getCode() == KeyCode.E && !key.isShortcutDown() && !key.isAltDown()) {
      selectDiffering(key.isShiftDown() ? -1 : 1);
      key.consume();
    } else if (row != null && key.getCode() == KeyCode.ENTER) {
      choose(row);
      key.consume();
    } else if (row != null) {
      Controls.copyOn(key, () -> RowCell.describe(row, model.inspection()));
    }
  }

  private void choose(@Nullable Row row) {
    if (row != null && !following) {
      quietly(() -> model.select(row));
    }
  }

  private void follow() {
    if (following || !model.shownProperty().get()) {
      return;
    }
    int index = model.rowAtSelection();
    if (index != list.getSelectionModel().getSelectedIndex()) {
      quietly(() -> list.getSelectionModel().clearAndSelect(index));
      reveal(index);
    }
  }

  private void reveal(int index) {
    list.scrollTo(Math.max(0, index - (int) (list.getHeight() / RowCell.HEIGHT_PIXELS / 2)));
  }

  private void quietly(Runnable change) {
    boolean before = following;
    following = true;
    try {
      change.run();
    } finally {
      following = before;
    }
  }

  private static <T> StringConverter<T> shownAs(Function<T, String> title) {
    return new StringConverter<>() {
      @Override
      public String toString(@Nullable T item) {
        return item == null ? "" : title.apply(item);
      }

      @Override
      public T fromString(String typed) {
        throw new UnsupportedOperationException("The box is not editable");
      }
    };
  }
}
