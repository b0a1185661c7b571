package dev.reprise.app.dock;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.app.dock.Layout.Split;
import dev.reprise.app.dock.Layout.Tabs;
import dev.reprise.engine.base.files.Json;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javafx.geometry.Orientation;

/** A layout as one line of JSON, with the views that were closed. */
public final class SavedLayout {
  private SavedLayout() {}

  /**
   * @param usual its views count as closed where the layout lacks them
   */
  public static String write(Layout layout, Layout usual) {
    ObjectNode saved = tree(layout);
    usual
        .keeping(view -> !layout.views().contains(view))
        .views()
        .forEach(saved.putArray("closed")::add);
    return saved.toString();
  }

  /**
   * Unknown views are left out, and those that are new since it was saved get their usual place.
   * Text that holds no known view gives the usual layout.
   */
  public static Layout read(String text, Collection<String> known, Layout usual) {
    JsonNode saved = text.isEmpty() ? null : Json.parseObject(text.getBytes(UTF_8)).orElse(null);
    if (saved == null) {
      return usual;
    }
    Layout layout = layout(saved, new HashSet<>(known));
    if (layout.views().isEmpty()) {
      return usual;
    }
    List<String> closed = Json.texts(saved.path("closed"));
    for (String view : usual.keeping(id -> !closed.contains(id)).views()) {
      layout = layout.with(view, usual);
    }
    return layout;
  }

  private static ObjectNode tree(Layout layout) {
    ObjectNode tree = Json.object();
    switch (layout) {
      case Tabs tabs -> tabs.views().forEach(tree.put("front", tabs.front()).putArray("tabs")::add);
      case Split split ->
          tree.put("vertical", split.orientation() == Orientation.VERTICAL)
              .put("share", split.share())
              .putArray("parts")
              .add(tree(split.first()))
              .add(tree(split.second()));
    }
    return tree;
  }

  /** Takes each view out of {@code unplaced}, so that none is placed twice. */
  private static Layout layout(JsonNode tree, Set<String> unplaced) {
    if (!tree.has("parts")) {
      return new Tabs(
          Json.texts(tree.path("tabs")).stream().filter(unplaced::remove).toList(),
          tree.path("front").asText());
    }
    return Layout.split(
        tree.path("vertical").asBoolean() ? Orientation.VERTICAL : Orientation.HORIZONTAL,
        tree.path("share").asDouble(0.5),
        layout(tree.path("parts").path(0), unplaced),
        layout(tree.path("parts").path(1), unplaced));
  }
}
