package dev.reprise.mcap.protobuf;

import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.reprise.mcap.types.Primitive;
import dev.reprise.mcap.value.Value;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The occurrences of one repeated field: single values, and packed runs of fixed-size numbers. */
final class Repeats {
  private final FieldDescriptor field;
  private final List<Value> parts = new ArrayList<>();

  Repeats(FieldDescriptor field) {
    this.field = field;
  }

  int size() {
    return parts.size();
  }

  void add(Value part) {
    parts.add(part);
  }

  /** Null when there are no elements, which protobuf cannot tell from an absent field. */
  @Nullable Value finish() {
    if (parts.isEmpty()) {
      return null;
    }
    int offset = parts.getFirst().offset();
    int length = parts.getLast().range().end() - offset;
    if (field.isMapField()) {
      Map<Value, Value> entries = new TreeMap<>(Repeats::compareKeys);
      parts.forEach(entry -> entries.put(((Value.Struct) entry).values().getFirst(), entry));
      return new Value.Sequence(List.copyOf(entries.values()), offset, length);
    }
    if (!field.isPackable()) {
      return new Value.Sequence(List.copyOf(parts), offset, length);
    }
    if (parts.size() == 1 && parts.getFirst() instanceof Value.Packed run) {
      return run;
    }
    List<Value> elements = new ArrayList<>();
    for (Value part : parts) {
      if (part instanceof Value.Packed run) {
        IntStream.range(0, run.size()).mapToObj(run::get).forEach(elements::add);
      } else {
        elements.add(part);
      }
    }
    return new Value.Sequence(Collections.unmodifiableList(elements), offset, length);
  }

  private static int compareKeys(Value one, Value other) {
    if (one instanceof Value.Scalar number) {
      long otherBits = ((Value.Scalar) other).bits();
      return number.primitive() == Primitive.UINT64
          ? Long.compareUnsigned(number.bits(), otherBits)
          : Long.compare(number.bits(), otherBits);
    }
    return Arrays.compareUnsigned(
        ((Value.Text) one).utf8().toArray(ValueLayout.JAVA_BYTE),
        ((Value.Text) other).utf8().toArray(ValueLayout.JAVA_BYTE));
  }
}
