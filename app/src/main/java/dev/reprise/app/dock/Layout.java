package dev.reprise.app.dock;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.geometry.Side;

/** Where views are: a pane of tabs, or two layouts side by side. Views are named by their ids. */
public sealed interface Layout {

  /** If {@code front} is not among the views, the first is in front. */
  record Tabs(List<String> views, String front) implements Layout {
    public Tabs {
      views = List.copyOf(views);
      front = views.contains(front) ? front : views.stream().findFirst().orElse("");
    }
  }

  /**
   * @param share of the room that {@code first}, the left or upper part, takes
   */
  record Split(Orientation orientation, double share, Layout first, Layout second)
      implements Layout {
    public Split {
      share = Double.isNaN(share) ? 0.5 : Math.clamp(share, 0.05, 0.95);
    }

    @Override
    public List<String> views() {
      return Stream.concat(first.views().stream(), second.views().stream()).toList();
    }
  }

  List<String> views();

  static Layout empty() {
    return new Tabs(List.of(), "");
  }

  static Layout of(String view) {
    return new Tabs(List.of(view), view);
  }

  /** A part that has no views leaves its room to the other. */
  static Layout split(Orientation orientation, double share, Layout first, Layout second) {
    if (first.views().isEmpty()) {
      return second;
    }
    return second.views().isEmpty() ? first : new Split(orientation, share, first, second);
  }

  /** From the left and the top. */
  default List<Tabs> panes() {
    return switch (this) {
      case Tabs tabs -> tabs.views().isEmpty() ? List.of() : List.of(tabs);
      case Split split ->
          Stream.concat(split.first().panes().stream(), split.second().panes().stream()).toList();
    };
  }

  default Optional<Tabs> paneOf(String view) {
    return panes().stream().filter(pane -> pane.views().contains(view)).findFirst();
  }

  default Layout keeping(Predicate<String> wanted) {
    return switch (this) {
      case Tabs(List<String> views, String front) ->
          new Tabs(views.stream().filter(wanted).toList(), front);
      case Split(Orientation orientation, double share, Layout first, Layout second) ->
          split(orientation, share, first.keeping(wanted), second.keeping(wanted));
    };
  }

  default Layout without(String view) {
    return keeping(other -> !other.equals(view));
  }

  default Layout withInFront(String view) {
    return paneOf(view).map(pane -> replacing(pane, new Tabs(pane.views(), view))).orElse(this);
  }

  /** Adds a view behind the other tabs, with the neighbours that it has in {@code model}. */
  default Layout with(String view, Layout model) {
    if (views().contains(view)) {
      return this;
    }
    Layout known = model.keeping(other -> other.equals(view) || views().contains(other));
    Tabs home = known.paneOf(view).orElse(null);
    if (home != null && home.views().size() > 1) {
      Tabs pane = paneOf(home.without(view).views().getFirst()).orElseThrow();
      List<String> joined = new ArrayList<>(pane.views());
      joined.add(Math.min(home.views().indexOf(view), joined.size()), view);
      return replacing(pane, new Tabs(joined, pane.front()));
    }
    Split parent = home == null ? null : known.parentOf(home).orElse(null);
    if (parent == null) {
      return beside(this, view, Side.RIGHT, 0.3);
    }
    boolean first = parent.first().equals(home);
    Layout neighbour = smallestWith(parent.without(view).views());
    return replacing(
        neighbour,
        new Split(
            parent.orientation(),
            parent.share(),
            first ? of(view) : neighbour,
            first ? neighbour : of(view)));
  }

  /**
   * A view that shares its pane splits off to that side. One that is alone joins the next pane in
   * that direction, or else takes that whole edge.
   */
  default Layout moving(String view, Side side) {
    Tabs pane = paneOf(view).orElse(null);
    if (pane == null) {
      return this;
    }
    if (pane.views().size() > 1) {
      return replacing(pane, beside(pane.without(view), view, side, 0.5));
    }
    Tabs next = nextPane(pane, side).orElse(null);
    if (next == null) {
      return beside(without(view), view, side, 0.3);
    }
    List<String> joined = Stream.concat(next.views().stream(), Stream.of(view)).toList();
    return without(view).replacing(next, new Tabs(joined, view));
  }

  /** Moves the nearest divider of that orientation, so that the view's share grows by this much. */
  default Layout growing(String view, Orientation orientation, double by) {
    Layout part = paneOf(view).orElse(null);
    while (part != null) {
      Split parent = parentOf(part).orElse(null);
      if (parent != null && parent.orientation() == orientation) {
        double share = parent.share() + (parent.first().equals(part) ? by : -by);
        return replacing(parent, new Split(orientation, share, parent.first(), parent.second()));
      }
      part = parent;
    }
    return this;
  }

  private Optional<Tabs> nextPane(Layout part, Side side) {
    Split parent = parentOf(part).orElse(null);
    if (parent == null) {
      return Optional.empty();
    }
    if (parent.orientation() != across(side) || parent.first().equals(part) == isStart(side)) {
      return nextPane(parent, side);
    }
    Layout next = isStart(side) ? parent.first() : parent.second();
    while (next instanceof Split split) {
      next = split.orientation() == across(side) && isStart(side) ? split.second() : split.first();
    }
    return Optional.of((Tabs) next);
  }

  private Optional<Split> parentOf(Layout part) {
    if (!(this instanceof Split split)) {
      return Optional.empty();
    }
    return split.first().equals(part) || split.second().equals(part)
        ? Optional.of(split)
        : split.first().parentOf(part).or(() -> split.second().parentOf(part));
  }

  private Layout smallestWith(List<String> wanted) {
    if (this instanceof Split split) {
      for (Layout part : List.of(split.first(), split.second())) {
        if (part.views().containsAll(wanted)) {
          return part.smallestWith(wanted);
        }
      }
    }
    return this;
  }

  private Layout replacing(Layout part, Layout replacement) {
    if (equals(part)) {
      return replacement;
    }
    return this instanceof Split(Orientation orientation, double share, Layout first, Layout second)
        ? split(
            orientation,
            share,
            first.replacing(part, replacement),
            second.replacing(part, replacement))
        : this;
  }

  private static Layout beside(Layout part, String view, Side side, double share) {
    return isStart(side)
        ? split(across(side), share, of(view), part)
        : split(across(side), 1 - share, part, of(view));
  }

  private static Orientation across(Side side) {
    return side.isVertical() ? Orientation.HORIZONTAL : Orientation.VERTICAL;
  }

  private static boolean isStart(Side side) {
    return side == Side.LEFT || side == Side.TOP;
  }
}
