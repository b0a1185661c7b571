package dev.reprise.engine.compare.measure;

import dev.reprise.mcap.encoding.value.Value;

/** Treats both kinds of array alike. */
public final class Elements {
  private Elements() {}

  public static boolean isArray(Value value) {
    return value instanceof Value.Packed || value instanceof Value.Sequence;
  }

  public static int size(Value array) {
    return array instanceof Value.Packed packed
        ? packed.size()
        : ((Value.Sequence) array).elements().size();
  }

  public static Value get(Value array, int index) {
    return array instanceof Value.Packed packed
        ? packed.get(index)
        : ((Value.Sequence) array).elements().get(index);
  }
}
