package dev.reprise.views.tree;

import atlantafx.base.theme.Tweaks;
import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.search.ValueSearchView;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/**
 * The tree under its search box. While there is a query, the best matches take the tree's place,
 * above the frames whose values match.
 */
public final class OutlineView extends BorderPane {
  private static final int ROW_PIXELS = 22;

  private final OutlineViewModel model;
  private final TextField search = new TextField();
  private final TreeView<Entry> tree = new TreeView<>();
  private final ValueSearchView values;

  /** The rows whose expansion the user changed from how they start. */
  private final Map<List<Object>, Boolean> expanded = new HashMap<>();

  public OutlineView(OutlineViewModel model, ObservableValue<Palette> palette) {
    this.model = model;
    Controls.addStylesheet(this, "outline.css");
    getStyleClass().add("outline");
    search.setId("outline-search");
    search.setPromptText("Search names and values");
    search.setAccessibleText("Search topics, fields, nodes and values");
    search.setTooltip(
        new Tooltip(
            "A name: odom lin x\nA text in any frame: base_scan\nA condition: linear.x > 0.4"));
    model.onAnotherRecording(search::clear);
    search.textProperty().addListener((_, _, text) -> model.search(text));
    search.setOnKeyPressed(this::handleSearchKey);
    tree.setId("outline");
    tree.setAccessibleText("Topics, fields and nodes");
    tree.getStyleClass().add(Tweaks.EDGE_TO_EDGE);
    tree.setShowRoot(false);
    tree.setFixedCellSize(ROW_PIXELS);
    tree.setCellFactory(_ -> cell(palette));
    tree.setOnKeyPressed(this::handleTreeKey);

    setMargin(search, new Insets(6));
    setTop(search);
    values = new ValueSearchView(model.values(), palette);
    tree.setPrefHeight(4 * ROW_PIXELS);
    VBox.setVgrow(tree, Priority.ALWAYS);
    Controls.showWhile(
        tree, model.rowsProperty().map(rows -> !rows.matches() || !rows.entries().isEmpty()));
    setCenter(new VBox(tree, Controls.remark(model.remarkProperty()), values));
    palette.addListener((_, _, _) -> tree.refresh());
    model.rowsProperty().subscribe(this::show);
    model.selection().eventProperty().addListener((_, _, _) -> follow());
    model.selection().locationProperty().addListener((_, _, _) -> follow());
  }

  public void focusSearch() {
    search.requestFocus();
    search.selectAll();
  }

  private EntryCell cell(ObservableValue<Palette> palette) {
    EntryCell cell = new EntryCell(palette, () -> model.rowsProperty().get().matches());
    cell.setOnMouseClicked(
        click -> {
          Node arrow = cell.getDisclosureNode();
          boolean onArrow =
              arrow != null && arrow.getBoundsInParent().contains(click.getX(), click.getY());
          if (!cell.isEmpty() && !onArrow) {
            model.choose(cell.getItem());
          }
        });
    return cell;
  }

  private void handleSearchKey(KeyEvent key) {
    if (key.getCode() == KeyCode.ESCAPE && !search.getText().isEmpty()) {
      search.clear();
      key.consume();
    } else if (key.getCode() == KeyCode.DOWN || key.getCode() == KeyCode.ENTER) {
      model.whenAnswered(() -> goToFirst(key.getCode() == KeyCode.ENTER));
      key.consume();
    }
  }

  private void goToFirst(boolean choose) {
    if (!tree.isVisible()) {
      values.chooseFirst();
      return;
    }
    tree.requestFocus();
    tree.getSelectionModel().selectFirst();
    if (choose) {
      highlighted().ifPresent(model::choose);
    }
  }

  private void handleTreeKey(KeyEvent key) {
    if (key.getCode() == KeyCode.ENTER) {
      highlighted().ifPresent(model::choose);
      key.consume();
    } else if (key.getCode() == KeyCode.C && key.isShortcutDown()) {
      highlighted().map(Entry::fullName).ifPresent(Controls::copy);
      key.consume();
    }
  }

  private Optional<Entry> highlighted() {
    return Optional.ofNullable(tree.getSelectionModel().getSelectedItem()).map(TreeItem::getValue);
  }

  private void show(OutlineViewModel.Rows rows) {
    TreeItem<Entry> root = new TreeItem<>();
    root.getChildren()
        .setAll(
            rows.entries().stream()
                .map(
                    entry ->
                        rows.matches() ? new TreeItem<>(entry) : new Branch(rows.outline(), entry))
                .toList());
    tree.setRoot(root);
    follow();
  }

  /** Highlights the selected lane, or the innermost row visible that holds the selected field. */
  private void follow() {
    EventRef event = model.selection().event();
    if (event == null || model.rowsProperty().get().matches()) {
      return;
    }
    String field = ArrayKeys.fieldOf(model.selection().location().path());
    TreeItem<Entry> found = null;
    List<TreeItem<Entry>> level =
        tree.getRoot().getChildren().stream()
            .filter(TreeItem::isExpanded)
            .flatMap(heading -> heading.getChildren().stream())
            .toList();
    while (true) {
      TreeItem<Entry> next =
          level.stream()
              .filter(
                  item ->
                      item.getValue().isOn(event.lane())
                          && FieldNames.within(field, item.getValue().field()))
              .findFirst()
              .orElse(null);
      if (next == null) {
        break;
      }
      found = next;
      level = next.isExpanded() ? next.getChildren() : List.of();
    }
    if (found != null && !found.equals(tree.getSelectionModel().getSelectedItem())) {
      tree.getSelectionModel().select(found);
      if (!tree.isFocused()) {
        tree.scrollTo(Math.max(0, tree.getRow(found) - (int) (tree.getHeight() / ROW_PIXELS / 2)));
      }
    }
  }

  /** Makes its children when they are first asked for. */
  private final class Branch extends TreeItem<Entry> {
    private final Outline outline;
    private boolean filled;

    Branch(Outline outline, Entry entry) {
      super(entry);
      this.outline = outline;
      setExpanded(expanded.getOrDefault(entry.key(), entry.kind() == Entry.Kind.HEADING));
      expandedProperty().addListener((_, _, open) -> expanded.put(entry.key(), open));
    }

    @Override
    public ObservableList<TreeItem<Entry>> getChildren() {
      if (!filled) {
        filled = true;
        super.getChildren()
            .setAll(
                outline.children(getValue()).stream()
                    .map(child -> new Branch(outline, child))
                    .toList());
      }
      return super.getChildren();
    }

    @Override
    public boolean isLeaf() {
      return filled ? super.getChildren().isEmpty() : outline.children(getValue()).isEmpty();
    }
  }
}
