package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.Raster;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The structural similarity around each pixel of one channel, a row at a time. The window is
 * Gaussian, with σ 1.5, and variances are the population's.
 *
 * <p>It filters the sum and the difference of the two images, and their squares. That takes four
 * planes where the usual form takes five, and keeps small differences exact enough in floats. Each
 * loop uses one index for all its arrays, which lets the JIT compiler vectorize it.
 */
final class SimilarityRows {
  static final int WINDOW_PIXELS = 11;

  private static final int REACH = WINDOW_PIXELS / 2;
  private static final double SIGMA = 1.5;
  private static final float[] WEIGHTS = weights();

  // Twice the paper's constants, for samples scaled to a peak of 1.
  private static final float C1 = 2 * 0.01f * 0.01f;
  private static final float C2 = 2 * 0.03f * 0.03f;

  private static final int SUM = 0;
  private static final int DIFFERENCE = 1;
  private static final int SUM_SQUARED = 2;
  private static final int DIFFERENCE_SQUARED = 3;
  private static final int PLANES = 4;

  private final Raster baseline;
  private final Raster candidate;
  private final int channel;
  private final float scale;

  /** For each plane the rows of the window, at their numbers modulo its size. */
  private final float[][][] window;

  private final float[][] means;
  private final float[][] scratch;
  private final float[] columnMeans;
  private final float[] similarity;
  private int rowsRead;

  SimilarityRows(Raster baseline, Raster candidate, int channel, double peak) {
    this.baseline = baseline;
    this.candidate = candidate;
    this.channel = channel;
    scale = (float) (1 / peak);
    int width = baseline.width();
    window = new float[PLANES][WINDOW_PIXELS][width];
    means = new float[PLANES][width - 2 * REACH];
    scratch = new float[2][width];
    columnMeans = new float[width];
    similarity = new float[width - 2 * REACH];
    while (rowsRead < WINDOW_PIXELS - 1) {
      readRow();
    }
  }

  /** The next row, without the border. The array is filled anew by each call. */
  float[] next() {
    readRow();
    for (int plane = 0; plane < PLANES; plane++) {
      filter(window[plane], means[plane]);
    }
    toVariance(means[SUM_SQUARED], means[SUM]);
    toVariance(means[DIFFERENCE_SQUARED], means[DIFFERENCE]);
    luminance(means[SUM], means[DIFFERENCE], similarity);
    timesContrast(means[SUM_SQUARED], means[DIFFERENCE_SQUARED], similarity);
    return similarity;
  }

  private void readRow() {
    int slot = rowsRead % WINDOW_PIXELS;
    read(baseline, scratch[0]);
    read(candidate, scratch[1]);
    // The sum is centred on 0, since a variance loses precision to a large mean.
    combine(scratch[0], scratch[1], scale, scale, -1, window[SUM][slot], window[SUM_SQUARED][slot]);
    combine(
        scratch[0],
        scratch[1],
        scale,
        -scale,
        0,
        window[DIFFERENCE][slot],
        window[DIFFERENCE_SQUARED][slot]);
    rowsRead++;
  }

  private void read(Raster image, float[] row) {
    image.samples().row(rowsRead, channel, row);
    for (int x = 0; Double.isNaN(image.peak()) && x < row.length; x++) {
      row[x] = Float.isFinite(row[x]) ? row[x] : 0;
    }
  }

  private void filter(float[][] rows, float[] into) {
    scale(rows[(rowsRead + REACH) % WINDOW_PIXELS], WEIGHTS[REACH], columnMeans);
    for (int tap = 0; tap < REACH; tap++) {
      addPair(
          rows[(rowsRead + tap) % WINDOW_PIXELS],
          rows[(rowsRead + 2 * REACH - tap) % WINDOW_PIXELS],
          WEIGHTS[tap],
          columnMeans);
    }
    scale(shifted(REACH, scratch[0]), WEIGHTS[REACH], into);
    for (int tap = 0; tap < REACH; tap++) {
      addPair(shifted(tap, scratch[0]), shifted(2 * REACH - tap, scratch[1]), WEIGHTS[tap], into);
    }
  }

  private float[] shifted(int pixels, float[] into) {
    System.arraycopy(columnMeans, pixels, into, 0, similarity.length);
    return into;
  }

  private static void combine(
      float[] one,
      float[] other,
      float weight,
      float otherWeight,
      float offset,
      float[] values,
      float[] squares) {
    for (int x = 0; x < values.length; x++) {
      float value = one[x] * weight + other[x] * otherWeight + offset;
      values[x] = value;
      squares[x] = value * value;
    }
  }

  private static void scale(float[] row, float weight, float[] into) {
    for (int x = 0; x < into.length; x++) {
      into[x] = row[x] * weight;
    }
  }

  private static void addPair(float[] one, float[] other, float weight, float[] into) {
    for (int x = 0; x < into.length; x++) {
      into[x] += (one[x] + other[x]) * weight;
    }
  }

  private static void toVariance(float[] meanSquares, float[] means) {
    for (int x = 0; x < means.length; x++) {
      meanSquares[x] -= means[x] * means[x];
    }
  }

  private static void luminance(float[] centredSums, float[] differences, float[] into) {
    for (int x = 0; x < into.length; x++) {
      float sum = centredSums[x] + 1;
      float level = sum * sum + C1;
      float apart = differences[x] * differences[x];
      into[x] = (level - apart) / (level + apart);
    }
  }

  private static void timesContrast(float[] ofSums, float[] ofDifferences, float[] into) {
    for (int x = 0; x < into.length; x++) {
      float spread = ofSums[x] + C2;
      into[x] *= (spread - ofDifferences[x]) / (spread + ofDifferences[x]);
    }
  }

  private static float[] weights() {
    double[] bell =
        IntStream.rangeClosed(-REACH, REACH)
            .mapToDouble(x -> Math.exp(-x * x / (2 * SIGMA * SIGMA)))
            .toArray();
    double total = Arrays.stream(bell).sum();
    float[] weights = new float[bell.length];
    for (int i = 0; i < bell.length; i++) {
      weights[i] = (float) (bell[i] / total);
    }
    return weights;
  }
}
