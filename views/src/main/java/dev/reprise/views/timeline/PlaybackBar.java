package dev.reprise.views.timeline;

import dev.reprise.views.model.DivergenceWalk;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.theme.Palette;
import java.util.List;
import javafx.animation.AnimationTimer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** The bar under the lanes: play and step, the playhead's time, the go-to box and the legend. */
final class PlaybackBar extends HBox {
  private final TextField place = new TextField();
  private final Label problem = new Label();

  /**
   * @param lanes gets the focus back from the go-to box
   */
  PlaybackBar(
      Inspection inspection,
      TimelineViewModel model,
      ObservableValue<Palette> palette,
      Node lanes) {
    getStyleClass().add("transport");
    Playhead playhead = model.playhead();
    Button play = button("play", "Play or pause (Space)", playhead::togglePlay);
    AnimationTimer ticker = new Ticker(playhead);
    playhead
        .playingProperty()
        .subscribe(
            playing -> {
              play.getGraphic().getStyleClass().setAll("icon", playing ? "pause" : "play");
              if (playing) {
                ticker.start();
              } else {
                ticker.stop();
              }
            });
    Button previous =
        button(
            "previous-divergence",
            "Previous divergence (Shift+N)",
            new DivergenceWalk(inspection)::selectPrevious);
    Button next =
        button(
            "next-divergence", "Next divergence (N)", new DivergenceWalk(inspection)::selectNext);
    previous.disableProperty().bind(inspection.findingsProperty().map(List::isEmpty));
    next.disableProperty().bind(previous.disableProperty());
    problem.setId("go-to-problem");
    problem.visibleProperty().bind(problem.textProperty().isNotEmpty());
    problem.setMaxSize(Double.MAX_VALUE, Double.MAX_VALUE);
    StackPane rest = new StackPane(new Legend(inspection, palette), problem);
    rest.setMinWidth(0);
    rest.setPrefWidth(0);
    setHgrow(rest, Priority.ALWAYS);
    setUpGoTo(new GoTo(inspection, model), lanes);
    getChildren()
        .addAll(
            button("start", "Go to the start (Home)", playhead::toStart),
            button("back", "Step back (Left)", () -> playhead.step(-1)),
            play,
            button("forward", "Step forward (Right)", () -> playhead.step(1)),
            button("end", "Go to the end (End)", playhead::toEnd),
            previous,
            next,
            button("fit", "Fit the whole run (Shift+F)", model::fitRun),
            time(inspection, model),
            place,
            rest);
  }

  void askForPlace() {
    place.requestFocus();
    place.selectAll();
  }

  private void setUpGoTo(GoTo goTo, Node lanes) {
    place.setId("go-to");
    place.setPromptText("Go to #99, 12.5s");
    place.setAccessibleText("Go to frame or time");
    place.textProperty().addListener((_, _, _) -> problem.setText(""));
    place.focusedProperty().addListener((_, _, _) -> problem.setText(""));
    place.setOnAction(
        _ ->
            goTo.go(place.getText())
                .ifPresentOrElse(
                    problem::setText,
                    () -> {
                      place.clear();
                      lanes.requestFocus();
                    }));
    place.setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            place.clear();
            lanes.requestFocus();
            event.consume();
          }
        });
  }

  private static Label time(Inspection inspection, TimelineViewModel model) {
    Label time = new Label();
    time.setId("playhead-time");
    Captions captions = new Captions(inspection, model);
    Runnable update =
        () -> {
          double speed = model.playhead().speedProperty().get();
          String factor =
              speed < 1 ? "1/" + Math.round(1 / speed) : String.valueOf(Math.round(speed));
          time.setText(captions.playhead() + (speed == 1 ? "" : " · " + factor + "×"));
        };
    model.playhead().timeNsProperty().addListener((_, _, _) -> update.run());
    model.playhead().speedProperty().addListener((_, _, _) -> update.run());
    inspection.lanesProperty().subscribe(_ -> update.run());
    return time;
  }

  /** Each has a key, so none takes the focus from the lanes. */
  private static Button button(String icon, String name, Runnable action) {
    Region shape = new Region();
    shape.getStyleClass().addAll("icon", icon);
    Button button = new Button("", shape);
    button.setId(icon);
    button.getStyleClass().add("flat");
    button.setAccessibleText(name);
    button.setTooltip(new Tooltip(name));
    button.setFocusTraversable(false);
    button.setOnAction(_ -> action.run());
    return button;
  }

  private static final class Ticker extends AnimationTimer {
    private final Playhead playhead;
    private long lastNs;

    Ticker(Playhead playhead) {
      this.playhead = playhead;
    }

    @Override
    public void start() {
      lastNs = System.nanoTime();
      super.start();
    }

    @Override
    public void handle(long pulseNs) {
      long nowNs = System.nanoTime();
      playhead.advance(nowNs - lastNs);
      lastNs = nowNs;
    }
  }
}
