package dev.reprise.app.window;

import dev.reprise.app.settings.Settings;
import javafx.geometry.Orientation;
import javafx.geometry.Side;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Region;
import org.controlsfx.control.MasterDetailPane;

/** A pane at one edge of another, which resizes and collapses, and remembers both. */
final class SidePane extends MasterDetailPane {

  /**
   * @param usualPosition where the divider starts, as a share from the left or the top
   */
  SidePane(
      String name, Side edge, Region main, Region side, double usualPosition, Settings settings) {
    super(edge, main, side, settings.flag(name + ".shown", true));
    main.setMinSize(0, 0);
    side.setMinSize(0, 0);
    setAnimated(false);
    setDividerPosition(settings.number(name + ".divider", usualPosition, 0.05, 0.95));
    showDetailNodeProperty().addListener((_, _, shown) -> settings.set(name + ".shown", shown));
    dividerPositionProperty()
        .addListener(
            (_, _, position) -> {
              if (isShowDetailNode()) {
                settings.set(name + ".divider", position);
              }
            });
  }

  /** Two parts that only resize. */
  static SplitPane split(
      String name,
      Orientation orientation,
      double usualPosition,
      Region first,
      Region second,
      Settings settings) {
    SplitPane pane = new SplitPane(first, second);
    first.setMinSize(0, 0);
    second.setMinSize(0, 0);
    pane.setOrientation(orientation);
    pane.setDividerPositions(settings.number(name + ".divider", usualPosition, 0.05, 0.95));
    pane.getDividers()
        .getFirst()
        .positionProperty()
        .addListener((_, _, position) -> settings.set(name + ".divider", position));
    return pane;
  }

  void toggle() {
    setShowDetailNode(!isShowDetailNode());
  }
}
