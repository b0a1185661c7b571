package dev.reprise.mcap.encoding.cdr;

import dev.reprise.mcap.encoding.value.ElementList;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.idl.IdlType;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Reads the arrays, sequences and maps of one frame. */
final class CollectionReader {
  private final CdrCursor in;
  private final boolean version2;
  private final Dialect dialect;
  private final Function<IdlType, Value> elementReader;
  private final Function<CdrCursor, CollectionReader> readerAt;

  CollectionReader(
      CdrCursor in,
      boolean version2,
      Dialect dialect,
      Function<IdlType, Value> elementReader,
      Function<CdrCursor, CollectionReader> readerAt) {
    this.readerAt = readerAt;
    this.in = in;
    this.version2 = version2;
    this.dialect = dialect;
    this.elementReader = elementReader;
  }

  Value read(IdlType.Items items) {
    return collection(items.element(), items.fixedLength(), isDelimited(items));
  }

  Value read(IdlType.Entries map) {
    IdlType key = map.entry().members().getFirst().type();
    IdlType value = map.entry().members().getLast().type();
    boolean bare =
        !version2 || (isPrimitive(value) && (isPrimitive(key) || dialect.ignoresMapKeys()));
    return collection(map.entry(), FieldType.NONE, !bare);
  }

  /** All the dimensions of an array share one byte length. */
  private boolean isDelimited(IdlType.Items items) {
    if (items.isArray() && items.element() instanceof IdlType.Items row && row.isArray()) {
      return isDelimited(row);
    }
    return version2 && !isPrimitive(items.element());
  }

  private boolean isPrimitive(IdlType type) {
    return type instanceof IdlType.Scalar scalar
        && (!scalar.enumerated() || dialect.enumsArePrimitive());
  }

  private Value collection(IdlType element, int fixedLength, boolean delimited) {
    if (!delimited) {
      return elements(element, fixedLength, null);
    }
    Value.Scalar delimiter = in.scalar(Primitive.UINT32);
    Value elements = elements(element, fixedLength, delimiter);
    int takenBytes = in.frameOffset() - delimiter.range().end();
    if (delimiter.bits() != takenBytes) {
      throw new FieldFault(
          "the XCDR2 length at byte %d is %d, but the array takes %d bytes"
              .formatted(delimiter.offset(), delimiter.bits(), takenBytes));
    }
    return elements;
  }

  private Value elements(IdlType element, int fixedLength, Value.@Nullable Scalar delimiter) {
    Value.Scalar counter = fixedLength == FieldType.NONE ? in.scalar(Primitive.UINT32) : null;
    Value.Scalar prefix = delimiter == null ? counter : delimiter;
    long count = counter == null ? fixedLength : counter.bits();
    if (element instanceof IdlType.Scalar scalar) {
      return in.packed(scalar.primitive(), count, prefix);
    }
    boolean mayTakeNoBytes =
        element instanceof IdlType.Struct struct
            && struct.members().isEmpty()
            && !struct.placeholder();
    if (count > in.remainingBytes() && !mayTakeNoBytes) {
      throw new FieldFault(
          "%d items cannot fit in the %d bytes left at byte %d"
              .formatted(count, in.remainingBytes(), in.frameOffset()));
    }
    in.expectValues(count);
    boolean inArray = counter == null;
    ElementList values = in.newElements();
    int startOffset = prefix == null ? in.frameOffset() : prefix.offset();
    for (int i = 0; i < count; i++) {
      try {
        long place = in.place();
        Value value = element(element, inArray);
        values.add(value, place);
        startOffset = i == 0 && prefix == null ? value.offset() : startOffset;
      } catch (FieldFault fault) {
        throw fault.inElement(i);
      }
    }
    LongFunction<CdrCursor> cursorAt = in.rewinder();
    return new Value.Sequence(
        values.finish(place -> readerAt.apply(cursorAt.apply(place)).element(element, inArray)),
        startOffset,
        in.frameOffset() - startOffset);
  }

  private Value element(IdlType type, boolean inArray) {
    return inArray && type instanceof IdlType.Items row && row.isArray()
        ? elements(row.element(), row.fixedLength(), null)
        : elementReader.apply(type);
  }
}
