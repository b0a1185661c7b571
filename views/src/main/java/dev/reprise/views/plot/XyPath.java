package dev.reprise.views.plot;

import dev.reprise.engine.compare.pair.Side;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * One run of two lines, as points. Lines of different topics have no frames in common, so each
 * sample across goes with the nearest in time of the other.
 *
 * @param from the samples across that are in view start here, and end before {@code to}
 */
record XyPath(Line across, Line up, Side side, int from, int to) {
  static XyPath of(List<Line> lines, Side side, long fromNs, long toNs) {
    Series across = lines.getFirst().curves().of(side);
    boolean both = lines.getLast().curves().of(side).size() > 0;
    return new XyPath(
        lines.getFirst(),
        lines.getLast(),
        side,
        across.firstAtOrAfter(fromNs),
        both ? across.firstAtOrAfter(toNs) : 0);
  }

  double x(int index) {
    return across.curves().of(side).value(index);
  }

  double y(int index) {
    return up.curves().of(side).value(indexUp(index));
  }

  DoubleStream xEnds() {
    return ends(across.curves().of(side), from, to);
  }

  DoubleStream yEnds() {
    return from < to
        ? ends(up.curves().of(side), indexUp(from), indexUp(to - 1) + 1)
        : DoubleStream.empty();
  }

  private int indexUp(int index) {
    Series series = up.curves().of(side);
    return across.field().topic().equals(up.field().topic()) && index < series.size()
        ? index
        : series.nearest(across.curves().of(side).timeNs(index));
  }

  private static DoubleStream ends(Series series, int from, int to) {
    Series.Extent extent = series.extent(from, to);
    return DoubleStream.of(extent.min(), extent.max());
  }
}
