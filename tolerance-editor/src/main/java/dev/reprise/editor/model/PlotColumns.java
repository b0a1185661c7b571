package dev.reprise.editor.model;

import dev.reprise.engine.check.cached.ErrorSeries;
import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * A series reduced to pixel columns. Each keeps its extremes, so that no spike is lost.
 *
 * @param least NaN in a column with no comparable frame, as is {@code greatest}
 * @param incomparable the columns with a frame that has no finite value
 */
public record PlotColumns(double[] least, double[] greatest, BitSet incomparable, long spanNs) {

  public static PlotColumns of(ErrorSeries series, int columns) {
    double[] least = new double[columns];
    Arrays.fill(least, Double.NaN);
    double[] greatest = least.clone();
    BitSet incomparable = new BitSet();
    long startNs = Arrays.stream(series.timesNs()).min().orElse(0);
    long spanNs = Arrays.stream(series.timesNs()).max().orElse(0) - startNs;
    for (int i = 0; i < series.values().length; i++) {
      double share = share(series.timesNs()[i] - startNs, spanNs);
      int column = (int) Math.round(share * (columns - 1));
      double value = series.values()[i];
      if (Double.isFinite(value)) {
        least[column] = Double.isNaN(least[column]) ? value : Math.min(least[column], value);
        greatest[column] =
            Double.isNaN(greatest[column]) ? value : Math.max(greatest[column], value);
      } else {
        incomparable.set(column);
      }
    }
    return new PlotColumns(least, greatest, incomparable, spanNs);
  }

  /**
   * The baseline frame with the worst value in a stretch of the plot, whose ends go from 0 to 1.
   */
  public static OptionalLong worstFrame(ErrorSeries series, double fromShare, double toShare) {
    long startNs = Arrays.stream(series.timesNs()).min().orElse(0);
    long spanNs = Arrays.stream(series.timesNs()).max().orElse(0) - startNs;
    double[] values = series.values();
    return IntStream.range(0, values.length)
        .filter(
            i -> {
              double share = share(series.timesNs()[i] - startNs, spanNs);
              return share >= fromShare && share <= toShare;
            })
        .reduce((worst, next) -> series.rule().isWorse(values[next], values[worst]) ? next : worst)
        .stream()
        .mapToLong(i -> series.indexes()[i])
        .findFirst();
  }

  private static double share(long sinceStartNs, long spanNs) {
    return spanNs == 0 ? 0.5 : (double) sinceStartNs / (double) spanNs;
  }

  public double peak() {
    return Arrays.stream(greatest).filter(Double::isFinite).max().orElse(0);
  }
}
