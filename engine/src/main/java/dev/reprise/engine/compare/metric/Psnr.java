package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.Raster;
import java.util.Optional;

/** The peak signal-to-noise ratio. Samples that are not finite are left out. */
public record Psnr() implements ImageMetric {
  /** Stands for the infinite ratio of equal images. No two unequal images of 16 bits reach it. */
  private static final double EQUAL_DB = 200;

  private static final Optional<Bound> BOUND = Bound.least("min_db", "dB", EQUAL_DB);

  @Override
  public String spelling() {
    return "psnr";
  }

  @Override
  public Optional<Bound> bound() {
    return BOUND;
  }

  @Override
  public double measure(Raster baseline, Raster candidate, double peak) {
    double squares = 0;
    long count = 0;
    for (int y = 0; y < baseline.height(); y++) {
      for (int x = 0; x < baseline.width(); x++) {
        for (int channel = 0; channel < baseline.channels(); channel++) {
          double one = baseline.samples().at(x, y, channel);
          if (Double.isFinite(one)) {
            double error = one - candidate.samples().at(x, y, channel);
            squares += error * error;
            count++;
          }
        }
      }
    }
    return squares == 0
        ? EQUAL_DB
        : Math.min(EQUAL_DB, 10 * Math.log10(peak * peak / (squares / (double) count)));
  }
}
