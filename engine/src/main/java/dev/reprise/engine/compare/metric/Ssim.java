package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.meaning.UnreadableException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The structural similarity of Wang et al. (2004), averaged over the channels. */
public record Ssim(Over over) implements ImageMetric {
  private static final int TILE_PIXELS = 32;
  private static final Optional<Bound> BOUND = Bound.least("min_ssim", "", 1);

  /** What is averaged. */
  public enum Over {
    /** Each tile, of which the worst decides. One that would overhang the edge is moved inside. */
    TILE,
    IMAGE
  }

  @Override
  public String spelling() {
    return "ssim";
  }

  @Override
  public Optional<Bound> bound() {
    return BOUND;
  }

  @Override
  public List<Setting> settings() {
    return List.of(Setting.Choice.of("over", over, Ssim::new));
  }

  @Override
  public double measure(Raster baseline, Raster candidate, double peak) {
    int width = baseline.width() - SimilarityRows.WINDOW_PIXELS + 1;
    int height = baseline.height() - SimilarityRows.WINDOW_PIXELS + 1;
    if (width < 1 || height < 1) {
      throw new UnreadableException(
          "The image is " + baseline.describe() + ", and `ssim` needs at least 11 × 11 pixels.");
    }
    int tileWidth = over == Over.TILE ? Math.min(TILE_PIXELS, width) : width;
    int tileHeight = over == Over.TILE ? Math.min(TILE_PIXELS, height) : height;
    double[][] sums = new double[Math.ceilDiv(height, tileHeight)][Math.ceilDiv(width, tileWidth)];
    int lastBand = sums.length - 1;
    for (int channel = 0; channel < baseline.channels(); channel++) {
      SimilarityRows rows = new SimilarityRows(baseline, candidate, channel, peak);
      for (int y = 0; y < height; y++) {
        float[] row = rows.next();
        for (int tile = 0; tile < sums[0].length; tile++) {
          double sum = sum(row, Math.min(tile * tileWidth, width - tileWidth), tileWidth);
          sums[y / tileHeight][tile] += sum;
          if (y >= height - tileHeight && y / tileHeight != lastBand) {
            sums[lastBand][tile] += sum;
          }
        }
      }
    }
    double worst = Arrays.stream(sums).flatMapToDouble(Arrays::stream).min().orElseThrow();
    return Math.min(1, worst / tileWidth / tileHeight / baseline.channels());
  }

  private static double sum(float[] row, int from, int count) {
    double sum = 0;
    for (int x = from; x < from + count; x++) {
      sum += row[x];
    }
    return sum;
  }
}
