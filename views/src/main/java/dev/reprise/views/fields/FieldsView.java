package dev.reprise.views.fields;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.reprise.engine.pair.Side;
import dev.reprise.engine.text.Printable;
import dev.reprise.views.frame.FieldRow;
import dev.reprise.views.frame.FramePair;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.frame.LoadedFrame;
import dev.reprise.views.model.Spot;
import java.util.List;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.collections.ObservableList;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeTableColumn;
import javafx.scene.control.TreeTableRow;
import javafx.scene.control.TreeTableView;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** A tree of recorded values, replayed values and their differences. */
public final class FieldsView extends BorderPane {
  private static final PseudoClass DIFFERS = PseudoClass.getPseudoClass("differs");
  private static final int OPEN_LEVELS = 3;

  private final TreeTableView<FieldRow> table = new TreeTableView<>();
  private final TreeTableColumn<FieldRow, String> recorded =
      column("Recorded", 130, row -> row.text(Side.BASELINE));
  private final TreeTableColumn<FieldRow, String> replayed =
      column("Replayed", 130, row -> row.text(Side.CANDIDATE));
  private final TreeTableColumn<FieldRow, String> delta = column("Delta", 100, FieldRow::delta);

  /** Set while the table follows the model, so that this is not taken for the user's choice. */
  private boolean following;

  public FieldsView(FrameViewModel model) {

    table.setId("fields");
    table.setAccessibleText("Fields");
    table.getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE, "fields");
    table.setShowRoot(false);
    table.setFixedCellSize(24);
    table.setColumnResizePolicy(TreeTableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    table
        .getColumns()
        .setAll(
            List.of(
                column("Field", 180, row -> Printable.line(row.name())),
                recorded,
                replayed,
                delta));
    List.of(recorded, replayed, delta).forEach(column -> column.getStyleClass().add("value"));
    table.setRowFactory(_ -> new TintedRow());
    table.setPlaceholder(new Label());
    table
        .getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, item) -> {
              if (!following && item != null && !item.getValue().isRange()) {
                model.selectField(item.getValue().path());
              }
            });
    Label remark = new Label();
    remark.setId("frame-remark");
    remark.getStyleClass().add("remark");
    remark.setWrapText(true);
    remark.textProperty().bind(model.remarkProperty());
    remark.visibleProperty().bind(remark.textProperty().isNotEmpty());
    remark.managedProperty().bind(remark.visibleProperty());
    setTop(remark);
    setCenter(table);
    table.widthProperty().subscribe(_ -> Platform.runLater(this::shareWidth));
    table.getVisibleLeafColumns().subscribe(() -> Platform.runLater(this::shareWidth));
    model.pairProperty().subscribe(this::show);
    model.spotProperty().subscribe(this::reveal);
  }

  private void show(FramePair pair) {
    FieldRow fields = pair.fields();
    following = true;
    table.getSelectionModel().clearSelection();
    table.setRoot(fields == null ? null : new LazyItem(fields, 0));
    following = false;
    table.setVisible(fields != null);
    recorded.setVisible(pair.recorded() != null);
    replayed.setVisible(pair.replayed() != null);
    delta.setVisible(pair.isPaired());
  }

  /** The table would give a hidden column's width to the first one, far from its values. */
  private void shareWidth() {
    List<TreeTableColumn<FieldRow, ?>> shown = List.copyOf(table.getVisibleLeafColumns());
    double total = shown.stream().mapToDouble(TreeTableColumn::getPrefWidth).sum();
    for (TreeTableColumn<FieldRow, ?> column : shown.subList(0, shown.size() - 1)) {
      table.resizeColumn(
          column, table.getWidth() * column.getPrefWidth() / total - column.getWidth());
    }
  }

  private void reveal(Spot spot) {
    TreeItem<FieldRow> item = table.getRoot();
    TreeItem<FieldRow> selected = table.getSelectionModel().getSelectedItem();
    if (item == null
        || (selected != null
            && !selected.getValue().isRange()
            && selected.getValue().path().equals(spot.path()))) {
      return;
    }
    following = true;
    table.getSelectionModel().clearSelection();
    List<FieldRow> trail = item.getValue().trailTo(spot.path());
    for (FieldRow row : trail) {
      item.setExpanded(true);
      item = item.getChildren().get(item.getValue().children().indexOf(row));
    }
    if (!trail.isEmpty()) {
      int row = table.getRow(item);
      table.getSelectionModel().select(row);
      table.scrollTo(Math.max(0, row - 4));
    }
    following = false;
  }

  private static TreeTableColumn<FieldRow, String> column(
      String title, int widthPixels, Function<FieldRow, String> text) {
    TreeTableColumn<FieldRow, String> column = new TreeTableColumn<>(title);
    column.setPrefWidth(widthPixels);
    column.setSortable(false);
    column.setReorderable(false);
    column.setCellValueFactory(
        cell -> new ReadOnlyStringWrapper(text.apply(cell.getValue().getValue())));
    return column;
  }

  private static final class TintedRow extends TreeTableRow<FieldRow> {
    @Override
    protected void updateItem(@Nullable FieldRow row, boolean empty) {
      super.updateItem(row, empty);
      pseudoClassStateChanged(DIFFERS, !empty && row != null && row.differs());
    }
  }

  private static final class LazyItem extends TreeItem<FieldRow> {
    private final int level;
    private boolean filled;

    LazyItem(FieldRow row, int level) {
      super(row);
      this.level = level;
      setExpanded(
          level <= OPEN_LEVELS
              && row.isMessage()
              && !row.name().startsWith("[")
              && !row.path().equals(LoadedFrame.HEADER));
    }

    @Override
    public boolean isLeaf() {
      return getValue().isLeaf();
    }

    @Override
    public ObservableList<TreeItem<FieldRow>> getChildren() {
      if (!filled) {
        filled = true;
        super.getChildren()
            .setAll(
                getValue().children().stream()
                    .map(child -> new LazyItem(child, level + 1))
                    .toList());
      }
      return super.getChildren();
    }
  }
}
