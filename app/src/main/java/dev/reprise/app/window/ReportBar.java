package dev.reprise.app.window;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.session.ReportViewModel;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.report.saved.SavedReport;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.verdict.Status;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** Says how much of a report's runs is shown, and offers a suite's recordings and a way to more. */
final class ReportBar extends HBox {
  private static final int MAX_TEXT_PIXELS = 54;

  private final ReportViewModel reports;

  ReportBar(ReportViewModel reports, Commands commands) {
    this.reports = reports;
    Label extent = new Label();
    extent.setId("extent");
    extent.setWrapText(true);
    extent.setMaxSize(Double.MAX_VALUE, MAX_TEXT_PIXELS);
    extent.textProperty().bind(reports.extentProperty().map(Printable::line));
    extent.setTooltip(new Tooltip());
    extent.getTooltip().setWrapText(true);
    extent.getTooltip().setMaxWidth(900);
    extent.getTooltip().textProperty().bind(extent.textProperty());
    setHgrow(extent, Priority.ALWAYS);

    Button locate = new Button();
    locate.setId("locate");
    locate.setMinWidth(USE_PREF_SIZE);
    locate.textProperty().bind(reports.missingRunProperty().map(what -> "Locate " + what + "…"));
    locate.setOnAction(_ -> commands.locateRun());
    Controls.showWhile(locate, reports.missingRunProperty().isNotEmpty());

    getStyleClass().add("report-bar");
    getChildren().addAll(suite(), extent, locate);
    setMinHeight(USE_PREF_SIZE);
    Controls.showWhile(this, reports.shownProperty().isNotNull());
  }

  private Node suite() {
    Label outcome = new Label();
    outcome.setId("suite-outcome");
    outcome.getStyleClass().add("recording-name");
    outcome.setMinWidth(USE_PREF_SIZE);
    MenuButton choices = new MenuButton();
    choices.setId("suite");
    choices.setMnemonicParsing(false);
    choices.setAccessibleText("The suite's recordings, worst first");
    choices.setMinWidth(180);
    choices.setMaxWidth(320);
    choices
        .textProperty()
        .bind(reports.shownProperty().map(report -> nameOf(requireNonNull(report))));
    reports
        .fileProperty()
        .subscribe(
            file -> {
              if (file != null) {
                outcome.setText("Suite: " + Status.of(file.whole()).badge());
                choices.getItems().setAll(file.choices().stream().map(this::item).toList());
              }
            });
    HBox suite = new HBox(10, outcome, choices);
    suite.setAlignment(Pos.CENTER_LEFT);
    suite.setMinWidth(USE_PREF_SIZE);
    Controls.showWhile(
        suite,
        reports.fileProperty().map(file -> requireNonNull(file).whole().isSuite()).orElse(false));
    return suite;
  }

  private MenuItem item(SavedReport report) {
    return Menus.item(
        Status.of(report).badge() + "   " + nameOf(report), () -> reports.choose(report));
  }

  private static String nameOf(SavedReport report) {
    return report.isSuite() ? "The suite itself" : Printable.line(report.name());
  }
}
