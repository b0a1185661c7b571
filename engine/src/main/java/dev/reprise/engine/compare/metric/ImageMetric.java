package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.meaning.UnreadableException;

/** A metric on the pixels of two images of one size, raw or compressed. */
public sealed interface ImageMetric extends PackedMetric permits Psnr, Ssim {
  /**
   * @param peak the greatest value of a sample; for floating-point samples, the baseline's greatest
   * @throws UnreadableException with the reason why they are incomparable
   */
  double measure(Raster baseline, Raster candidate, double peak);

  @Override
  default boolean suits(Meaning meaning) {
    return meaning.isImage();
  }

  @Override
  default String subject() {
    return "the data of an image";
  }

  @Override
  default double measure(MessageFields baseline, MessageFields candidate) {
    if (baseline.hasSameData(candidate)
        && baseline.text("encoding").equals(candidate.text("encoding"))
        && baseline.whole("step") == candidate.whole("step")) {
      return bound().orElseThrow().perfect();
    }
    Raster one = Raster.read(baseline);
    Raster other = Raster.read(candidate);
    if (!one.hasSameLayout(other)) {
      throw new UnreadableException(
          "The images differ in size, channels or depth: "
              + one.describe()
              + " and "
              + other.describe()
              + ".");
    }
    return measure(one, other, Double.isNaN(one.peak()) ? greatestSample(one, other) : one.peak());
  }

  /** Also checks that the samples which are not finite are the same in both. */
  private static double greatestSample(Raster baseline, Raster candidate) {
    double greatest = 0;
    for (int y = 0; y < baseline.height(); y++) {
      for (int x = 0; x < baseline.width(); x++) {
        for (int channel = 0; channel < baseline.channels(); channel++) {
          double one = baseline.samples().at(x, y, channel);
          double other = candidate.samples().at(x, y, channel);
          if (Double.isFinite(one) && Double.isFinite(other)) {
            greatest = Math.max(greatest, Math.abs(one));
          } else if (Double.compare(one, other) != 0) {
            throw new UnreadableException(
                "The pixel in column %s of row %s is %s in the baseline and %s in the candidate."
                    .formatted(x, y, one, other));
          }
        }
      }
    }
    return greatest == 0 ? 1 : greatest;
  }
}
