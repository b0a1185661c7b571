package dev.reprise.app.dock;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.dock.Layout.Split;
import dev.reprise.app.dock.Layout.Tabs;
import dev.reprise.views.theme.Controls;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import software.coley.bentofx.dockable.Dockable;
import software.coley.bentofx.layout.DockContainer;
import software.coley.bentofx.layout.container.DockContainerBranch;
import software.coley.bentofx.layout.container.DockContainerLeaf;
import software.coley.bentofx.layout.container.DockContainerRootBranch;

/** Shows a {@link Layout}, and reports what the user makes of it with the tabs and dividers. */
public final class DockPane extends StackPane {
  private final Map<String, Dockable> views = new HashMap<>();
  private final Docking docking;
  private final Consumer<Layout> onRearranged;
  private final ReadOnlyObjectWrapper<Layout> shown = new ReadOnlyObjectWrapper<>(Layout.empty());
  private DockContainerRootBranch root;
  private boolean arranging;
  private boolean readPending;

  /**
   * @param menu of a tab, for the view that has the focus
   */
  public DockPane(Supplier<ContextMenu> menu, Consumer<Layout> onRearranged) {
    this.onRearranged = onRearranged;
    docking = new Docking(menu);
    root = docking.dockBuilding().root();
    Controls.addStylesheet(this, "dock.css");
    setMinSize(0, 0);
    docking.events().addEventListener(_ -> readLater());
    addEventFilter(
        MouseEvent.MOUSE_RELEASED,
        release -> {
          if (release.getTarget() instanceof Node target
              && Stream.iterate(target, Objects::nonNull, Node::getParent)
                  .anyMatch(node -> node.getStyleClass().contains("split-pane-divider"))) {
            readLater();
          }
        });
  }

  public void add(String id, String title, Region content) {
    Dockable view = docking.dockBuilding().dockable(id);
    content.setMinSize(0, 0);
    view.setTitle(title);
    view.setNode(content);
    view.setClosable(false);
    view.setCanBeDroppedToNewWindow(false);
    views.put(id, view);
  }

  public ReadOnlyObjectProperty<Layout> shownProperty() {
    return shown.getReadOnlyProperty();
  }

  /** The focus stays where it is, if that is still shown. */
  public void show(Layout layout) {
    if (layout.equals(shown.get())) {
      return;
    }
    Node focus = getScene() == null ? null : getScene().getFocusOwner();
    Layout selected = shown.get();
    for (Tabs pane : layout.panes()) {
      selected = selected.withInFront(pane.front());
    }
    arranging = true;
    try {
      if (selected.equals(layout)) {
        layout.panes().forEach(this::select);
      } else {
        rebuild(layout);
      }
    } finally {
      arranging = false;
    }
    shown.set(layout);
    if (focus != null && focus.getScene() != null) {
      focus.requestFocus();
    }
  }

  /** The view in front of the pane that has the focus. */
  public Optional<String> focused() {
    return shown.get().panes().stream()
        .map(Tabs::front)
        .filter(
            id ->
                getScene() != null
                    && Optional.ofNullable(view(id).getContainer())
                        .filter(pane -> Controls.hasFocusWithin(pane, getScene()))
                        .isPresent())
        .findFirst();
  }

  /**
   * Gives the focus to a shown view's first control, or else to its tab. Text boxes and buttons
   * come last, since they would take the next letter or Space.
   */
  public void focus(String id) {
    Dockable view = view(id);
    DockContainerLeaf pane = view.getContainer();
    if (pane != null) {
      applyCss();
      Node content = requireNonNull(view.getNode());
      controls(content)
          .min(
              Comparator.comparing((Node control) -> control instanceof Button)
                  .thenComparing(control -> control instanceof TextInputControl))
          .orElseGet(() -> requireNonNull(pane.getHeader(view)))
          .requestFocus();
    }
  }

  private static Stream<Node> controls(Node node) {
    if (!node.isVisible() || node.isDisabled()) {
      return Stream.empty();
    }
    if (node.isFocusTraversable()) {
      return Stream.of(node);
    }
    return node instanceof Parent parent
        ? parent.getChildrenUnmodifiable().stream().flatMap(DockPane::controls)
        : Stream.empty();
  }

  private Dockable view(String id) {
    return requireNonNull(views.get(id));
  }

  private void select(Tabs pane) {
    Dockable front = view(pane.front());
    requireNonNull(front.getContainer()).selectDockable(front);
  }

  private void rebuild(Layout layout) {
    getChildren().clear();
    for (Dockable view : views.values()) {
      DockContainerLeaf pane = view.getContainer();
      if (pane != null) {
        pane.setPruneWhenEmpty(false);
        pane.removeDockable(view);
      }
    }
    root = docking.dockBuilding().root();
    root.addContainer(build(layout));
    getChildren().add(root);
    // A split pane holds its parts only once it has a skin.
    applyCss();
  }

  private DockContainer build(Layout layout) {
    return switch (layout) {
      case Tabs tabs -> {
        DockContainerLeaf pane = docking.dockBuilding().leaf();
        tabs.views().forEach(id -> pane.addDockable(view(id)));
        tabs.panes().forEach(this::select);
        yield pane;
      }
      case Split split -> {
        DockContainerBranch both = docking.dockBuilding().branch();
        both.setOrientation(split.orientation());
        both.addContainers(build(split.first()), build(split.second()));
        both.setDividerPositions(split.share());
        yield both;
      }
    };
  }

  /** Later, because one drop is many events, and only the last leaves a whole layout. */
  private void readLater() {
    if (arranging || readPending) {
      return;
    }
    readPending = true;
    Platform.runLater(
        () -> {
          readPending = false;
          Layout now = read(root);
          if (!now.equals(shown.get())) {
            shown.set(now);
            onRearranged.accept(now);
          }
        });
  }

  private static Layout read(DockContainer container) {
    return switch (container) {
      case DockContainerLeaf pane ->
          new Tabs(
              pane.getDockables().stream().map(Dockable::getIdentifier).toList(),
              Optional.ofNullable(pane.getSelectedDockable())
                  .map(Dockable::getIdentifier)
                  .orElse(""));
      case DockContainerBranch both ->
          both.getChildContainers().stream()
              .map(DockPane::read)
              .reduce(
                  (first, second) ->
                      Layout.split(
                          both.getOrientation(), both.getDividerPositions()[0], first, second))
              .orElse(Layout.empty());
    };
  }
}
