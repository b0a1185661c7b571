package dev.reprise.engine.workspace.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.node.RandomSource;

/** The nodes' random numbers. Its output must never change, or every stored baseline would fail. */
public final class SplitMix64 implements RandomSource {
  private long state;

  SplitMix64(long state) {
    this.state = state;
  }

  /** Starts at the run's seed, exclusive-or the FNV-1a hash of the id's UTF-8 bytes. */
  public static SplitMix64 forNode(long runSeed, String nodeId) {
    long hash = 0xcbf29ce484222325L;
    for (byte next : nodeId.getBytes(UTF_8)) {
      hash = (hash ^ Byte.toUnsignedLong(next)) * 0x100000001b3L;
    }
    return new SplitMix64(runSeed ^ hash);
  }

  public long state() {
    return state;
  }

  public void restore(long saved) {
    state = saved;
  }

  @Override
  public long nextLong() {
    state += 0x9e3779b97f4a7c15L;
    long mixed = (state ^ (state >>> 30)) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
    return mixed ^ (mixed >>> 31);
  }

  @Override
  public int nextInt(int bound) {
    if (bound <= 0) {
      throw new IllegalArgumentException("the bound must be positive, not " + bound);
    }
    return (int) Math.unsignedMultiplyHigh(nextLong(), bound);
  }

  @Override
  public double nextDouble() {
    return (double) (nextLong() >>> 11) * 0x1p-53;
  }

  @Override
  public double nextDouble(double low, double high) {
    return low + (high - low) * nextDouble();
  }

  /** Box and Muller's method, in StrictMath so that every processor agrees. */
  @Override
  public double nextGaussian() {
    double radius = StrictMath.sqrt(-2 * StrictMath.log(1 - nextDouble()));
    return radius * StrictMath.cos(2 * StrictMath.PI * nextDouble());
  }

  @Override
  public boolean nextBoolean() {
    return nextLong() < 0;
  }
}
