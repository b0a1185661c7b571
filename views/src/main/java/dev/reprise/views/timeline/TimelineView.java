package dev.reprise.views.timeline;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.views.model.DivergenceWalk;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import java.util.ArrayList;
import java.util.List;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.Spinner;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;

/** The timeline with its mouse and keys. */
public final class TimelineView extends BorderPane {
  private static final double KEY_ZOOM = 1.5;
  private static final double KEY_PAN_SHARE = 0.15;

  /**
   * Something the user can do, for menus and key help.
   *
   * @param keys to show only: as a menu's accelerator a plain letter would fire while typing
   */
  public record Action(String name, String keys, Runnable run) {}

  /**
   * @param anywhere false for keys that other views have their own use for
   */
  private record Binding(Action action, KeyCombination keys, boolean anywhere) {}

  private final Inspection inspection;
  private final Captions captions;
  private final List<Binding> bindings = new ArrayList<>();
  private Runnable worstWithoutVerdict = () -> {};

  public TimelineView(
      Inspection inspection, TimelineViewModel model, ObservableValue<Palette> palette) {
    this.inspection = inspection;
    captions = new Captions(inspection, model);
    Controls.addStylesheet(this, "timeline.css");
    TimelineCanvas canvas = new TimelineCanvas(inspection, model, palette);
    canvas.setId("lanes");
    NameColumn names = new NameColumn(inspection, model, palette);
    PlaybackBar playbackBar = new PlaybackBar(inspection, model, palette, this);
    LanePointer pointer = new LanePointer(model, captions, this, canvas);
    pointer.watch(canvas);
    pointer.watch(names);
    setLeft(names);
    setCenter(new BorderPane(canvas, new Overview(inspection, model, palette), null, null, null));
    setRight(scrollBar(model, canvas));
    setBottom(playbackBar);
    getChildren().add(pointer.tip());
    setFocusTraversable(true);
    accessibleTextProperty()
        .bind(
            inspection
                .selection()
                .eventProperty()
                .map(
                    event ->
                        "Timeline, "
                            + Printable.line(requireNonNull(event).lane().name())
                            + " #"
                            + event.index())
                .orElse("Timeline"));
    bindPlayback(model.playhead(), playbackBar);
    bindView(model);
    setOnKeyPressed(event -> dispatch(event, true));
  }

  /** What "Go to the worst frame" does while nothing is judged. */
  public void setWorstWithoutVerdict(Runnable action) {
    worstWithoutVerdict = action;
  }

  public List<Action> actions() {
    return bindings.stream().map(Binding::action).toList();
  }

  /**
   * The keys that work wherever the focus is, except in a text field. The window passes on those
   * that no control used.
   */
  public void handleKey(KeyEvent event) {
    dispatch(event, false);
  }

  private void bindPlayback(Playhead playhead, PlaybackBar playbackBar) {
    bind("Play or pause", "Space", KeyCode.SPACE, playhead::togglePlay);
    bind("Play faster", "]", KeyCode.CLOSE_BRACKET, () -> playhead.multiplySpeed(2));
    bind("Play slower", "[", KeyCode.OPEN_BRACKET, () -> playhead.multiplySpeed(0.5));
    bind("Step forward", "Right", KeyCode.RIGHT, () -> playhead.step(1));
    bind("Step back", "Left", KeyCode.LEFT, () -> playhead.step(-1));
    bind("Next event in the lane", ".", KeyCode.PERIOD, () -> inspection.selection().stepBy(1));
    bind("Previous event in the lane", ",", KeyCode.COMMA, () -> inspection.selection().stepBy(-1));
    bind("Go to the start", "Home", KeyCode.HOME, playhead::toStart);
    bind("Go to the end", "End", KeyCode.END, playhead::toEnd);
    // Later, or the letter that was pressed would be typed into the box.
    bind("Go to frame or time", "G", KeyCode.G, () -> Platform.runLater(playbackBar::askForPlace));
    DivergenceWalk walk = new DivergenceWalk(inspection);
    bind("Next divergence", "N", KeyCode.N, walk::selectNext);
    bind("Previous divergence", "Shift+N", KeyCode.N, walk::selectPrevious);
    bind("Go to the worst frame", "X", KeyCode.X, () -> goToWorst(walk));
  }

