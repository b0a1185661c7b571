package dev.reprise.node;

/**
 * Random numbers from SplitMix64, seeded by the run's seed and the node's id. Each method gives the
 * same numbers on every machine and in every release.
 */
public interface RandomSource {
  long nextLong();

  /** From 0 up to, but not including, {@code bound}. */
  int nextInt(int bound);

  /** From 0 up to, but not including, 1. */
  double nextDouble();

  /** Evenly spread from {@code low} to {@code high}. */
  double nextDouble(double low, double high);

  /** Normally distributed, with mean 0 and standard deviation 1. */
  double nextGaussian();

  boolean nextBoolean();
}
