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
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/**
 * Counts the points, beams, pixels or cells that differ between two messages, place by place.
 *
 * @param field the one that holds them
 * @param rank as {@link PartDifference.Content#rank}
 */
record ContentChange(String field, double rank) {
  /** Whether a field is the content itself, or a coordinate of its points. */
  static boolean reads(String content, String field) {
    return field.equals(content)
        || (FieldNames.parent(field).equals(content)
            && PointCloud.COORDINATES.contains(FieldNames.names(field).getLast()));
  }

  /** Empty if the content is the same, has another size, or cannot be read. */
  Optional<PartDifference.Content> of(
      Meaning meaning, MessageFields baseline, MessageFields candidate) {
    try {
      return switch (meaning) {
        case SCAN -> beams(baseline.numbers("ranges"), candidate.numbers("ranges"));
        case CLOUD ->
            points(PointCloud.read(baseline).positions(), PointCloud.read(candidate).positions());
        case GRID -> cells(OccupancyGrid.read(baseline), OccupancyGrid.read(candidate));
        default -> pixels(Raster.read(baseline), Raster.read(candidate));
      };
    } catch (UnreadableException toldAsPlainFields) {
      return Optional.empty();
    }
  }

  private Optional<PartDifference.Content> beams(double[] one, double[] other) {
    return one.length != other.length
        ? Optional.empty()
        : count(Deviation.Element.BEAM, one.length, beam -> apart(one[beam], other[beam]));
  }

  private Optional<PartDifference.Content> points(
      PointCloud.Positions one, PointCloud.Positions other) {
    return one.size() != other.size()
        ? Optional.empty()
        : count(
            Deviation.Element.POINT,
            one.size(),
            index -> {
              Vector point = one.get(index);
              Vector partner = other.get(index);
              return point.equals(partner) ? 0 : point.distanceTo(partner);
            });
  }

  private Optional<PartDifference.Content> cells(OccupancyGrid one, OccupancyGrid other) {
    int columns = one.columns();
    return columns != other.columns() || one.rows() != other.rows()
        ? Optional.empty()
        : count(
            Deviation.Element.CELL,
            columns * one.rows(),
            cell ->
                apart(
                    one.at(cell % columns, cell / columns),
                    other.at(cell % columns, cell / columns)));
  }

  private Optional<PartDifference.Content> pixels(Raster one, Raster other) {
    int width = one.width();
    return !one.hasSameLayout(other)
        ? Optional.empty()
        : count(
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

  private Optional<PartDifference.Content> count(
      Deviation.Element element, int total, IntToDoubleFunction change) {
    long changed = 0;
    double worst = 0;
    for (int index = 0; index < total; index++) {
      double size = change.applyAsDouble(index);
      changed += size == 0 ? 0 : 1;
      worst = Double.isFinite(size) ? Math.max(worst, size) : worst;
    }
    return changed == 0
        ? Optional.empty()
        : Optional.of(new PartDifference.Content(field, element, changed, total, worst, rank));
  }

  private static double apart(double one, double other) {
    return Double.compare(one, other) == 0 ? 0 : Math.abs(one - other);
  }
}