  private void goToWorst(DivergenceWalk walk) {
    if (inspection.verdict() == null) {
      worstWithoutVerdict.run();
    } else {
      walk.selectWorst();
    }
  }

  private void bindView(TimelineViewModel model) {
    bind("Zoom in", "W", KeyCode.W, () -> model.zoom(KEY_ZOOM));
    bind("Zoom out", "S", KeyCode.S, () -> model.zoom(1 / KEY_ZOOM));
    bind("Pan left", "A", KeyCode.A, () -> model.pan(-KEY_PAN_SHARE * model.widthPixels()));
    bind("Pan right", "D", KeyCode.D, () -> model.pan(KEY_PAN_SHARE * model.widthPixels()));
    bind("Fit the selection", "F", KeyCode.F, model::fitSelection);
    bind("Fit the whole run", "Shift+F", KeyCode.F, model::fitRun);
    bindHere(
        "Select the lane above",
        "Up",
        new KeyCodeCombination(KeyCode.UP),
        () -> model.selectLane(-1));
    bindHere(
        "Select the lane below",
        "Down",
        new KeyCodeCombination(KeyCode.DOWN),
        () -> model.selectLane(1));
    bindHere(
        "Clear the selection",
        "Esc",
        new KeyCodeCombination(KeyCode.ESCAPE),
        () -> inspection.selection().select(null));
    KeyCombination copy = new KeyCodeCombination(KeyCode.C, KeyCombination.SHORTCUT_DOWN);
    bindHere("Copy the selected event", copy.getDisplayText(), copy, this::copy);
  }

  private void bind(String name, String keys, KeyCode code, Runnable run) {
    KeyCombination combination =
        keys.startsWith("Shift+")
            ? new KeyCodeCombination(code, KeyCombination.SHIFT_DOWN)
            : new KeyCodeCombination(code);
    bindings.add(new Binding(new Action(name, keys, run), combination, true));
  }

  private void bindHere(String name, String keys, KeyCombination combination, Runnable run) {
    bindings.add(new Binding(new Action(name, keys, run), combination, false));
  }

  private void dispatch(KeyEvent event, boolean focused) {
    if (isTyping()) {
      return;
    }
    bindings.stream()
        .filter(binding -> (focused || binding.anywhere()) && binding.keys().match(event))
        .findFirst()
        .ifPresent(
            binding -> {
              binding.action().run().run();
              event.consume();
            });
  }

  private boolean isTyping() {
    Node owner = getScene() == null ? null : getScene().getFocusOwner();
    return (owner instanceof TextInputControl text && text.isEditable())
        || owner instanceof Spinner<?>
        || (owner instanceof ComboBoxBase<?> box && box.isEditable());
  }

  private void copy() {
    EventRef event = inspection.selection().event();
    if (event != null) {
      Controls.copy(captions.describe(event));
    }
  }

  private static ScrollBar scrollBar(TimelineViewModel model, Region canvas) {
    ScrollBar bar = new ScrollBar();
    bar.setOrientation(Orientation.VERTICAL);
    bar.setUnitIncrement(Rows.LANE_PIXELS);
    bar.blockIncrementProperty().bind(canvas.heightProperty());
    bar.maxProperty().bind(model.maxScrollPixelsProperty());
    bar.visibleAmountProperty()
        .bind(
            bar.maxProperty()
                .multiply(canvas.heightProperty())
                .divide(bar.maxProperty().add(canvas.heightProperty()).add(1)));
    bar.visibleProperty().bind(bar.maxProperty().greaterThan(0));
    bar.valueProperty().subscribe(value -> model.scrollTo(value.doubleValue()));
    model.scrollPixelsProperty().subscribe(value -> bar.setValue(value.doubleValue()));
    return bar;
  }
}
