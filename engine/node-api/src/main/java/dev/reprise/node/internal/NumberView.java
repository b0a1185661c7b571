package dev.reprise.node.internal;

import dev.reprise.node.Bytes;
import dev.reprise.node.Doubles;
import dev.reprise.node.Floats;
import dev.reprise.node.Ints;
import dev.reprise.node.Longs;
import dev.reprise.node.Numbers;
import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A primitive array that nobody changes, readable for the length of a lease. */
abstract class NumberView<A, N extends Number> implements Numbers<N> {
  private static final int SHOWN = 16;

  private final A array;
  private final int size;
  private final Lease lease;

  private NumberView(A array, int size, Lease lease) {
    this.array = array;
    this.size = size;
    this.lease = lease;
  }

  abstract N boxed(int index);

  final A array() {
    lease.check();
    return array;
  }

  @Override
  public final int size() {
    lease.check();
    return size;
  }

  @Override
  public final Iterator<N> iterator() {
    return asList().iterator();
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof NumberView<?, ?> that && Objects.deepEquals(array(), that.array());
  }

  @Override
  public final int hashCode() {
    return asList().hashCode();
  }

  @Override
  public final String toString() {
    return size() <= SHOWN ? asList().toString() : asList().subList(0, SHOWN) + " of " + size;
  }

  private List<N> asList() {
    return new AbstractList<>() {
      @Override
      public N get(int index) {
        return boxed(index);
      }

      @Override
      public int size() {
        return NumberView.this.size();
      }
    };
  }

  static final class OfBytes extends NumberView<byte[], Integer> implements Bytes {
    OfBytes(byte[] array, Lease lease) {
      super(array, array.length, lease);
    }

    @Override
    public int get(int index) {
      return Byte.toUnsignedInt(array()[index]);
    }

    @Override
    Integer boxed(int index) {
      return get(index);
    }

    @Override
    public byte[] toArray() {
      return array().clone();
    }

    @Override
    public Bytes copy() {
      return new OfBytes(array(), Lease.FOREVER);
    }
  }

  static final class OfInts extends NumberView<int[], Integer> implements Ints {
    OfInts(int[] array, Lease lease) {
      super(array, array.length, lease);
    }

    @Override
    public int get(int index) {
      return array()[index];
    }

    @Override
    Integer boxed(int index) {
      return get(index);
    }

    @Override
    public int[] toArray() {
      return array().clone();
    }

    @Override
    public Ints copy() {
      return new OfInts(array(), Lease.FOREVER);
    }
  }

  static final class OfLongs extends NumberView<long[], Long> implements Longs {
    OfLongs(long[] array, Lease lease) {
      super(array, array.length, lease);
    }

    @Override
    public long get(int index) {
      return array()[index];
    }

    @Override
    Long boxed(int index) {
      return get(index);
    }

    @Override
    public long[] toArray() {
      return array().clone();
    }

    @Override
    public Longs copy() {
      return new OfLongs(array(), Lease.FOREVER);
    }
  }

  static final class OfFloats extends NumberView<float[], Float> implements Floats {
    OfFloats(float[] array, Lease lease) {
      super(array, array.length, lease);
    }

    @Override
    public float get(int index) {
      return array()[index];
    }

    @Override
    Float boxed(int index) {
      return get(index);
    }

    @Override
    public float[] toArray() {
      return array().clone();
    }

    @Override
    public Floats copy() {
      return new OfFloats(array(), Lease.FOREVER);
    }
  }

  static final class OfDoubles extends NumberView<double[], Double> implements Doubles {
    OfDoubles(double[] array, Lease lease) {
      super(array, array.length, lease);
    }

    @Override
    public double get(int index) {
      return array()[index];
    }

    @Override
    Double boxed(int index) {
      return get(index);
    }

    @Override
    public double[] toArray() {
      return array().clone();
    }

    @Override
    public Doubles copy() {
      return new OfDoubles(array(), Lease.FOREVER);
    }
  }
}
