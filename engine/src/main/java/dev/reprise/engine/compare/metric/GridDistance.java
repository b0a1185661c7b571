package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.OccupancyGrid;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.meaning.Vector;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The Hausdorff distance between the centres of two grids' occupied cells. Each grid lies where its
 * own origin and resolution put it.
 *
 * @param occupied the least value of an occupied cell
 */
public record GridDistance(double occupied) implements PackedMetric {
  static final double DEFAULT_OCCUPIED = 65;

  private static final Optional<Bound> BOUND = Bound.threshold("m");

  /** Rounding to nanometres makes a wall that moved three cells of 0.05 m pass a bound of 0.15. */
  private static final double STEPS_PER_METRE = 1e9;

  @Override
  public String spelling() {
    return "grid";
  }

  @Override
  public Optional<Bound> bound() {
    return BOUND;
  }

  @Override
  public List<Setting> settings() {
    return List.of(
        new Setting.Amount("occupied", new Range(0, 255), false, occupied, GridDistance::new));
  }

  @Override
  public boolean suits(Meaning meaning) {
    return meaning == Meaning.GRID;
  }

  @Override
  public String subject() {
    return "the data of an occupancy grid";
  }

  @Override
  public double measure(MessageFields baseline, MessageFields candidate) {
    OccupancyGrid one = OccupancyGrid.read(baseline);
    OccupancyGrid other = OccupancyGrid.read(candidate);

    if (baseline.hasSameData(candidate) && one.liesOver(other)) {
      return 0;
    }
    double metres = Math.max(farthest(one, other), farthest(other, one));
    if (Double.isInfinite(metres)) {
      throw new UnreadableException("Only one of the two grids has occupied cells.");
    }
    return Math.rint(metres * STEPS_PER_METRE) / STEPS_PER_METRE;
  }

  /** How far the worst occupied cell of one grid is from any of the other. */
  private double farthest(OccupancyGrid from, OccupancyGrid to) {
    Pose placed = to.origin().inverse().times(from.origin());
    if (!placed.apply(Vector.ZERO).isFinite()) {
      throw new UnreadableException("A grid's origin is not finite.");
    }
    NearestPoints outline = null;
    double farthest = 0;
    for (int row = 0; row < from.rows(); row++) {
      for (int column = 0; column < from.columns(); column++) {
        if (from.at(column, row) >= occupied) {
          Vector point =
              placed.position().plus(placed.orientation().rotate(from.centre(column, row)));
          int toColumn = (int) Math.floor(point.x() / to.cellWidthMetres());
          int toRow = (int) Math.floor(point.y() / to.cellHeightMetres());
          if (isOccupied(to, toColumn, toRow)) {
            farthest =
                Math.max(farthest, Math.sqrt(point.squaredDistanceTo(to.centre(toColumn, toRow))));
          } else {
            outline = outline == null ? outline(to) : outline;
            farthest = Math.max(farthest, outline.distanceFrom(point));
          }
        }
      }
    }
    return farthest;
  }

  /** From outside, the nearest occupied cell is never one that others enclose. */
  private NearestPoints outline(OccupancyGrid grid) {
    Stream.Builder<Vector> cells = Stream.builder();
    for (int row = 0; row < grid.rows(); row++) {
      for (int column = 0; column < grid.columns(); column++) {
        if (isOccupied(grid, column, row)
            && !(isOccupied(grid, column - 1, row)
                && isOccupied(grid, column + 1, row)
                && isOccupied(grid, column, row - 1)
                && isOccupied(grid, column, row + 1))) {
          cells.add(grid.centre(column, row));
        }
      }
    }
    return new NearestPoints(cells.build());
  }

  private boolean isOccupied(OccupancyGrid grid, int column, int row) {
    return column >= 0
        && column < grid.columns()
        && row >= 0
        && row < grid.rows()
        && grid.at(column, row) >= occupied;
  }
}
