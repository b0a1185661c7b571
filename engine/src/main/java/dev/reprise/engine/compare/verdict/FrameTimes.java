package dev.reprise.engine.compare.verdict;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/**
 * When a topic's frames were logged, in constant space: the time of every nth frame and of the
 * last.
 */
public record FrameTimes(long frames, long stride, long[] sampledNs, long lastNs) {
  private static final int MAX_SAMPLES = 1024;

  /** Messages logged before a simulator's first clock tick have time 0, far from the real start. */
  private static final long LONGEST_RUN_NS = TimeUnit.DAYS.toNanos(365);

  /** When a run started, going by some of its times. */
  public static long startNs(long[] timesNs) {
    long endNs = Arrays.stream(timesNs).max().orElse(0);
    return Arrays.stream(timesNs).filter(timeNs -> endNs - timeNs < LONGEST_RUN_NS).min().orElse(0);
  }

  /** The sampled times and the last. */
  public LongStream knownNs() {
    return frames == 0
        ? LongStream.empty()
        : LongStream.concat(Arrays.stream(sampledNs), LongStream.of(lastNs));
  }

  /** Exact for the sampled frames, and interpolated between them. */
  public long timeNs(long index) {
    int sample = (int) (index / stride);
    long before = sample * stride;
    boolean last = sample + 1 == sampledNs.length;
    long framesBetween = last ? frames - 1 - before : stride;
    long spanNs = (last ? lastNs : sampledNs[sample + 1]) - sampledNs[sample];
    if (index == before + framesBetween) {
      return sampledNs[sample] + spanNs;
    }
    return sampledNs[sample]
        + (long) ((double) spanNs * (double) (index - before) / (double) framesBetween);
  }

  public static final class Builder {
    private long[] sampledNs = new long[16];
    private int samples;
    private long stride = 1;
    private long frames;
    private long lastNs;

    public void add(long timeNs) {
      if ((frames++ & (stride - 1)) == 0) {
        if (samples == MAX_SAMPLES) {
          samples /= 2;
          stride *= 2;
          for (int i = 0; i < samples; i++) {
            sampledNs[i] = sampledNs[2 * i];
          }
        } else if (samples == sampledNs.length) {
          sampledNs = Arrays.copyOf(sampledNs, 2 * samples);
        }
        sampledNs[samples++] = timeNs;
      }
      lastNs = timeNs;
    }

    public FrameTimes build() {
      return new FrameTimes(frames, stride, Arrays.copyOf(sampledNs, samples), lastNs);
    }
  }
}
