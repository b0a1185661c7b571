package dev.reprise.app.window;

import static javafx.geometry.Orientation.HORIZONTAL;
import static javafx.geometry.Orientation.VERTICAL;

import dev.reprise.app.dock.Layout;
import dev.reprise.app.dock.SavedLayout;
import dev.reprise.app.settings.Settings;
import dev.reprise.app.window.View.Home;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** For each kind of thing that is open, the layout that the user made, or else the usual one. */
final class Layouts {
  private final Collection<View> views;
  private final Settings settings;
  private final Map<Opened, Layout> current = new EnumMap<>(Opened.class);

  /** For each closed view, the last layout that had it. */
  private final Map<String, Layout> closedFrom = new HashMap<>();

  Layouts(Collection<View> views, Settings settings) {
    this.views = views;
    this.settings = settings;
  }

  Layout get(Opened opened) {
    return current.computeIfAbsent(
        opened,
        _ ->
            SavedLayout.read(
                settings.text(key(opened)),
                views.stream().filter(view -> view.worksOn(opened)).map(view -> view.id).toList(),
                usual(opened)));
  }

  /** For a change that the window made, which is not worth remembering by itself. */
  void set(Opened opened, Layout layout) {
    Layout before = get(opened);
    before
        .keeping(id -> !layout.views().contains(id))
        .views()
        .forEach(id -> closedFrom.put(id, before));
    current.put(opened, layout);
  }

  void save(Opened opened) {
    settings.set(key(opened), SavedLayout.write(get(opened), usual(opened)));
  }

  boolean isSaved(Opened opened) {
    return !settings.text(key(opened)).isEmpty();
  }

  void reset(Opened opened) {
    settings.set(key(opened), "");
    current.remove(opened);
    closedFrom.clear();
  }

  /** A closed view returns to where it was, or else to its usual place. */
  Layout showing(Opened opened, View view) {
    return get(opened)
        .with(view.id, closedFrom.getOrDefault(view.id, arrange(opened, _ -> true)))
        .withInFront(view.id);
  }

  private Layout usual(Opened opened) {
    return arrange(opened, view -> view.isUsualFor(opened));
  }

  private Layout arrange(Opened opened, Predicate<View> wanted) {
    Function<Home, Layout> pane =
        home ->
            new Layout.Tabs(
                views.stream()
                    .filter(view -> view.home == home && wanted.test(view))
                    .map(view -> view.id)
                    .toList(),
                "");
    Layout lists = Layout.split(VERTICAL, 0.55, pane.apply(Home.FINDINGS), pane.apply(Home.TOPICS));
    Layout details =
        Layout.split(
            HORIZONTAL,
            opened == Opened.RECORDING ? 0.36 : 0.45,
            pane.apply(Home.VALUES),
            pane.apply(Home.PICTURES));
    Layout middle = Layout.split(VERTICAL, 0.41, pane.apply(Home.TIMELINE), details);
    return Layout.split(
        HORIZONTAL, 0.2, lists, Layout.split(HORIZONTAL, 0.7, middle, pane.apply(Home.SIDE)));
  }

  private static String key(Opened opened) {
    return "layout." + opened.name().toLowerCase(Locale.ROOT);
  }
}
