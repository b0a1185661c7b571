package dev.reprise.views.scene;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.metric.Alignment;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.scene.Layer;
import dev.reprise.engine.inspect.scene.Moment;
import dev.reprise.engine.inspect.scene.Track;
import dev.reprise.engine.inspect.scene.TrackComparison;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** The entries of the scene's menus, made anew each time that one opens. */
record SceneMenus(SceneViewModel model) {
  List<MenuItem> layers() {
    SceneState state = model.state();
    List<MenuItem> items = new ArrayList<>();
    state.world().tracks().stream()
        .map(track -> track.key().name())
        .distinct()
        .forEach(
            name ->
                items.add(
                    layer(
                        name,
                        state.tracks().stream()
                            .anyMatch(track -> track.key().name().equals(name)))));
    state
        .world()
        .layers()
        .forEach(
            (topic, layer) -> {
              if (layer.isMomentary()) {
                items.add(layer(topic, model.isLayerShown(topic)));
              }
            });
    items.add(new SeparatorMenuItem());
    if (state.world().layers().containsValue(Layer.TRANSFORMS)) {
      items.add(layer(SceneLoader.TREE, model.isLayerShown(SceneLoader.TREE)));
    }
    items.add(layer(SceneLegend.NAME, model.isLayerShown(SceneLegend.NAME)));
    return items;
  }

  List<MenuItem> frames() {
    SceneState state = model.state();
    List<MenuItem> items =
        Stream.concat(
                state.world().frames().stream(),
                state.moment().items().stream().map(Moment.Item::frameId))
            .filter(frame -> !frame.isEmpty())
            .distinct()
            .map(
                frame ->
                    option(
                        Printable.line(frame),
                        frame.equals(state.world().fixedFrame()),
                        () -> model.fixTo(frame)))
            .toList();
    return items.isEmpty() ? List.of(disabled("No message names a frame")) : items;
  }

  /** One click for a trajectory across runs, and two for any other pair. */
  List<MenuItem> comparisons() {
    SceneState state = model.state();
    List<Track.Key> keys = state.world().tracks().stream().map(Track::key).toList();
    if (keys.size() < 2) {
      return List.of(disabled("There are no two trajectories"));
    }
    TrackComparison.Choice now =
        Optional.ofNullable(state.comparison()).map(TrackComparison::choice).orElse(null);
    Alignment alignment = now == null ? Alignment.NONE : now.alignment();
    BiFunction<String, List<Track.Key>, MenuItem> pair =
        (text, two) -> {
          TrackComparison.Choice choice =
              new TrackComparison.Choice(two.getFirst(), two.getLast(), alignment);
          return option(text, choice.equals(now), () -> model.compare(choice));
        };
    List<MenuItem> items = new ArrayList<>();
    for (Track.Key key : keys) {
      Track.Key other = new Track.Key(Side.CANDIDATE, key.name());
      if (key.side() == Side.BASELINE && keys.contains(other)) {
        items.add(pair.apply(Printable.line(key.name()) + " in both runs", List.of(key, other)));
      }
    }
    Menu others = new Menu("Any two");
    for (Track.Key first : keys) {
      Menu against = new Menu(state.nameOf(first) + " against");
      against.setMnemonicParsing(false);
      keys.stream()
          .filter(second -> !second.equals(first))
          .forEach(
              second ->
                  against.getItems().add(pair.apply(state.nameOf(second), List.of(first, second))));
      (state.hasTwoRuns() ? others.getItems() : items).add(against);
    }
    if (state.hasTwoRuns()) {
      items.add(others);
    }
    if (now != null) {
      items.add(new SeparatorMenuItem());
      for (Alignment each : Alignment.values()) {
        items.add(
            option(
                nameOf(each),
                each == alignment,
                () -> model.compare(new TrackComparison.Choice(now.first(), now.second(), each))));
      }
    }
    return items;
  }

  static String nameOf(Alignment alignment) {
    return switch (alignment) {
      case NONE -> "Not aligned";
      case ORIGIN -> "Starts aligned";
      case SE3 -> "Best fit";
      case SIM3 -> "Best fit and scale";
    };
  }

  private MenuItem layer(String name, boolean shown) {
    return option(Printable.line(name), shown, () -> model.showLayer(name, !shown));
  }

  private static MenuItem option(String text, boolean on, Runnable action) {
    CheckMenuItem item = new CheckMenuItem(text);
    item.setMnemonicParsing(false);
    item.setSelected(on);
    item.setOnAction(_ -> action.run());
    return item;
  }

  private static MenuItem disabled(String text) {
    MenuItem item = new MenuItem(text);
    item.setDisable(true);
    return item;
  }
}
