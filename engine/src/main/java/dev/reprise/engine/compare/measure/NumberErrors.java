package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.FieldMeasure;
import java.util.List;

/**
 * How two frames of one shape differ, where only finite numbers do. It says what the pair's {@link
 * FrameDifference} would, with no object made: it is filled anew for each pair of that shape.
 */
public final class NumberErrors {
  /** Takes such pairs in this form, in place of their observations. */
  public interface Sink {
    boolean toleratesAnything(String topic);

    /** False, having changed nothing, if it needs the whole observation. */
    boolean absorb(String topic, long baselineIndex, NumberErrors errors);
  }

  private final List<String> fields;
  private final int[] counts;
  private final boolean[] differs;
  private final double[] maxAbs;
  private final double[] maxRel;
  private final double[] squares;
  private final int[] differing;
  private int differingCount;

  NumberErrors(List<String> fields, int[] counts) {
    this.fields = fields;
    this.counts = counts;
    differs = new boolean[counts.length];
    maxAbs = new double[counts.length];
    maxRel = new double[counts.length];
    squares = new double[counts.length];
    differing = new int[counts.length];
  }

  /** The field paths, indexed by slot. */
  public List<String> fields() {
    return fields;
  }

  public int differingCount() {
    return differingCount;
  }

  public int differingSlot(int place) {
    return differing[place];
  }

  /** The error of a slot that differs. */
  public double value(int slot, ErrorSize metric) {
    if (metric == ErrorSize.MAX_ABS) {
      return maxAbs[slot];
    }
    return metric == ErrorSize.MAX_REL ? maxRel[slot] : Math.sqrt(squares[slot] / counts[slot]);
  }

  void clear() {
    while (differingCount > 0) {
      differs[differing[--differingCount]] = false;
    }
  }

  /**
   * False for a number that is not finite, unless it is the same in both and no metric would see
   * it.
   */
  boolean add(int slot, boolean otherBits, boolean probed, double baseline, double candidate) {
    if (!otherBits) {
      return !probed || Double.isFinite(baseline);
    }
    double error = Math.abs(baseline - candidate);
    double relative = FieldMeasure.relative(error, baseline);
    if (differs[slot]) {
      maxAbs[slot] = Math.max(maxAbs[slot], error);
      maxRel[slot] = Math.max(maxRel[slot], relative);
      squares[slot] += error * error;
    } else {
      differs[slot] = true;
      differing[differingCount++] = slot;
      maxAbs[slot] = error;
      maxRel[slot] = relative;
      squares[slot] = error * error;
    }
    return Double.isFinite(error);
  }
}
