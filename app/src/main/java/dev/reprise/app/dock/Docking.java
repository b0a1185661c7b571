package dev.reprise.app.dock;

import static java.util.Objects.requireNonNull;

import dev.reprise.views.theme.Controls;
import java.util.function.Supplier;
import javafx.css.PseudoClass;
import javafx.geometry.Side;
import javafx.scene.Scene;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;
import software.coley.bentofx.Bento;
import software.coley.bentofx.building.DockBuilding;
import software.coley.bentofx.control.Header;
import software.coley.bentofx.control.HeaderPane;
import software.coley.bentofx.dockable.Dockable;
import software.coley.bentofx.layout.container.DockContainerLeaf;

/** The docking library, made to behave like the rest of the window. */
final class Docking extends Bento {
  private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");
  private static final double LEAST_PIXELS = 48;
  private static final int DROP_FILL = 0x330969DA;
  private static final int DROP_BORDER = 0xCC0969DA;

  private final Supplier<ContextMenu> menu;

  /**
   * @param menu for the view that has the focus
   */
  Docking(Supplier<ContextMenu> menu) {
    this.menu = menu;
    controlsBuilding().setHeaderFactory(this::header);
  }

  @Override
  protected DockBuilding newDockBuilding() {
    return new DockBuilding(this) {
      @Override
      public DockContainerLeaf leaf(String identifier) {
        return new TabbedPane(identifier);
      }
    };
  }

  /** Only the tab in front is a Tab stop, since a tab that gets the focus comes to the front. */
  private Header header(Dockable view, HeaderPane pane) {
    Header header = new Header(view, pane).withDragDrop();
    header.setId("tab-" + view.getIdentifier());
    header.setAccessibleText(view.getTitle());
    header
        .focusTraversableProperty()
        .bind(pane.getContainer().selectedDockableProperty().map(view::equals).orElse(false));
    // The library's own handler collapses the pane on a second click.
    header.setOnMouseClicked(
        click -> {
          header.requestFocus();
          pane.getContainer().selectDockable(view);
          if (click.getButton() == MouseButton.SECONDARY) {
            menu.get().show(header, click.getScreenX(), click.getScreenY());
          }
        });
    return header;
  }

  private final class TabbedPane extends DockContainerLeaf {
    TabbedPane(String identifier) {
      super(Docking.this, identifier);
      setMinSize(LEAST_PIXELS, LEAST_PIXELS);
      Rectangle clip = new Rectangle();
      clip.widthProperty().bind(widthProperty());
      clip.heightProperty().bind(heightProperty());
      setClip(clip);
      getChildren().forEach(child -> ((Region) child).setMinSize(0, 0));
      // Not focusWithin, which a table's selected row keeps true wherever the focus is.
      sceneProperty()
          .flatMap(Scene::focusOwnerProperty)
          .subscribe(
              owner ->
                  pseudoClassStateChanged(
                      CURRENT, owner != null && Controls.hasFocusWithin(this, getScene())));
      setMenuFactory(
          _ -> {
            requireNonNull(getHeader(requireNonNull(getSelectedDockable()))).requestFocus();
            return menu.get();
          });
    }

    /** The library's hint is red, which in this window means a failure. */
    @Override
    public void drawCanvasHint(Region target, @Nullable Side side) {
      double width = getWidth() / (side != null && side.isVertical() ? 2 : 1);
      double height = getHeight() / (side != null && side.isHorizontal() ? 2 : 1);
      getCanvas().clear();
      getCanvas()
          .fillBorderedRect(
              side == Side.RIGHT ? width : 0,
              side == Side.BOTTOM ? height : 0,
              width,
              height,
              2,
              DROP_FILL,
              DROP_BORDER);
      getCanvas().commit();
    }
  }
}
