package dev.reprise.engine.compare.metric;

import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.schema.Primitive;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A set of finite numbers, in eight bytes each. Equal values are equal members, whatever their type
 * or the sign of their zero.
 */
final class NumberSet {
  private final Longs doubles = new Longs();

  // The integers that no double holds, and the hashes of such decimals.
  private final Longs signed = new Longs();
  private final Longs aboveSigned = new Longs();
  private final Longs digits = new Longs();

  void add(Primitive type, long bits) {
    boolean isAboveSigned = type == Primitive.UINT64 && bits < 0;
    long magnitude = isAboveSigned ? bits : Math.abs(bits);
    int significantBits =
        Long.SIZE - Long.numberOfLeadingZeros(magnitude) - Long.numberOfTrailingZeros(magnitude);
    if (type.isInteger() && significantBits > Double.PRECISION) {
      (isAboveSigned ? aboveSigned : signed).add(bits);
    } else {
      doubles.add(Double.doubleToLongBits(Bits.toDouble(type, bits) + 0.0));
    }
  }

  void addDigits(long hash) {
    digits.add(hash);
  }

  long size() {
    return kinds().stream().mapToLong(kind -> kind.compact().size).sum();
  }

  boolean containsAll(NumberSet other) {
    return IntStream.range(0, kinds().size())
        .allMatch(i -> kinds().get(i).compact().containsAll(other.kinds().get(i).compact()));
  }

  private List<Longs> kinds() {
    return List.of(doubles, signed, aboveSigned, digits);
  }

  /** Drops repeats before it grows, so that an image's pixels take next to no memory. */
  private static final class Longs {
    long[] members = {};
    int size;
    boolean isCompact = true;

    void add(long member) {
      if (size == members.length && compact().size >= members.length / 2) {
        members = Arrays.copyOf(members, Math.max(16, 2 * size));
      }
      members[size++] = member;
      isCompact = false;
    }

    /** Sorts the members, and drops repeats. */
    Longs compact() {
      if (!isCompact) {
        Arrays.sort(members, 0, size);
        int distinct = 1;
        for (int i = 1; i < size; i++) {
          if (members[i] != members[distinct - 1]) {
            members[distinct++] = members[i];
          }
        }
        size = distinct;
        isCompact = true;
      }
      return this;
    }

    boolean containsAll(Longs other) {
      int found = 0;
      for (int i = 0; i < size && found < other.size; i++) {
        found += members[i] == other.members[found] ? 1 : 0;
      }
      return found == other.size;
    }
  }
}
