package dev.reprise.views.plot;

import dev.reprise.views.timeline.TimeAxis;
import java.util.ArrayList;
import java.util.List;

/** The frames {@code [from, to)}, which share a pixel column. */
record Column(double x, int from, int to, Series.Extent extent) {
  /** Those in view, and the frame beyond each edge so that the line runs out of the picture. */
  static List<Column> of(Series series, TimeAxis axis, double widthPixels) {
    List<Column> columns = new ArrayList<>();
    int first = series.firstAtOrAfter(axis.timeAt(0));
    int end = series.firstAtOrAfter(axis.timeAt(widthPixels));
    int from = Math.max(0, first - 1);
    while (from <= end && from < series.size()) {
      double x = axis.xOf(series.timeNs(from));
      int to =
          from < first || from == end
              ? from + 1
              : series.firstAtOrAfter(axis.timeAt(Math.floor(x) + 1), from + 1, end);
      columns.add(new Column(x, from, to, series.extent(from, to)));
      from = to;
    }
    return columns;
  }
}
