package dev.reprise.views.frame;

import dev.reprise.engine.compare.verdict.FieldNames;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the value that differs most inside a field, such as one beam of a scan. */
final class LargestDifference {
  /** It runs on the UI thread, so of a cloud or an image it sees only the first differences. */
  private static final int MOST_ROWS = 20_000;

  private final String field;
  private @Nullable FieldRow largest;
  private int rowsSeen;

  private LargestDifference(String field) {
    this.field = field;
  }

  /** The path of that value, or the field itself if it names one value or nothing in it differs. */
  static Optional<String> in(FieldRow root, String field) {
    LargestDifference search = new LargestDifference(FieldNames.unescaped(field));
    search.visit(root);
    return search.largest != null
        ? Optional.of(search.largest.path())
        : Optional.of(field).filter(path -> !root.trailTo(path).isEmpty());
  }

  private void visit(FieldRow row) {
    boolean inside = FieldNames.within(row.field(), field);
    if (++rowsSeen > MOST_ROWS
        || !row.differs()
        || !(inside || FieldNames.within(field, row.field()))) {
      return;
    }
    if (!row.isLeaf()) {
      row.children().forEach(this::visit);
    } else if (inside && (largest == null || row.distance() > largest.distance())) {
      largest = row;
    }
  }
}
