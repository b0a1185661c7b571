package dev.reprise.engine.meaning;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * A {@link Meaning#GRID}: nav_msgs/OccupancyGrid, or a foxglove.Grid of one field.
 *
 * @param origin the outer corner of the first cell. Columns run along its x, and rows along its y
 */
public record OccupancyGrid(
    PackedField cells, double cellWidthMetres, double cellHeightMetres, Pose origin) {
  /**
   * @throws UnreadableException if the data is not as long as the other fields say
   */
  public static OccupancyGrid read(MessageFields grid) {
    MemorySegment bytes = grid.bytes(Meaning.DATA);
    if (grid.has("info")) {
      PackedData data =
          PackedData.of(
              grid, bytes, grid.whole("info.height"), grid.whole("info.width"), 1, 0, "cells");
      boolean unsigned =
          data.stored() instanceof Value.Packed packed && packed.primitive() == Primitive.UINT8;
      double metres = cellMetres(grid, "info.resolution");
      return new OccupancyGrid(
          new PackedField("", unsigned ? Primitive.UINT8 : Primitive.INT8, data, 0, 1),
          metres,
          metres,
          Pose.read(Values.find(grid.message(), "info.origin")));
    }
    List<MessageFields> fields = grid.messages("fields");
    if (fields.size() != 1) {
      throw new UnreadableException(
          "Each cell has " + fields.size() + " fields, so it is no occupancy grid.");
    }
    long columns = grid.whole("column_count");
    long cellBytes = grid.whole("cell_stride");
    long rowBytes = Math.max(grid.whole("row_stride"), columns * cellBytes);
    PackedData data =
        PackedData.of(
            grid,
            bytes,
            bytes.byteSize() / Math.max(1, rowBytes),
            columns,
            cellBytes,
            rowBytes,
            "cells");
    return new OccupancyGrid(
        data.field(fields.getFirst(), false),
        cellMetres(grid, "cell_size.x"),
        cellMetres(grid, "cell_size.y"),
        Pose.read(grid.message().get("pose")));
  }

  public int columns() {
    return cells.data().columns();
  }

  public int rows() {
    return cells.data().rows();
  }

  /** In the grid's own frame. */
  public Vector centre(int column, int row) {
    return new Vector((column + 0.5) * cellWidthMetres, (row + 0.5) * cellHeightMetres, 0);
  }

  public boolean liesOver(OccupancyGrid other) {
    return columns() == other.columns()
        && centre(0, 0).equals(other.centre(0, 0))
        && origin.equals(other.origin);
  }

  public double at(int column, int row) {
    return cells.at((row * columns() + column) * cells.perElement());
  }

  /** A float32 counts as the decimal that was written, so that 0.05 is not 0.0500000007. */
  private static double cellMetres(MessageFields grid, String path) {
    double stored = grid.number(path);
    if (!(stored > 0 && Double.isFinite(stored))) {
      throw new UnreadableException("The grid's " + path + " is " + stored + ", which is no size.");
    }
    return stored == (float) stored ? Decimals.widen((float) stored) : stored;
  }
}
