package dev.reprise.views.fields;

import dev.reprise.views.frame.FieldRow;
import dev.reprise.views.frame.LoadedFrame;
import java.util.List;
import javafx.collections.ObservableList;
import javafx.scene.control.TreeItem;
import org.jspecify.annotations.Nullable;

/** A row of the tree, whose children are made when it first opens. */
final class FieldItem extends TreeItem<FieldRow> {
  private static final int OPEN_LEVELS = 3;

  private final int level;
  private final boolean onlyDifferences;
  private boolean filled;

  FieldItem(FieldRow row, int level, boolean onlyDifferences) {
    super(row);
    this.level = level;
    this.onlyDifferences = onlyDifferences;
    setExpanded(
        level <= OPEN_LEVELS
            && row.isMessage()
            && !row.name().startsWith("[")
            && !row.path().equals(LoadedFrame.HEADER));
  }

  @Override
  public boolean isLeaf() {
    return getValue().isLeaf();
  }

  @Override
  public ObservableList<TreeItem<FieldRow>> getChildren() {
    if (!filled) {
      filled = true;
      super.getChildren()
          .setAll(
              getValue().children().stream()
                  .filter(child -> !onlyDifferences || child.differs())
                  .map(child -> new FieldItem(child, level + 1, onlyDifferences))
                  .toList());
    }
    return super.getChildren();
  }

  /** Opens the rows down to a field. Null, with nothing opened, where that field is not shown. */
  @Nullable TreeItem<FieldRow> open(String path) {
    List<FieldRow> trail = getValue().trailTo(path);
    if (trail.isEmpty() || (onlyDifferences && !trail.stream().allMatch(FieldRow::differs))) {
      return null;
    }
    TreeItem<FieldRow> item = this;
    for (FieldRow row : trail) {
      item.setExpanded(true);
      item =
          item.getChildren().stream()
              .filter(child -> child.getValue().equals(row))
              .findFirst()
              .orElseThrow();
    }
    return item;
  }
}
