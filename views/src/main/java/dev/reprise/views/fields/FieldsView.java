package dev.reprise.views.fields;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FieldMark;
import dev.reprise.views.frame.FieldRow;
import dev.reprise.views.frame.FramePair;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.model.FrameLocation;
import dev.reprise.views.theme.Controls;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeTableColumn;
import javafx.scene.control.TreeTableRow;
import javafx.scene.control.TreeTableView;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** A tree of baseline values, candidate values and their differences. */
public final class FieldsView extends BorderPane {
  private static final PseudoClass DIFFERS = PseudoClass.getPseudoClass("differs");
  private static final PseudoClass TOLERATED = PseudoClass.getPseudoClass("tolerated");

  /** Below this the words of the verdict would crowd out the values, so only its sign is shown. */
  private static final int ROOMY_PIXELS = 640;

  /** Below this the delta gives way, so that the names and both values can be read. */
  private static final int DELTA_PIXELS = 440;

  /** For a verdict's sign, and the scroll bar beside it. */
  private static final int SIGN_PIXELS = 34;

  private final FrameViewModel model;
  private final FieldActions actions;
  private final Button tolerate = new Button("Tolerate this");
  private final CheckBox onlyDifferences = new CheckBox("Only differences");
  private final TreeTableColumn<FieldRow, FieldRow> mark = new TreeTableColumn<>();

  private final TreeTableView<FieldRow> table = new TreeTableView<>();
  private final TreeTableColumn<FieldRow, String> baseline =
      column("", 130, row -> row.text(Side.BASELINE));
  private final TreeTableColumn<FieldRow, String> candidate =
      column("", 130, row -> row.text(Side.CANDIDATE));
  private final TreeTableColumn<FieldRow, String> delta = column("Delta", 100, FieldRow::delta);

  /** Set while the table follows the model, so that this is not taken for the user's choice. */
  private boolean following;

  public FieldsView(FrameViewModel model) {

    this.model = model;
    actions = new FieldActions(model);
    Controls.addStylesheet(this, "fields.css");
    offerActions();
    table.setId("fields");
    table.setAccessibleText("Fields");
    table.getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE, "fields");
    table.setShowRoot(false);
    table.setFixedCellSize(24);
    table.setColumnResizePolicy(TreeTableView.CONSTRAINED_RESIZE_POLICY_SUBSEQUENT_COLUMNS);
    table
        .getColumns()
        .setAll(
            List.of(
                column("Field", 170, row -> Printable.line(row.name())),
                baseline,
                candidate,
                delta,
                mark));
    delta
        .visibleProperty()
        .bind(mark.visibleProperty().and(table.widthProperty().greaterThan(DELTA_PIXELS)));
    List.of(baseline, candidate, delta).forEach(column -> column.getStyleClass().add("value"));
    baseline.setCellFactory(_ -> new ValueCell(Side.BASELINE));
    candidate.setCellFactory(_ -> new ValueCell(Side.CANDIDATE));
    table.setRowFactory(_ -> new TintedRow());

