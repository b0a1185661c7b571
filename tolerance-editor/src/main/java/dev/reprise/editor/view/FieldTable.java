package dev.reprise.editor.view;

import dev.reprise.editor.model.Analysis;
import dev.reprise.editor.model.FieldRef;
import dev.reprise.editor.model.FieldStatus;
import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.NameLabel;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeTableCell;
import javafx.scene.control.TreeTableColumn;
import javafx.scene.control.TreeTableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/**
 * Topics and their fields, each with its rule, worst value and margin. Rows are made as they are
 * opened.
 */
final class FieldTable extends TreeTableView<FieldRef> {
  private final ToleranceViewModel model;
  private final ObjLongConsumer<FieldRef> showFrame;
  private final TreeItem<FieldRef> topics = new TreeItem<>();

  /** The latest there was, so that the rows stay, disabled, while the text is invalid. */
  private @Nullable Analysis analysis;

  private boolean following;

  private final class Item extends TreeItem<FieldRef> {
    private final boolean leaf;

    Item(FieldRef ref) {
      super(ref);
      leaf = childrenOf(ref).isEmpty();
      expandedProperty()
          .addListener(
              (_, _, _) -> {
                if (getChildren().isEmpty()) {
                  getChildren().setAll(childrenOf(ref).stream().map(Item::new).toList());
                }
              });
    }

    @Override
    public boolean isLeaf() {
      return leaf;
    }
  }

  FieldTable(ToleranceViewModel model, ObjLongConsumer<FieldRef> showFrame) {
    this.showFrame = showFrame;
    this.model = model;
    setId("tolerance-fields");
    setAccessibleText("Fields and their rules");
    setRoot(topics);
    setShowRoot(false);
    setFixedCellSize(22);
    setMinHeight(70);
    setPrefHeight(160);
    setPlaceholder(new Label("No comparison to take fields from"));
    setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    addColumn("Field", 165, FieldTable::name);
    addColumn("Rule", 80, (_, status) -> new Label(status.rule()));
    addColumn("Worst", 55, this::worst);
    addColumn("Margin", 55, (_, status) -> new Label(status.margin()));
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          FieldRef ref = model.selectionProperty().get();
          if (key.getCode() == KeyCode.ENTER && ref != null && analysis != null) {
            showFrame.accept(ref, analysis.status(ref).worstFrame());
            key.consume();
          }
        });
    getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, item) -> {
              if (!following && item != null && item.getValue() != null) {
                model.select(item.getValue().topic(), item.getValue().field());
              }
            });
    Controls.copyWithKeys(
        this,
        () -> {
          FieldRef ref = model.selectionProperty().get();
          return ref == null || analysis == null ? "" : describe(ref, analysis.status(ref));
        });
    model
        .judgementProperty()
        .subscribe(
            judgement -> {
              if (judgement == null) {
                analysis = null;
                topics.getChildren().clear();
              }
            });
    model.analysisProperty().subscribe(this::show);
    model.selectionProperty().subscribe(_ -> reveal());
    heightProperty().subscribe(this::scrollToSelection);
  }

  /**
   * Topics are ordered once for a comparison, so that a row does not move away while its rule is
   * edited.
   */
  private void show(@Nullable Analysis latest) {
    setDisable(latest == null);
    if (latest == null) {
      return;
    }
    analysis = latest;
    if (topics.getChildren().isEmpty()) {
      topics.getChildren().setAll(latest.topics().stream().map(Item::new).toList());
      reveal();
    }
    refresh();
  }

  private void reveal() {
    FieldRef ref = model.selectionProperty().get();
    TreeItem<FieldRef> selected = getSelectionModel().getSelectedItem();
    if (ref == null || (selected != null && ref.equals(selected.getValue()))) {
      return;
    }
    following = true;
    TreeItem<FieldRef> item = topics;
    for (String field :
        Stream.concat(Stream.of(""), FieldNames.outwards(ref.field()).toList().reversed().stream())
            .toList()) {
      item.setExpanded(true);
      FieldRef step = new FieldRef(ref.topic(), field);
      item =
          item.getChildren().stream()
              .filter(child -> child.getValue().equals(step))
              .findFirst()
              .orElse(item);
    }
    getSelectionModel().clearSelection();
    if (ref.equals(item.getValue())) {
      getSelectionModel().select(item);
      scrollToSelection();
    }
    following = false;
  }

  /** Later, since rows must be laid out before they can be scrolled to. */
  private void scrollToSelection() {
    Platform.runLater(() -> scrollTo(Math.max(0, getSelectionModel().getSelectedIndex() - 2)));
  }

  private List<FieldRef> childrenOf(FieldRef ref) {
    return analysis == null ? List.of() : analysis.children(ref);
  }

  private static Node name(FieldRef ref, FieldStatus status) {
    Label sign = new Label(mark(status.state()));
    sign.setMinWidth(USE_PREF_SIZE);
    HBox name =
        new HBox(
            sign,
            new NameLabel(
                ref.field().isEmpty() ? ref.topic() : FieldNames.names(ref.field()).getLast(),
                "field-name"));
    name.setAlignment(Pos.CENTER_LEFT);
    return name;
  }

  private Node worst(FieldRef ref, FieldStatus status) {
    if (status.worstFrame() < 0) {
      return new Label(status.worst());
    }
    Hyperlink link =
        Controls.link(status.worst(), () -> showFrame.accept(ref, status.worstFrame()));
    link.setFocusTraversable(false);
    link.setTooltip(new Tooltip("Go to the worst frame (Enter)"));
    return link;
  }

  private void addColumn(
      String title, double widthPixels, BiFunction<FieldRef, FieldStatus, Node> content) {
    TreeTableColumn<FieldRef, FieldRef> column = new TreeTableColumn<>(title);
    column.setPrefWidth(widthPixels);
    column.setSortable(false);
    column.setReorderable(false);
    column.setCellValueFactory(cell -> cell.getValue().valueProperty());
    column.setCellFactory(
        _ ->
            new TreeTableCell<>() {
              @Override
              protected void updateItem(@Nullable FieldRef ref, boolean empty) {
                super.updateItem(ref, empty);
                FieldStatus status =
                    empty || ref == null || analysis == null ? null : analysis.status(ref);
                String description = ref == null || status == null ? null : describe(ref, status);
                setGraphic(ref == null || status == null ? null : content.apply(ref, status));
                setAccessibleText(description);
                setTooltip(description == null ? null : new Tooltip(description));
                pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("failing"),
                    status != null && status.state() == FieldStatus.State.FAILING);
              }
            });
    getColumns().add(column);
  }

  private static String describe(FieldRef ref, FieldStatus status) {
    return ref.describe()
        + ": "
        + status.state().name().toLowerCase(Locale.ROOT)
        + ", "
        + status.rule()
        + (status.worst().isEmpty() ? "" : ", worst " + status.worst())
        + (status.margin().isEmpty() ? "" : ", margin " + status.margin());
  }

  private static String mark(FieldStatus.State state) {
    return switch (state) {
      case FAILING -> "✕ ";
      case TOLERATED -> "≈ ";
      case EQUAL -> "";
    };
  }
}
