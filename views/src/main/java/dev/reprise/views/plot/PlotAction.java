package dev.reprise.views.plot;

import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;

/** What can be done to a chart: by its key, its menu, or the window's commands. */
public enum PlotAction {
  PIN("Pin", KeyCode.P),
  JOIN("Add to the plot above", KeyCode.J),
  SPLIT("Give each field its own plot", KeyCode.U),
  XY("x against y", KeyCode.V),
  SWAP("Swap x and y", KeyCode.Y),
  OVER_INDEX("Over the array's index", KeyCode.I),
  LARGEST_DIFFERENCE("Go to the largest difference in view", KeyCode.E),
  HIGHEST("Go to the highest value in view", KeyCode.UP),
  LOWEST("Go to the lowest value in view", KeyCode.DOWN),
  PREVIOUS("Previous sample", KeyCode.LEFT),
  NEXT("Next sample", KeyCode.RIGHT),
  ZOOM_IN("Zoom in", KeyCode.W),
  ZOOM_OUT("Zoom out", KeyCode.S),
  PAN_LEFT("Pan left", KeyCode.A),
  PAN_RIGHT("Pan right", KeyCode.D),
  FIT("Fit", KeyCode.F),
  SAVE_CSV("Save the values in view as CSV…", KeyCode.UNDEFINED),
  SAVE_PNG("Save as PNG…", KeyCode.UNDEFINED);

  private final String title;
  private final KeyCode key;

  PlotAction(String title, KeyCode key) {
    this.title = title;
    this.key = key;
  }

  public String title() {
    return title;
  }

  /** The key that does it while a plot has the focus; or empty. */
  public String keyName() {
    return key == KeyCode.UNDEFINED ? "" : key.getName();
  }

  public boolean isSwitch() {
    return this == PIN || this == XY || this == OVER_INDEX;
  }

  /** What to do first, where it is not possible. */
  public String advice() {
    return switch (this) {
      case JOIN -> "Pin a plot, and then select the field to add to it.";
      case SPLIT -> "That is for a plot to which a field was added.";
      case XY ->
          "That takes two lines. Select a message such as a position, or add a field to a plot.";
      case SWAP -> "Choose x against y first.";
      case OVER_INDEX -> "Select an element of an array first.";
      case LARGEST_DIFFERENCE -> "Select a number that was compared with another run first.";
      default -> "Select a field with numbers first, in Fields or in Topics.";
    };
  }

  static Optional<PlotAction> of(KeyCode pressed) {
    return Stream.of(values())
        .filter(action -> action.key == pressed && pressed != KeyCode.UNDEFINED)
        .findFirst();
  }

  /** Whether only the chart's values can tell if it is possible. */
  boolean needsValues() {
    return this != PIN && this != JOIN && this != SPLIT;
  }

  boolean isPossible(PlotViewModel model, Chart chart) {
    return switch (this) {
      case PIN -> true;
      case JOIN -> model.canJoinAbove(chart);
      case SPLIT -> chart.members().size() > 1;
      case XY -> chart.canShowXy();
      case SWAP -> chart.isXy();
      case OVER_INDEX -> chart.canChooseIndex();
      case LARGEST_DIFFERENCE ->
          chart.shownLines().stream().anyMatch(line -> line.curves().difference().size() > 0);
      default -> !chart.shownLines().isEmpty();
    };
  }

  boolean isOn(Chart chart) {
    return switch (this) {
      case PIN -> chart.isPinned();
      case XY -> chart.isXy();
      case OVER_INDEX -> chart.isOverIndex();
      default -> false;
    };
  }
}
