package dev.reprise.views.plot;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.recording.index.Events;
import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One value for each frame of a topic, on the heap. It is filled once, and then only read. */
final class Series implements Events {
  static final int NAN = 1;
  static final int PLUS_INFINITY = 2;
  static final int MINUS_INFINITY = 4;
  static final int ABSENT = 8;

  private static final int BLOCK = 64;
  private static final double LEAST_INEXACT_INTEGER = 0x1p53;

  /**
   * The finite values of some frames; {@code min > max} where there are none.
   *
   * @param specialValues the flags of the NaNs, infinities and absent values among them
   */
  record Extent(double min, double max, int specialValues) {
    boolean hasNumbers() {
      return min <= max;
    }
  }

  private final long[] timesNs;
  private final double[] values;
  private final BitSet absent = new BitSet();
  private final double[] blockMins;
  private final double[] blockMaxes;
  private final byte[] blockSpecialValues;

  /** What a double loses of a 64-bit integer, so that stamps 1 ns apart have a difference. */
  private short @Nullable [] remainders;

  private boolean onlyFloat32 = true;
  private int size;

  Series(int capacity) {
    this(new long[capacity]);
  }

  /** The times are shared with the other series of the same frames. */
  Series(long[] timesNs) {
    this.timesNs = timesNs;
    values = new double[timesNs.length];
    blockMins = new double[timesNs.length / BLOCK];
    blockMaxes = new double[blockMins.length];
    blockSpecialValues = new byte[blockMins.length];
  }

  /** Candidate minus baseline, at each baseline sample; see {@link Curves#of}. */
  static Series difference(Series baseline, Series candidate, int[] partners, boolean angle) {
    Series difference = partners.length == 0 ? new Series(0) : new Series(baseline.timesNs);
    for (int index = 0; index < partners.length; index++) {
      long timeNs = baseline.timeNs(index);
      int partner = partners[index];
      if (partner < 0 || baseline.absent.get(index) || candidate.absent.get(partner)) {
        difference.addAbsent(timeNs);
      } else {
        double change =
            (candidate.values[partner] - baseline.values[index])
                + (candidate.remainder(partner) - baseline.remainder(index));
        difference.add(timeNs, angle ? Math.IEEEremainder(change, Math.TAU) : change);
      }
    }
    return difference;
  }

  void add(long timeNs, Value.Scalar number) {
    double value = number.asDouble();
    onlyFloat32 &= number.primitive() == Primitive.FLOAT32;
    if (!number.primitive().isFloat() && Math.abs(value) >= LEAST_INEXACT_INTEGER) {
      if (remainders == null) {
        remainders = new short[values.length];
      }
      remainders[size] =
          Bits.toInteger(number.primitive(), number.bits())
              .subtract(new BigDecimal(value).toBigInteger())
              .shortValue();
    }
    put(timeNs, value);
  }

  void addAbsent(long timeNs) {
    absent.set(size);
    put(timeNs, Double.NaN);
  }

  void add(long timeNs, double value) {
    onlyFloat32 = false;
    put(timeNs, value);
  }

  private void put(long timeNs, double value) {
    timesNs[size] = timeNs;
    values[size] = value;
    if ((size + 1) % BLOCK == 0) {
      Extent block = extent(size + 1 - BLOCK, size + 1);
      blockMins[size / BLOCK] = block.min();
      blockMaxes[size / BLOCK] = block.max();
      blockSpecialValues[size / BLOCK] = (byte) block.specialValues();
    }
    size++;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long timeNs(int index) {
    return timesNs[index];
  }

  double value(int index) {
    return values[index];
  }

  boolean hasAbsent() {
    return !absent.isEmpty();
  }

  /** The first sample of {@code [from, to)} that has this value, of which there must be one. */
  int indexOf(double value, int from, int to) {
    return IntStream.range(from, to)
        .filter(index -> values[index] == value)
        .findFirst()
        .orElseThrow();
  }

  /** Exactly what the frame holds; null where it holds nothing, or there is no such sample. */
  @Nullable Number number(int index) {
    if (index < 0 || index >= size || absent.get(index)) {
      return null;
    }
    return Double.isFinite(values[index])
            && (values[index] == 0 || Math.abs(Math.getExponent(values[index])) <= 64)
        ? new BigDecimal(text(index))
        : (Number) values[index];
  }

  /** To about six digits, or to its thousandths if that takes more. Whole numbers are exact. */
  String shortText(int index) {
    double value = values[index];
    return Double.isFinite(value) && value != Math.rint(value)
        ? Decimals.apartFrom(value, value + Math.min(0.01, Math.abs(value) / 1e4))
        : text(index);
  }

  String text(int index) {
    double value = values[index];
    if (absent.get(index)) {
      return "absent";
    }
    if (Double.isInfinite(value)) {
      return value > 0 ? "inf" : "-inf";
    }
    return remainders != null && Math.abs(value) >= LEAST_INEXACT_INTEGER
        ? new BigDecimal(value).add(BigDecimal.valueOf(remainder(index))).toPlainString()
        : Decimals.compact(onlyFloat32 ? Decimals.widen((float) value) : value);
  }

  /**
   * To four digits, without the noise that subtracting two doubles leaves. Whole numbers are exact.
   */
  String roundedText(int index) {
    double value = values[index];
    return Double.isFinite(value) && value != Math.rint(value)
        ? Decimals.rounded(value)
        : text(index);
  }

  /** Of the frames {@code [from, to)}. Whole blocks are not scanned again. */
  Extent extent(int from, int to) {
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    int specialValues = 0;
    int index = from;
    while (index < to) {
      if (index % BLOCK == 0 && index + BLOCK <= Math.min(to, size)) {
        min = Math.min(min, blockMins[index / BLOCK]);
        max = Math.max(max, blockMaxes[index / BLOCK]);
        specialValues |= blockSpecialValues[index / BLOCK];
        index += BLOCK;
        continue;
      }
      double value = values[index];
      if (Double.isFinite(value)) {
        min = Math.min(min, value);
        max = Math.max(max, value);
      } else if (Double.isNaN(value)) {
        specialValues |= absent.get(index) ? ABSENT : NAN;
      } else {
        specialValues |= value > 0 ? PLUS_INFINITY : MINUS_INFINITY;
      }
      index++;
    }
    return new Extent(min, max, specialValues);
  }

  private int remainder(int index) {
    return remainders == null ? 0 : remainders[index];
  }
}
