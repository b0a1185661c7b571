package dev.reprise.engine.metric;

import dev.reprise.mcap.types.Primitive;
import dev.reprise.mcap.value.Bits;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** All the numbers of one field in one frame, in order, each with its exact value. */
public final class NumberList {
  private long[] bits = new long[8];
  private Primitive[] types = new Primitive[8];
  private int size;

  public void add(Primitive type, long value) {
    if (size == bits.length) {
      bits = Arrays.copyOf(bits, 2 * size);
      types = Arrays.copyOf(types, 2 * size);
    }
    types[size] = type;
    bits[size++] = value;
  }

  public void clear() {
    size = 0;
  }

  int size() {
    return size;
  }

  double get(int index) {
    return Bits.toDouble(types[index], bits[index]);
  }

  double distance(int index, NumberList other) {
    return Scalars.distance(types[index], bits[index], other.types[index], other.bits[index]);
  }

  boolean allFinite() {
    for (int i = 0; i < size; i++) {
      if (!Double.isFinite(get(i))) {
        return false;
      }
    }
    return true;
  }

  double[] toDoubles() {
    return IntStream.range(0, size).mapToDouble(this::get).toArray();
  }

  /** Equal values are equal members, whatever their type or the sign of their zero. */
  Set<BigDecimal> toSet() {
    Set<BigDecimal> set = new TreeSet<>();
    for (int i = 0; i < size; i++) {
      set.add(Scalars.exact(types[i], bits[i]));
    }
    return set;
  }
}
