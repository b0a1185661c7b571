package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.PackedField;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * All the numbers of one field in one frame, in order, each with its exact value. It copies no long
 * array, since a field can be a whole image, and is quick when read from front to back.
 */
public final class NumberList {
  /** A shorter array takes less memory as a copy. */
  private static final int LONG_ARRAY = 16;

  private static final int MOST_COPIED_PER_PART = 4096;

  private sealed interface Part {
    int size();

    Primitive type(int index);

    long bits(int index);
  }

  private record InFrame(Value.Packed array, int size) implements Part {
    @Override
    public Primitive type(int index) {
      return array.primitive();
    }

    @Override
    public long bits(int index) {
      return array.bitsAt(index);
    }
  }

  private record InData(PackedField field, int size) implements Part {
    @Override
    public Primitive type(int index) {
      return field.primitive();
    }

    @Override
    public long bits(int index) {
      return field.bitsAt(index);
    }
  }

  private record InImage(Raster image, int size) implements Part {
    @Override
    public Primitive type(int index) {
      return Primitive.FLOAT64;
    }

    @Override
    public long bits(int index) {
      return Double.doubleToLongBits(image.sample(index));
    }
  }

  private static final class Copied implements Part {
    long[] bits = new long[1];
    Primitive[] types = new Primitive[1];

    /** For each number, a hash of the digits that its double cannot hold; 0 if there are none. */
    long[] digits = {};

    int size;

    void add(Value.Scalar number) {
      if (size == bits.length) {
        bits = Arrays.copyOf(bits, 2 * size);
        types = Arrays.copyOf(types, 2 * size);
      }
      if (number.hasExtraDigits()) {
        digits = size < digits.length ? digits : Arrays.copyOf(digits, bits.length);
        digits[size] = Scalars.hash(String.valueOf(number.label())) | 1;
      }
      bits[size] = number.bits();
      types[size++] = number.primitive();
    }

    @Override
    public int size() {
      return size;
    }

    @Override
    public Primitive type(int index) {
      return types[index];
    }

    @Override
    public long bits(int index) {
      return bits[index];
    }
  }

  private final List<Part> parts = new ArrayList<>(1);
  private int size;
  private int part;
  private int partStart;

  /**
   * @param numbers a {@link Value.Scalar} or a {@link Value.Packed}
   */
  public void add(Value numbers) {
    if (!(numbers instanceof Value.Packed array)) {
      if (parts.isEmpty()
          || !(parts.getLast() instanceof Copied last)
          || last.size == MOST_COPIED_PER_PART) {
        parts.add(new Copied());
      }
      ((Copied) parts.getLast()).add((Value.Scalar) numbers);
      size++;
    } else if (array.size() < LONG_ARRAY) {
      for (int i = 0; i < array.size(); i++) {
        add(array.get(i));
      }
    } else {
      parts.add(new InFrame(array, array.size()));
      size += array.size();
    }
  }

  public void add(PackedField field) {
    parts.add(new InData(field, field.size()));
    size += field.size();
  }

  public void add(Raster image) {
    parts.add(new InImage(image, image.sampleCount()));
    size += image.sampleCount();
  }

  public int size() {
    return size;
  }

  public boolean allFinite() {
    for (Part each : parts) {
      boolean integers = !(each instanceof Copied) && !each.type(0).isFloat();
      for (int i = 0; !integers && i < each.size(); i++) {
        if (!Double.isFinite(Bits.toDouble(each.type(i), each.bits(i)))) {
          return false;
        }
      }
    }
    return true;
  }

  /** False also where the same numbers lie in arrays of other lengths. */
  public boolean sameAs(NumberList other) {
    return size == other.size
        && parts.size() == other.parts.size()
        && IntStream.range(0, parts.size()).allMatch(i -> same(parts.get(i), other.parts.get(i)));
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

  NumberSet toSet() {
    NumberSet set = new NumberSet();
    for (Part each : parts) {
      for (int i = 0; i < each.size(); i++) {
        if (each instanceof Copied copied && i < copied.digits.length && copied.digits[i] != 0) {
          set.addDigits(copied.digits[i]);
        } else {
          set.add(each.type(i), each.bits(i));
        }
      }
    }
    return set;
  }

  private static boolean same(Part one, Part other) {
    if (one instanceof InData && one.equals(other)) {
      return true;
    }
    if (one instanceof InFrame(Value.Packed array, _)
        && other instanceof InFrame(Value.Packed otherArray, _)
        && array.primitive() == otherArray.primitive()
        && array.order().equals(otherArray.order())) {
      return array.elements().mismatch(otherArray.elements()) < 0;
    }
    boolean same = one.size() == other.size();
    for (int i = 0; same && i < one.size(); i++) {
      same =
          one.type(i) == other.type(i)
              ? one.bits(i) == other.bits(i)
              : Scalars.same(
                  new Value.Scalar(one.type(i), one.bits(i), 0, 0),
                  new Value.Scalar(other.type(i), other.bits(i), 0, 0));
    }
    return same;
  }

  private Primitive type(int index) {
    Part holder = seek(index);
    return holder.type(index - partStart);
  }

  private long bits(int index) {
    Part holder = seek(index);
    return holder.bits(index - partStart);
  }

  private Part seek(int index) {
    while (index < partStart) {
      partStart -= parts.get(--part).size();
    }
    while (index >= partStart + parts.get(part).size()) {
      partStart += parts.get(part++).size();
    }
    return parts.get(part);
  }
}
