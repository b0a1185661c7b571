package dev.reprise.app.window;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.reprise.app.session.Session;
import dev.reprise.app.settings.Settings;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.views.bytes.BytesView;
import dev.reprise.views.fields.FieldsView;
import dev.reprise.views.graph.GraphView;
import dev.reprise.views.graph.GraphViewModel;
import dev.reprise.views.log.LogView;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.TopicLane;
import dev.reprise.views.picture.PictureView;
import dev.reprise.views.plot.PlotView;
import dev.reprise.views.plot.PlotViewModel;
import dev.reprise.views.recording.RecordingView;
import dev.reprise.views.recording.RecordingViewModel;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.verdict.Status;
import java.util.List;
import java.util.function.BiConsumer;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.control.Label;
import javafx.scene.control.SelectionModel;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;

/** The views of the selection, as tabs under a line that names it. */
final class Details extends BorderPane {
  private final TabPane tabs = new TabPane();
  private final SelectionModel<Tab> selected = tabs.getSelectionModel();

  Details(
      Session session,
      ObservableValue<Palette> palette,
      Settings settings,
      BiConsumer<String, String> tolerate) {
    Inspection inspection = session.inspection();
    FieldsView fields = new FieldsView(session.frames());
    PlotViewModel plot =
        new PlotViewModel(
            inspection,
            session
                .tolerances()
                .analysisProperty()
                .map(analysis -> requireNonNull(analysis).tolerances())
                .orElse(Tolerances.NONE),
            session.threads()::read,
            Platform::runLater);
    Tab frame =
        new Tab(
            "Fields and bytes",
            SidePane.split(
                "frame",
                Orientation.HORIZONTAL,
                0.595,
                fields,
                new BytesView(session.frames(), palette),
                settings));
    Tab plotted = new Tab("Plot", new PlotView(plot, palette));
    Tab picture = new Tab("Picture", new PictureView(session.frames(), palette));
    Tab log = new Tab("Log", new LogView(session.status().log()));
    tabs.getTabs()
        .addAll(
            frame,
            plotted,
            picture,
            new Tab("Graph", new GraphView(new GraphViewModel(inspection), palette)),
            new Tab(
                "Recording",
                new RecordingView(
                    new RecordingViewModel(
                        inspection, session.threads().viewThread(), Platform::runLater))),
            log);
    for (Tab tab : tabs.getTabs()) {
      if (!List.of(frame, picture, log).contains(tab)) {
        tab.disableProperty()
            .bind(
                inspection
                    .baselineProperty()
                    .isNull()
                    .and(session.reports().shownProperty().isNotNull()));
      }
    }
    tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    tabs.getStyleClass().addAll(Styles.DENSE, "details");
    plot.shownProperty().bind(plotted.selectedProperty());
    tabs.setAccessibleText("Views of the selection");
    fields.setOnTolerate(tolerate);
    fields.setOnPlot(
        (topic, path) -> {
          plot.pin(topic, path);
          selected.select(plotted);
        });
    // A failure or a changed schedule is explained in the log, which gives way again to any frame.
    session
        .status()
        .bannerProperty()
        .map(Status::exit)
        .subscribe(
            exit -> {
              if (exit == ExitCode.NODE_FAILED || exit == ExitCode.SCHEDULE_DIVERGED) {
                selected.select(log);
              } else if (exit != null && log.isSelected()) {
                selected.select(frame);
              }
            });
    inspection
        .selection()
        .eventProperty()
        .addListener(
            (_, _, event) -> {
              if (log.isSelected()
                  && event != null
                  && event.lane() instanceof TopicLane
                  && !session.checks().busyProperty().getValue()) {
                selected.select(frame);
              }
            });
    session
        .reports()
        .shownProperty()
        .subscribe(
            report -> {
              if (report != null) {
                boolean ofFrames =
                    report.error().isEmpty() && !report.check().findings().blamesANode();
                selected.select(ofFrames ? frame : log);
              }
            });
    session
        .frames()
        .headingProperty()
        .subscribe(
            _ -> {
              if (log.isSelected()
                  && inspection.baseline() == null
                  && !session.frames().topic().isEmpty()) {
                selected.select(frame);
              }
            });

    Label heading = new Label();
    heading.setId("frame-heading");
    heading.getStyleClass().add("frame-heading");
    heading.setMaxWidth(Double.MAX_VALUE);
    heading.textProperty().bind(session.frames().headingProperty());
    heading.setTooltip(new Tooltip());
    heading.getTooltip().textProperty().bind(heading.textProperty());
    setTop(heading);
    setCenter(tabs);
  }

  List<String> names() {
    return tabs.getTabs().stream().map(Tab::getText).toList();
  }

  void show(String name) {
    selected.select(names().indexOf(name));
    tabs.requestFocus();
  }
}
