package dev.reprise.views.scene;

import dev.reprise.views.theme.Controls;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Label;
import org.jspecify.annotations.Nullable;

/** Lays captions over the picture so that none covers another. It reuses its labels. */
final class CaptionLabels {
  private static final PseudoClass STRONG = PseudoClass.getPseudoClass("strong");
  private static final int MOST_LABELS = 80;
  private static final double GAP_PIXELS = 11;

  private final List<Node> children;
  private final List<Label> labels = new ArrayList<>();
  private final Map<Bounds, Integer> pairIndexes = new HashMap<>();

  CaptionLabels(List<Node> children) {
    this.children = children;
  }

  /**
   * @param covered what captions should keep clear of
   */
  void show(Pen pen, Bounds covered) {
    List<Bounds> taken = new ArrayList<>(List.of(covered));
    pairIndexes.clear();
    int used = 0;
    for (Caption caption :
        pen.captions.stream().sorted(Comparator.comparing(Caption::rank)).toList()) {
      if (used < MOST_LABELS) {
        Label label = label(used, caption);
        Bounds place = place(caption, label.getWidth(), label.getHeight(), pen, taken);
        if (place != null) {
          label.setTextFill(caption.colour());
          label.relocate(Math.rint(place.getMinX()), Math.rint(place.getMinY()));
          label.setVisible(true);
          taken.add(place);
          if (caption.pairIndex() >= 0) {
            pairIndexes.put(place, caption.pairIndex());
          }
          used++;
        }
      }
    }
    labels.subList(used, labels.size()).forEach(label -> label.setVisible(false));
  }

  /** The compared pair whose caption covers a pixel. */
  Optional<Integer> pairAt(double x, double y) {
    return pairIndexes.entrySet().stream()
        .filter(pair -> pair.getKey().contains(x, y))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private Label label(int index, Caption caption) {
    if (index == labels.size()) {
      Label added = Controls.label("", "caption");
      added.setManaged(false);
      added.setMouseTransparent(true);
      labels.add(added);
      children.add(added);
    }
    Label label = labels.get(index);
    label.setText(caption.text());
    boolean strong = caption.rank() == Caption.Rank.FINDING;
    // Its size depends on its style, which is too slow to apply on every frame.
    if (label.getSkin() == null || label.getPseudoClassStates().contains(STRONG) != strong) {
      label.pseudoClassStateChanged(STRONG, strong);
      label.applyCss();
    }
    label.autosize();
    return label;
  }

  /**
   * The free place beside its pixel that hides the least. A finding is shown even if none is free.
   */
  private static @Nullable Bounds place(
      Caption caption, double width, double height, Pen pen, List<Bounds> taken) {
    Bounds picture = new BoundingBox(0, 0, pen.projection.width(), pen.projection.height());
    List<Bounds> choices = new ArrayList<>();
    if (caption.rank() == Caption.Rank.GUIDE || caption.rank() == Caption.Rank.TICK) {
      choices.add(new BoundingBox(caption.x(), caption.y() - height / 2, width, height));
    } else {
      double gap = caption.rank() == Caption.Rank.FINDING ? GAP_PIXELS : GAP_PIXELS / 2;
      for (double y :
          new double[] {-height / 2, gap, -gap - height, 2.5 * gap, -2.5 * gap - height}) {
        for (double x : new double[] {gap, -gap - width, -width / 2}) {
          choices.add(new BoundingBox(caption.x() + x, caption.y() + y, width, height));
        }
      }
      choices.removeIf(choice -> choice.contains(caption.x(), caption.y()));
    }
    return choices.stream()
        .filter(choice -> picture.contains(choice) && taken.stream().noneMatch(choice::intersects))
        .map(choice -> Map.entry(choice, choices.size() == 1 ? 0 : pen.inkIn(choice)))
        .min(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(
            caption.rank() == Caption.Rank.FINDING
                ? new BoundingBox(
                    Math.max(0, Math.min(caption.x(), picture.getWidth() - width)),
                    caption.y() + GAP_PIXELS,
                    width,
                    height)
                : null);
  }
}
