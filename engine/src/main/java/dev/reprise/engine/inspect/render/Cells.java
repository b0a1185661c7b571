package dev.reprise.engine.inspect.render;

import dev.reprise.engine.meaning.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A flat grid of bytes. Where a pixel covers several cells it shows the greatest, so walls stay.
 */
public final class Cells {
  final int columns;
  final int rows;
  final double cellWidthMetres;
  final double cellHeightMetres;
  final byte[] values;
  private @Nullable Cells coarser;

  /**
   * @param values row by row, without sign
   */
  public Cells(
      int columns, int rows, double cellWidthMetres, double cellHeightMetres, byte[] values) {
    this.columns = columns;
    this.rows = rows;
    this.cellWidthMetres = cellWidthMetres;
    this.cellHeightMetres = cellHeightMetres;
    this.values = values;
  }

  public List<Vector> corners() {
    double width = columns * cellWidthMetres;
    double height = rows * cellHeightMetres;
    return List.of(
        Vector.ZERO,
        new Vector(width, 0, 0),
        new Vector(width, height, 0),
        new Vector(0, height, 0));
  }

  /** With cells of at least about a pixel. For one thread. */
  Cells forScale(double metresPerPixel) {
    if (cellWidthMetres >= metresPerPixel || Math.max(columns, rows) <= 1) {
      return this;
    }
    if (coarser == null) {
      int fewerColumns = Math.ceilDiv(columns, 2);
      int fewerRows = Math.ceilDiv(rows, 2);
      byte[] greatest = new byte[fewerColumns * fewerRows];
      for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
          int to = row / 2 * fewerColumns + column / 2;
          greatest[to] =
              (byte) Math.max(greatest[to] & 0xFF, values[row * columns + column] & 0xFF);
        }
      }
      coarser =
          new Cells(fewerColumns, fewerRows, 2 * cellWidthMetres, 2 * cellHeightMetres, greatest);
    }
    return coarser.forScale(metresPerPixel);
  }
}
