package dev.reprise.app.window;

import dev.reprise.app.dock.DockPane;
import dev.reprise.app.dock.Layout;
import dev.reprise.app.session.Session;
import dev.reprise.app.settings.Settings;
import dev.reprise.editor.view.ToleranceEditor;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.geometry.Side;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** The docked views, above a line that names the selection. */
final class Panes extends BorderPane {
  private static final double RESIZE_SHARE = 0.05;

  private final Session session;
  private final Views views;
  private final Layouts layouts;
  private final DockPane dock = new DockPane(this::tabMenu, this::rearranged);
  private final FrontTabs frontTabs;
  private final List<Command> arranging = new ArrayList<>();
  private Opened opened = Opened.RECORDING;
  private @Nullable String maximized;

  Panes(Session session, ObservableValue<Palette> palette, Settings settings) {
    this.session = session;
    views = new Views(session, palette, this::choose);
    layouts = new Layouts(views.all(), settings);
    frontTabs = new FrontTabs(session, views, this::layoutNow, this::suggest);
    for (View view : views.all()) {
      dock.add(view.id, view.title, view.content());
      view.showing.bind(
          Bindings.createBooleanBinding(
              () ->
                  isVisible()
                      && dock.shownProperty().get().panes().stream()
                          .anyMatch(pane -> pane.front().equals(view.id)),
              dock.shownProperty(),
              visibleProperty()));
    }
    addCommands();

    setCenter(dock);
    setBottom(heading());
    for (ObservableValue<?> value :
        List.of(
            session.inspection().baselineProperty(),
            session.runs().comparingProperty(),
            session.reports().shownProperty(),
            session.tolerances().fileProperty())) {
      value.subscribe(this::follow);
    }
    frontTabs.follow();
  }

  /** Gives the focus to where the keys of most commands work. */
  @Override
  public void requestFocus() {
    display();
    List<String> fronts =
        dock.shownProperty().get().panes().stream().map(Layout.Tabs::front).toList();
    dock.focus(fronts.contains(Views.TIMELINE) ? Views.TIMELINE : fronts.getFirst());
  }

  Views views() {
    return views;
  }

  /** The commands that move, resize and close views. */
  List<Command> arranging() {
    return arranging;
  }

  boolean canShow(View view) {
    return isVisible() && view.worksOn(opened);
  }

  /** Shows it and gives it the focus. */
  void goTo(View view) {
    choose(view);
    dock.focus(view.id);
  }

  void toggle(View view) {
    if (view.showing.get()) {
      close(view.id);
    } else {
      goTo(view);
    }
  }

  ToleranceEditor showEditor() {
    choose(views.get(Views.TOLERANCES));
    return views.editor;
  }

  /** Not isFocusWithin, which a table's selected row keeps true wherever the focus is. */
  boolean isEditorFocused() {
    return Controls.hasFocusWithin(views.editor, getScene());
  }

  private void addCommands() {
    add("Next pane", () -> focusNext(1)).keys("F6");
    add("Previous pane", () -> focusNext(-1)).keys("Shift+F6");
    add("Maximize the view", this::toggleMaximized)
        .keys("Shortcut+M")
        .onWhile(() -> maximized != null);
    add("Move the view left", () -> move(Side.LEFT)).keys("Alt+Shift+Left");
    add("Move the view right", () -> move(Side.RIGHT)).keys("Alt+Shift+Right");
    add("Move the view up", () -> move(Side.TOP)).keys("Alt+Shift+Up");
    add("Move the view down", () -> move(Side.BOTTOM)).keys("Alt+Shift+Down");
    add("Make the view wider", () -> grow(Orientation.HORIZONTAL, 1)).keys("Alt+Right");
    add("Make the view narrower", () -> grow(Orientation.HORIZONTAL, -1)).keys("Alt+Left");
    add("Make the view taller", () -> grow(Orientation.VERTICAL, 1)).keys("Alt+Up");
    add("Make the view shorter", () -> grow(Orientation.VERTICAL, -1)).keys("Alt+Down");
    add("Close the view", () -> close(active()))
        .keys("Shortcut+W")
        .onlyIf(() -> layoutNow().views().size() > 1, "The last view stays open.");
    add("Reset the layout", this::reset);
  }

