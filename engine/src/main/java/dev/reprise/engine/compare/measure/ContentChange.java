package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.verdict.Deviation;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.OccupancyGrid;
import dev.reprise.engine.meaning.PointCloud;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.meaning.Vector;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** Counts the points, beams, pixels or cells that differ between two messages, place by place. */
final class ContentChange {
  private ContentChange() {}

  /** Empty if the content is the same, has another size, or cannot be read. */
  static Optional<PartDifference.Content> of(
      String message, Meaning meaning, MessageFields baseline, MessageFields candidate) {
    try {
      if (meaning == Meaning.SCAN) {
        return beams(
            FieldNames.child(message, "ranges"),
            baseline.numbers("ranges"),
            candidate.numbers("ranges"));
      }
      if (baseline.hasSameData(candidate)) {
        return Optional.empty();
      }
      String field = FieldNames.child(message, Meaning.DATA);
      return switch (meaning) {
        case CLOUD ->
            points(
                field,
                PointCloud.read(baseline).positions(),
                PointCloud.read(candidate).positions());
        case GRID -> cells(field, OccupancyGrid.read(baseline), OccupancyGrid.read(candidate));
        default -> pixels(field, Raster.read(baseline), Raster.read(candidate));
      };
    } catch (UnreadableException toldAsPlainFields) {
      return Optional.empty();
    }
  }

  private static Optional<PartDifference.Content> beams(
      String field, double[] one, double[] other) {
    return one.length != other.length || Arrays.equals(one, other)
        ? Optional.empty()
        : count(field, Deviation.Element.BEAM, one.length, beam -> apart(one[beam], other[beam]));
  }

  private static Optional<PartDifference.Content> points(
      String field, PointCloud.Positions one, PointCloud.Positions other) {
    return one.size() != other.size()
        ? Optional.empty()
        : count(
            field,
            Deviation.Element.POINT,
            one.size(),
            index -> {
              Vector point = one.get(index);
              Vector partner = other.get(index);
              return point.equals(partner) ? 0 : point.distanceTo(partner);
            });
  }

  private static Optional<PartDifference.Content> cells(
      String field, OccupancyGrid one, OccupancyGrid other) {
    int columns = one.columns();
    return columns != other.columns() || one.rows() != other.rows()
        ? Optional.empty()
        : count(
            field,
            Deviation.Element.CELL,
            columns * one.rows(),
            cell ->
                apart(
                    one.at(cell % columns, cell / columns),
                    other.at(cell % columns, cell / columns)));
  }

  private static Optional<PartDifference.Content> pixels(String field, Raster one, Raster other) {
    int width = one.width();
    return !one.hasSameLayout(other)
        ? Optional.empty()
        : count(
            field,
            Deviation.Element.PIXEL,
            width * one.height(),
            pixel -> {
              int x = pixel % width;
              int y = pixel / width;
              double worst = 0;
              for (int channel = 0; channel < one.channels(); channel++) {
                worst =
                    Math.max(
                        worst,
                        apart(one.samples().at(x, y, channel), other.samples().at(x, y, channel)));
              }
              return worst;
            });
  }

  private static Optional<PartDifference.Content> count(
      String field, Deviation.Element element, int total, IntToDoubleFunction change) {
    long changed = 0;
    double worst = 0;
    for (int index = 0; index < total; index++) {
      double size = change.applyAsDouble(index);
      changed += size == 0 ? 0 : 1;
      worst = Double.isFinite(size) ? Math.max(worst, size) : worst;
    }
    return Optional.of(new PartDifference.Content(field, element, changed, total, worst));
  }

  private static double apart(double one, double other) {
    return Double.compare(one, other) == 0 ? 0 : Math.abs(one - other);
  }
}