    table
        .getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, item) -> {
              if (!following && item != null && !item.getValue().isRange()) {
                model.selectField(item.getValue().path());
              }
            });
    Label remark = Controls.remark(model.remarkProperty());
    remark.setId("frame-remark");
    setTop(remark);
    setCenter(table);
    setBottom(tools());
    table.widthProperty().subscribe(_ -> Platform.runLater(this::shareWidth));
    table.getVisibleLeafColumns().subscribe(() -> Platform.runLater(this::shareWidth));
    model.pairProperty().subscribe(this::show);
    model.locationProperty().subscribe(this::reveal);
  }

  /** The action is given the topic and the field's path without indexes. */
  public void setOnTolerate(BiConsumer<String, String> action) {
    actions.setOnTolerate(action);
  }

  /** The action is given the topic and the number's path, with indexes. */
  public void setOnPlot(BiConsumer<String, String> action) {
    actions.setOnPlot(action);
  }

  public boolean canTolerate() {
    return selectedRow().filter(actions::canTolerate).isPresent();
  }

  public void tolerateSelected() {
    selectedRow().ifPresent(actions::tolerate);
  }

  public boolean canPlot() {
    return selectedRow().filter(actions::canPlot).isPresent();
  }

  public void plotSelected() {
    selectedRow().ifPresent(actions::plot);
  }

  public CheckBox onlyDifferences() {
    return onlyDifferences;
  }

  private Optional<FieldRow> selectedRow() {
    return Optional.ofNullable(table.getSelectionModel().getSelectedItem()).map(TreeItem::getValue);
  }

  private void offerActions() {
    ObservableValue<FieldRow> selected =
        table.getSelectionModel().selectedItemProperty().map(TreeItem::getValue);
    ObservableValue<Boolean> roomy = table.widthProperty().greaterThan(ROOMY_PIXELS);
    mark.textProperty().bind(roomy.map(wide -> wide ? "Verdict" : ""));
    mark.setSortable(false);
    mark.setReorderable(false);
    mark.setCellValueFactory(cell -> cell.getValue().valueProperty());
    mark.setCellFactory(_ -> new VerdictCell(roomy));
    tolerate.getStyleClass().add("tolerate");
    tolerate.setMinWidth(USE_PREF_SIZE);
    tolerate.visibleProperty().bind(selected.map(actions::canTolerate).orElse(false));
    tolerate.setOnAction(_ -> actions.tolerate(selected.getValue()));
    table.setContextMenu(actions.menu(selected));
    table.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (selected.getValue() != null && actions.handle(key, selected.getValue())) {
            key.consume();
          }
        });
  }

  private HBox tools() {
    onlyDifferences.setId("only-differences");
    onlyDifferences.setMinWidth(USE_PREF_SIZE);
    onlyDifferences
        .selectedProperty()
        .subscribe(
            () -> {
              show(model.pair());
              reveal(model.location());
            });
    Label path = Controls.label("", "path");
    path.textProperty()
        .bind(model.locationProperty().map(location -> Printable.line(location.path())));
    path.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(path, Priority.ALWAYS);
    HBox tools = new HBox(onlyDifferences, path, tolerate);
    tools.getStyleClass().addAll("view-tools", "fields-tools");
    tools.visibleProperty().bind(table.visibleProperty());
    return tools;
  }

  private void show(FramePair pair) {
    FieldRow fields = pair.fields();
    boolean compared = pair.isPaired() && pair.problem().isEmpty();
    following = true;
    table.getSelectionModel().clearSelection();
    table.setRoot(
        fields == null ? null : new FieldItem(fields, 0, compared && onlyDifferences.isSelected()));
    following = false;
    table.setVisible(fields != null);
    table.setPlaceholder(new Label(compared ? "No field differs." : "This message has no fields."));
    baseline.setText(model.showsTwoRuns() ? FrameViewModel.titleOf(Side.BASELINE) : "Value");
    candidate.setText(FrameViewModel.titleOf(Side.CANDIDATE));
    baseline.setVisible(pair.baseline() != null);
    candidate.setVisible(pair.candidate() != null);

    mark.setVisible(compared);
    onlyDifferences.setVisible(compared);
    onlyDifferences.setManaged(compared);
  }

  /** The table would give a hidden column's width to the first one, far from its values. */
  private void shareWidth() {
    List<TreeTableColumn<FieldRow, ?>> shown = List.copyOf(table.getVisibleLeafColumns());
    boolean roomy = table.getWidth() > ROOMY_PIXELS;
    ToDoubleFunction<TreeTableColumn<FieldRow, ?>> share =
        column -> column.equals(mark) ? (roomy ? 150 : 0) : column.getPrefWidth();
    double pixels = table.getWidth() - (mark.isVisible() && !roomy ? SIGN_PIXELS : 0);
    double total = shown.stream().mapToDouble(share).sum();
    for (TreeTableColumn<FieldRow, ?> column : shown.subList(0, shown.size() - 1)) {
      table.resizeColumn(column, pixels * share.applyAsDouble(column) / total - column.getWidth());
    }
  }

  private void reveal(FrameLocation location) {

    TreeItem<FieldRow> selected = table.getSelectionModel().getSelectedItem();
    if (!(table.getRoot() instanceof FieldItem root)
        || (selected != null
            && !selected.getValue().isRange()
            && selected.getValue().path().equals(location.path()))) {
      return;
    }
    following = true;
    table.getSelectionModel().clearSelection();
    TreeItem<FieldRow> item = root.open(location.path());
    if (item != null) {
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
      FieldMark shown = empty || row == null ? FieldMark.SAME : row.mark();
      pseudoClassStateChanged(DIFFERS, shown == FieldMark.FAILS);
      pseudoClassStateChanged(TOLERATED, shown == FieldMark.TOLERATED);
    }
  }
}
