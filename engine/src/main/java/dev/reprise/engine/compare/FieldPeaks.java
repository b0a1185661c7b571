package dev.reprise.engine.compare;

import java.util.Arrays;
import java.util.function.BiConsumer;

/** Where one field differs most, in each of a fixed number of equal stretches of a topic. */
final class FieldPeaks {
  private static final int STRETCHES = 128;

  private final double[] sizes = new double[STRETCHES];
  private final long[] positions = new long[STRETCHES];
  private int shift;
  private double greatest;
  private long greatestAt = -1;

  /**
   * @param position never less than in the call before
   * @param margin the share by which it must exceed the stretch's peak to replace it
   * @return whether it is the greatest of its stretch so far
   */
  boolean add(long position, double size, double margin) {
    for (; position >> shift >= STRETCHES; shift++) {
      for (int i = 0; i < STRETCHES / 2; i++) {
        int greater = sizes[2 * i + 1] > sizes[2 * i] ? 2 * i + 1 : 2 * i;
        sizes[i] = sizes[greater];
        positions[i] = positions[greater];
      }
      Arrays.fill(sizes, STRETCHES / 2, STRETCHES, 0);
    }
    int stretch = (int) (position >> shift);
    if (size <= sizes[stretch] * (1 + margin)) {
      return false;
    }
    sizes[stretch] = size;
    positions[stretch] = position;
    if (size > greatest) {
      greatest = size;
      greatestAt = position;
    }
    return true;
  }

  /** The first position with the greatest size of all, or -1. */
  long greatestAt() {
    return greatestAt;
  }

  /** Gives each peak's position, with its size as a share of the greatest. */
  void forEach(BiConsumer<Long, Double> sink) {
    for (int i = 0; i < STRETCHES; i++) {
      if (sizes[i] > 0) {
        sink.accept(positions[i], sizes[i] / greatest);
      }
    }
  }
}
