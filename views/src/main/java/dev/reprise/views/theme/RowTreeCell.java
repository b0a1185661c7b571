package dev.reprise.views.theme;

import javafx.geometry.Pos;
import javafx.scene.control.TreeCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;

/** A tree cell whose content is a row that reaches from its indent to the tree's right edge. */
public abstract class RowTreeCell<T> extends TreeCell<T> {
  private static final double RIGHT_PIXELS = 6;

  protected final HBox row = new HBox();

  /**
   * The skin sizes this, and the cell sizes the row. A node that both sized would ask for another
   * layout on every pulse.
   */
  private final Pane anchor =
      new Pane(row) {
        @Override
        protected double computePrefHeight(double width) {
          return row.prefHeight(-1);
        }
      };

  protected RowTreeCell(double spacingPixels) {
    setPrefWidth(0);
    anchor.setPrefWidth(1);
    row.setManaged(false);
    row.setSpacing(spacingPixels);
    row.setAlignment(Pos.CENTER_LEFT);
  }

  protected final void showRow(boolean shown) {
    setGraphic(shown ? anchor : null);
  }

  @Override
  protected final void layoutChildren() {
    super.layoutChildren();
    row.resize(Math.max(0, getWidth() - anchor.getLayoutX() - RIGHT_PIXELS), anchor.getHeight());
  }
}