  private Command add(String name, Runnable action) {
    Command command =
        new Command("Layout", name, action).onlyIf(this::isVisible, Commands.OPEN_FIRST);
    arranging.add(command);
    return command;
  }

  private ContextMenu tabMenu() {
    ContextMenu menu = new ContextMenu();
    arranging.forEach(command -> menu.getItems().add(Menus.item(command, session.status()::hint)));
    return menu;
  }

  private Label heading() {
    Label heading = Controls.label("", "frame-heading");
    heading.setId("frame-heading");
    heading.setMaxWidth(Double.MAX_VALUE);
    heading.textProperty().bind(session.frames().headingProperty());
    heading.setTooltip(new Tooltip());
    heading.getTooltip().textProperty().bind(heading.textProperty());
    return heading;
  }

  private void follow() {
    Opened before = opened;
    if (session.reports().shownProperty().get() != null) {
      opened = session.inspection().baseline() == null ? Opened.EXCERPT : Opened.COMPARISON;
    } else if (session.inspection().baseline() != null || opened == Opened.EXCERPT) {
      opened = session.runs().comparingProperty().get() ? Opened.COMPARISON : Opened.RECORDING;
    }
    if (opened != before) {
      maximized = null;
      frontTabs.suitSelection();
      requestFocus();
    }
    if (opened == Opened.COMPARISON
        && !layouts.isSaved(opened)
        && session.tolerances().fileProperty().get() != null) {
      suggest(views.get(Views.TOLERANCES));
    }
  }

  private Layout layoutNow() {
    return layouts.get(opened);
  }

  private void display() {
    dock.show(maximized == null ? layoutNow() : layoutNow().paneOf(maximized).orElseThrow());
  }

  /** The window's own choice, which leaves a maximized pane as it is. */
  private void suggest(View view) {
    if (view.worksOn(opened)) {
      layouts.set(opened, layouts.showing(opened, view));
      display();
    }
  }

  private void choose(View view) {
    if (!view.showing.get()) {
      maximized = null;
      boolean wasOpen = layoutNow().views().contains(view.id);
      suggest(view);
      frontTabs.keep(view.id);
      if (!wasOpen) {
        layouts.save(opened);
      }
    }
  }

  private void rearranged(Layout shown) {
    Layout before = layoutNow();
    Layout after = shown;
    if (maximized != null) {
      after = before.withInFront(shown.panes().getFirst().front());
    }
    after.panes().stream()
        .filter(pane -> !before.panes().contains(pane))
        .forEach(pane -> frontTabs.keep(pane.front()));
    change(after);
  }

  private void change(Layout layout) {
    layouts.set(opened, layout);
    layouts.save(opened);
    display();
  }

  private String active() {
    return dock.focused().orElseGet(() -> dock.shownProperty().get().panes().getFirst().front());
  }

  private void changeActive(Function<String, Layout> change) {
    String view = active();
    maximized = null;
    change(change.apply(view));
    if (!dock.focused().equals(Optional.of(view))) {
      dock.focus(view);
    }
  }

  private void move(Side side) {
    changeActive(view -> layoutNow().moving(view, side));
  }

  private void grow(Orientation orientation, int steps) {
    changeActive(view -> layoutNow().growing(view, orientation, steps * RESIZE_SHARE));
  }

  private void close(String view) {
    if (layoutNow().views().size() > 1) {
      maximized = null;
      change(layoutNow().without(view));
      if (dock.focused().isEmpty()) {
        requestFocus();
      }
    }
  }

  private void toggleMaximized() {
    String view = active();
    maximized = maximized == null ? view : null;
    display();
    dock.focus(view);
  }

  private void focusNext(int step) {
    List<String> fronts =
        dock.shownProperty().get().panes().stream().map(Layout.Tabs::front).toList();
    dock.focus(fronts.get(Math.floorMod(fronts.indexOf(active()) + step, fronts.size())));
  }

  private void reset() {
    maximized = null;
    layouts.reset(opened);
    frontTabs.forgetChoices();
    follow();
    requestFocus();
  }
}
