package dev.reprise.engine.metric;

import dev.reprise.mcap.types.Primitive;
import dev.reprise.mcap.value.Bits;
import dev.reprise.mcap.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * All the numbers of one field in one frame, in order, each with its exact value. It copies
 * nothing, since a field can be a whole image, and is quick when read from front to back.
 */
public final class NumberList {
  private final List<Value> parts;
  private final int size;
  private int part;
  private int partStart;

  /**
   * @param parts each a {@link Value.Scalar} or a {@link Value.Packed}
   */
  public NumberList(List<Value> parts) {
    this.parts = parts;
    int total = 0;
    for (Value each : parts) {
      total += sizeOf(each);
    }
    size = total;
  }

  public static int sizeOf(Value part) {
    return part instanceof Value.Packed packed ? packed.size() : 1;
  }

  public boolean allFinite() {
    for (Value each : parts) {
      boolean finite =
          each instanceof Value.Packed packed
              ? !packed.primitive().isFloat()
                  || IntStream.range(0, packed.size())
                      .allMatch(
                          i -> Double.isFinite(Bits.toDouble(packed.primitive(), packed.bitsAt(i))))
              : Double.isFinite(((Value.Scalar) each).asDouble());
      if (!finite) {
        return false;
      }
    }
    return true;
  }

  int size() {
    return size;
  }

  double get(int index) {
    return Bits.toDouble(type(index), bits(index));
  }

  double distance(int index, NumberList other) {
    return Scalars.distance(type(index), bits(index), other.type(index), other.bits(index));
  }

  double[] toDoubles(int from, int to) {
    return IntStream.range(from, to).mapToDouble(this::get).toArray();
  }

  /** Equal values are equal members, whatever their type or the sign of their zero. */
  Set<BigDecimal> toSet() {
    Set<BigDecimal> set = new TreeSet<>();
    for (int i = 0; i < size; i++) {
      set.add(Scalars.exact(type(i), bits(i)));
    }
    return set;
  }

  private Primitive type(int index) {
    Value holder = seek(index);
    return holder instanceof Value.Packed packed
        ? packed.primitive()
        : ((Value.Scalar) holder).primitive();
  }

  private long bits(int index) {
    Value holder = seek(index);
    return holder instanceof Value.Packed packed
        ? packed.bitsAt(index - partStart)
        : ((Value.Scalar) holder).bits();
  }

  private Value seek(int index) {
    if (index < partStart) {
      part = 0;
      partStart = 0;
    }
    while (index >= partStart + sizeOf(parts.get(part))) {
      partStart += sizeOf(parts.get(part++));
    }
    return parts.get(part);
  }
}
