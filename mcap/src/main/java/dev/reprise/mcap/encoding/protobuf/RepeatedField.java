package dev.reprise.mcap.encoding.protobuf;

import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.reprise.mcap.encoding.value.ElementList;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.WireReader;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The occurrences of one repeated field: single values, and packed runs of fixed-size numbers. */
final class RepeatedField {
  private final FieldDescriptor field;
  private final IntFunction<Value> elementAt;
  private final ElementList elements;
  private Value.@Nullable Packed onlyRun;
  private int startOffset;
  private int endOffset;

  /**
   * @param elementAt decodes again the element that begins at a frame offset
   */
  RepeatedField(FieldDescriptor field, WireReader frame, IntFunction<Value> elementAt) {
    this.field = field;
    this.elementAt = elementAt;
    elements = new ElementList(frame);
  }

  int size() {
    return elements.size();
  }

  /**
   * @param frameOffset where its value begins, after the tag
   */
  void add(Value part, int frameOffset) {
    boolean first = onlyRun == null && elements.size() == 0;
    startOffset = first ? part.offset() : startOffset;
    endOffset = part.range().end();
    if (onlyRun != null) {
      addEach(onlyRun);
      onlyRun = null;
    }
    if (!field.isPackable() || !(part instanceof Value.Packed run)) {
      elements.add(part, frameOffset);
    } else if (first) {
      onlyRun = run;
    } else {
      addEach(run);
    }
  }

  /** Null when there are no elements, which protobuf cannot tell from an absent field. */
  @Nullable Value finish() {
    if (elements.size() == 0) {
      return onlyRun;
    }
    List<Value> values = elements.finish(place -> elementAt.apply((int) place));
    if (field.isMapField()) {
      Map<Value, Value> entries = new TreeMap<>(RepeatedField::compareKeys);
      values.forEach(entry -> entries.put(((Value.Struct) entry).values().getFirst(), entry));
      values = List.copyOf(entries.values());
    }
    return new Value.Sequence(values, startOffset, endOffset - startOffset);
  }

  private void addEach(Value.Packed run) {
    IntStream.range(0, run.size())
        .mapToObj(run::get)
        .forEach(number -> elements.add(number, number.offset()));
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
