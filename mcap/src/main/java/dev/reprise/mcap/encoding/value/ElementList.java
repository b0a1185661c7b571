package dev.reprise.mcap.encoding.value;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Collects the elements of one array while a frame is decoded. A decoded element takes many times
 * its bytes, so the long arrays of a large frame keep only where each element lies, and decode it
 * again whenever it is asked for.
 */
public final class ElementList {
  /** A shorter array is always held, since each of its elements may be costly to decode again. */
  private static final int LONG_ARRAY = 64;

  private final WireReader frame;
  private @Nullable List<Value> held = new ArrayList<>();
  private long[] places = new long[4];
  private int size;

  public ElementList(WireReader frame) {
    this.frame = frame;
  }

  /**
   * @param place whatever the decoder needs to read the element again
   */
  public void add(Value element, long place) {
    if (size == places.length) {
      places = Arrays.copyOf(places, size + size / 2);
    }
    places[size++] = place;
    if (held != null) {
      held.add(element);
      held = frame.canHold(element) || size < LONG_ARRAY ? held : null;
    }
  }

  public int size() {
    return size;
  }

  /**
   * @param decodeAt must be safe on any thread, and valid for as long as the frame's bytes
   */
  public List<Value> finish(LongFunction<Value> decodeAt) {
    return held != null ? List.copyOf(held) : new OnDemand(places, size, decodeAt);
  }

  private static final class OnDemand extends AbstractList<Value> implements RandomAccess {
    private final long[] places;
    private final int size;
    private final LongFunction<Value> decodeAt;

    OnDemand(long[] places, int size, LongFunction<Value> decodeAt) {
      this.places = places;
      this.size = size;
      this.decodeAt = decodeAt;
    }

    @Override
    public Value get(int index) {
      return decodeAt.apply(places[Objects.checkIndex(index, size)]);
    }

    @Override
    public int size() {
      return size;
    }
  }
}
