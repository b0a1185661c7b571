package dev.reprise.app.window;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.reprise.app.session.SuiteViewModel;
import dev.reprise.app.session.SuiteViewModel.Row;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.views.model.Wording;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.verdict.Status;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** A suite's recordings, worst first. A row opens its comparison. */
final class SuiteView extends BorderPane {
  private static final PseudoClass PASSED = PseudoClass.getPseudoClass("passed");
  private static final PseudoClass FAILED = PseudoClass.getPseudoClass("failed");

  private final TableView<Row> table;

  SuiteView(SuiteViewModel suite, Consumer<Row> open) {
    table = new TableView<>(suite.rows());
    table.setId("suite-table");
    table.setAccessibleText("The suite's recordings, worst first");
    table.getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE);
    table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
    column("Result", 230, row -> row.exit() == null ? "not run" : Status.of(row.exit(), "").badge())
        .getStyleClass()
        .add("result");
    column("Recording", 260, row -> row.recording().name());
    column("What happened", 860, row -> Wording.inflected(row.summary()));
    table.setRowFactory(_ -> new ResultRow(open));
    table.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          Row row = table.getSelectionModel().getSelectedItem();
          if (row != null) {
            Controls.copyOn(key, () -> row.recording().name() + "\t" + row.summary());
            if (key.getCode() == KeyCode.ENTER) {
              open.accept(row);
              key.consume();
            }
          }
        });
    suite.runningProperty().subscribe(() -> table.getSelectionModel().selectFirst());
    Label hint =
        Controls.label(
            "Click a row, or press Enter, to open it. Alt+Home comes back here.", "frame-heading");
    hint.setMaxWidth(Double.MAX_VALUE);
    getStyleClass().add("suite");
    setCenter(table);
    setBottom(hint);
    visibleProperty().bind(suite.shownProperty());
  }

  @Override
  public void requestFocus() {
    table.requestFocus();

    if (table.getSelectionModel().isEmpty()) {
      table.getSelectionModel().selectFirst();
    }
  }

  private TableColumn<Row, String> column(String title, double pixels, Function<Row, String> text) {
    TableColumn<Row, String> column = new TableColumn<>(title);
    column.setCellValueFactory(
        cell -> new SimpleStringProperty(Printable.line(text.apply(cell.getValue()))));
    column.setPrefWidth(pixels);
    column.setSortable(false);
    column.setReorderable(false);
    column.getStyleClass().add(Tweaks.ALIGN_LEFT);
    table.getColumns().add(column);
    return column;
  }

  private static final class ResultRow extends TableRow<Row> {
    ResultRow(Consumer<Row> open) {
      setOnMouseClicked(
          click -> {
            if (getItem() != null && click.getButton() == MouseButton.PRIMARY) {
              open.accept(getItem());
            }
          });
    }

    @Override
    protected void updateItem(@Nullable Row row, boolean empty) {
      super.updateItem(row, empty);
      ExitCode exit = row == null ? null : row.exit();
      pseudoClassStateChanged(PASSED, exit == ExitCode.PASS);
      pseudoClassStateChanged(FAILED, exit != null && exit != ExitCode.PASS);
      setTooltip(
          row == null || row.summary().isEmpty()
              ? null
              : new Tooltip(Printable.line(row.summary())));
    }
  }
}
