package dev.reprise.app.window;

import dev.reprise.engine.meaning.Meaning;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.NodeLane;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** A view as the window knows it: its place, its commands, and whether it is showing. */
final class View {
  /** The panes of the usual layout. */
  enum Home {
    FINDINGS,
    TOPICS,
    TIMELINE,
    VALUES,
    PICTURES,
    SIDE
  }

  /** What is selected. For a fire, or for nothing, the meaning is {@link Meaning#NONE}. */
  record Selected(@Nullable EventRef event, Meaning meaning) {
    boolean isFire() {
      return event != null && event.lane() instanceof NodeLane;
    }
  }

  final String id;
  final String title;
  final Home home;
  final List<Command> commands = new ArrayList<>();

  /** True while it is the front tab of a pane on screen. A view should read nothing otherwise. */
  final BooleanProperty showing = new SimpleBooleanProperty();

  private final Consumer<View> show;
  private Region content = new Region();
  private Set<Opened> usualFor = EnumSet.of(Opened.RECORDING, Opened.COMPARISON);
  private boolean worksOnExcerpt;
  private @Nullable ToIntFunction<Selected> suitability;

  /**
   * @param id names it in saved layouts, so it must never change
   */
  View(String id, String title, Home home, Consumer<View> show) {
    this.id = id;
    this.title = title;
    this.home = home;
    this.show = show;
  }

  void setContent(Region node) {
    content = node;
  }

  /** With anything else open, it is closed until the user asks for it. */
  void setUsualFor(Opened... kinds) {
    usualFor = Set.of(kinds);
    worksOnExcerpt = usualFor.contains(Opened.EXCERPT);
  }

  /**
   * Of the tabs in a pane that have this, the one with the highest number comes to the front when
   * another topic or node is selected.
   */
  void setSuitability(ToIntFunction<Selected> forSelection) {
    suitability = forSelection;
  }

  /** Adds a command to this view's menu. It brings the view to the front, and then acts. */
  Command command(String name, Runnable action) {
    Command command =
        new Command(
            title,
            name,
            () -> {
              show();
              action.run();
            });
    commands.add(command);
    return command;
  }

  /** Opens it if it is closed, and brings it to the front. */
  void show() {
    show.accept(this);
  }

  /** For work of which only the latest counts: that waits until the view is showing. */
  Executor whileShowing(Executor thread) {
    AtomicReference<@Nullable Runnable> waiting = new AtomicReference<>();
    Runnable release =
        () -> {
          if (showing.get()) {
            Optional.ofNullable(waiting.getAndSet(null)).ifPresent(thread::execute);
          }
        };
    showing.subscribe(release);
    return task -> {
      waiting.set(task);
      release.run();
    };
  }

  Region content() {
    return content;
  }

  boolean isUsualFor(Opened opened) {
    return usualFor.contains(opened);
  }

  boolean worksOn(Opened opened) {
    return opened != Opened.EXCERPT || worksOnExcerpt;
  }

  boolean followsSelection() {
    return suitability != null;
  }

  int suitability(Selected selected) {
    return suitability == null ? 0 : suitability.applyAsInt(selected);
  }
}
