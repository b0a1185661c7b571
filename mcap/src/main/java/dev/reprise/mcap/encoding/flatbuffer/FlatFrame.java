package dev.reprise.mcap.encoding.flatbuffer;

import dev.reprise.mcap.encoding.flatbuffer.FlatBytes.Table;
import dev.reprise.mcap.encoding.flatbuffer.FlatSchema.Composite;
import dev.reprise.mcap.encoding.flatbuffer.FlatSchema.Kind;
import dev.reprise.mcap.encoding.flatbuffer.FlatSchema.Member;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.ElementList;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.WireReader;
import dev.reprise.mcap.schema.NestedTypes;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One frame while it is decoded. The range of a table or vector spans all that it points at. */
final class FlatFrame {
  private final FlatSchema schema;
  private final FlatBytes in;
  private final WireReader reader;
  private boolean hasUnknownValues;

  FlatFrame(FlatSchema schema, MemorySegment frame) {
    this(schema, new FlatBytes(frame));
  }

  private FlatFrame(FlatSchema schema, FlatBytes in) {
    this.schema = schema;
    this.in = in;
    this.reader = in.reader();
  }

  DecodedFrame read() {
    Value.Struct root = table(schema.composites().get(schema.rootIndex()), in.follow(0), 1);
    Value.Struct header = header();

    List<Value> unreached = in.unreached();
    if (!unreached.isEmpty()) {
      root =
          root.plus(
              FlatBufferDecoder.UNREACHABLE_BYTES,
              sequence(unreached, unreached.getFirst().offset(), 0));
    }
    if (hasUnknownValues) {
      root =
          root.plus(
              FlatBufferDecoder.LAYOUT, new Value.Scalar(Primitive.UINT64, in.layoutHash(), 0, 0));
    }
    return reader.finish(root.spanning(0, reader.sizeBytes()), header);
  }

  /** Writers may leave the identifier out, so other bytes in its place are no fault. */
  private Value.Struct header() {
    int size = FlatBytes.OFFSET_BYTES;
    if (reader.sizeBytes() >= 2 * size) {
      var stored = new Value.Text(reader.slice(size, size), size, size);
      if (stored.text().equals(schema.identifier())) {
        in.reach(size, size);
        return new Value.Struct(List.of("file_identifier"), List.of(stored), size, size);
      }
    }
    return Value.Struct.NO_HEADER;
  }

  private Value.Struct table(Composite type, int offset, int depth) {
    requireDepth(depth, offset);
    Table table = in.table(offset);
    reader.expectValues(Math.max(type.members().size(), FlatBytes.slotCount(table)), offset);
    List<String> names = new ArrayList<>();
    List<Value> values = new ArrayList<>();
    var explained = new BitSet();
    for (Member member : type.members()) {
      Value value;
      try {
        value = member(table, member, depth);
      } catch (FieldFault fault) {
        throw fault.inField(member.name());
      }
      if (value != null) {
        names.add(member.deprecated() ? "(deprecated " + member.name() + ")" : member.name());
        values.add(value);
        if (member.id() < FlatBytes.slotCount(table)) {
          explained.set(member.id());
        }
      }
    }
    addUnknownSlots(table, explained, names, values);
    ByteRange range = span(values, offset, FlatBytes.OFFSET_BYTES);
    return new Value.Struct(
        List.copyOf(names), List.copyOf(values), range.offset(), range.length());
  }

  /** Nothing tells an unknown slot's size, so it runs to the next field or the table's end. */
  private void addUnknownSlots(
      Table table, BitSet explained, List<String> names, List<Value> values) {
    int slotCount = FlatBytes.slotCount(table);
    var starts = new TreeSet<Integer>();
    for (int id = explained.nextClearBit(0); id < slotCount; id = explained.nextClearBit(id + 1)) {
      int offset = in.field(table, id);
      if (offset != FlatBytes.ABSENT) {
        if (starts.isEmpty()) {
          IntStream.range(0, slotCount).forEach(other -> starts.add(in.field(table, other)));
          starts.add(table.offset() + table.sizeBytes());
        }
        names.add("(slot " + id + ")");
        values.add(
            unknown(
                offset, Objects.requireNonNullElse(starts.higher(offset), offset + 1) - offset));
      }
    }
  }

  private Value unknown(int offset, int lengthBytes) {
    hasUnknownValues = true;
    in.reach(offset, lengthBytes);
    return reader.raw(offset, lengthBytes);
  }

  /** Null for a field with no value, and for a union whose tag the schema does not explain. */
  private @Nullable Value member(Table table, Member member, int depth) {
    int offset = in.field(table, member.id());
    if (offset == FlatBytes.ABSENT) {
      Long bits = member.defaultBits();
      return bits != null && member.kind() instanceof FlatSchema.Numeric numeric
          ? scalar(numeric, bits, table.offset(), 0)
          : null;
    }
    // A union's tag, or its vector of tags, is the field before it.
    int tagOffset = in.field(table, member.id() - 1);
    if (member.kind() instanceof FlatSchema.Union union) {
      return tagOffset == FlatBytes.ABSENT ? null : union(union, tagOffset, offset, depth);
    }
    if (member.kind() instanceof FlatSchema.VectorOf(FlatSchema.Union union)) {
      return tagOffset == FlatBytes.ABSENT ? null : unions(union, tagOffset, offset, depth);
    }
    return value(member.kind(), offset, depth);
  }

  private @Nullable Value union(FlatSchema.Union union, int tagOffset, int offset, int depth) {
    Kind kind =
        schema
            .unions()
            .getOrDefault(union.enumIndex(), Map.of())
            .get(in.bits(Primitive.UINT8, tagOffset));
    if (kind == null) {
      return null;
    }
    // In a union, even a struct lies behind an offset.
    boolean isStruct =
        kind instanceof FlatSchema.Reference reference && schema.composite(reference).isStruct();
    return value(kind, isStruct ? in.follow(offset) : offset, depth);
  }

  private Value unions(FlatSchema.Union union, int tagsOffset, int offset, int depth) {
    FlatBytes.Vector tags = in.vector(in.follow(tagsOffset), 1);
    FlatBytes.Vector offsets = in.vector(in.follow(offset), FlatBytes.OFFSET_BYTES);
    if (tags.count() != offsets.count()) {
      throw new FieldFault(
          "the %d unions at byte %d have %d tags"
              .formatted(offsets.count(), offsets.offset(), tags.count()));
    }
    return elements(
        offsets.count(),
        offsets.offset(),
        offsets.elementOffset(offsets.count()),
        (frame, i) -> {
          int at = offsets.elementOffset(i);
          Value value = frame.union(union, tags.elementOffset(i), at, depth);
          if (value != null) {
            return value;
          }
          return frame.in.bits(Primitive.UINT32, at) == 0
              ? new Value.Null(at, FlatBytes.OFFSET_BYTES)
              : frame.unknown(at, FlatBytes.OFFSET_BYTES);
        });
  }

  /** The value that is stored here, or that an offset stored here points at. */
  private Value value(Kind kind, int offset, int depth) {
    return switch (kind) {
      case FlatSchema.Numeric numeric ->
          scalar(
              numeric,
              in.bits(numeric.primitive(), offset),
              offset,
              numeric.primitive().sizeBytes());
      case FlatSchema.Characters _ -> in.text(in.follow(offset));
      case FlatSchema.Reference reference -> {
        Composite type = schema.composite(reference);
        yield type.isStruct()
            ? struct(type, offset, depth + 1)
            : table(type, in.follow(offset), depth + 1);
      }
      case FlatSchema.VectorOf(Kind element) -> {
        FlatBytes.Vector vector = in.vector(in.follow(offset), inlineBytes(element));
        yield array(element, vector.count(), vector.offset(), vector.elementOffset(0), depth);
      }
      case FlatSchema.FixedArray(Kind element, int count) ->
          array(element, count, offset, offset, depth);
      case FlatSchema.Union _ ->
          throw new FieldFault("the union at byte " + offset + " has no tag");
    };
  }

  private Value struct(Composite type, int offset, int depth) {
    requireDepth(depth, offset);
    WireReader.require(offset, type.structBytes(), reader.sizeBytes());
    reader.expectValues(type.members().size(), offset);
    return new Value.Struct(
        type.members().stream().map(Member::name).toList(),
        structValues(type, offset, depth),
        offset,
        type.structBytes());
  }

  private List<Value> structValues(Composite type, int offset, int depth) {
    List<Value> values = new ArrayList<>();
    for (Member member : type.members()) {
      values.add(value(member.kind(), offset + member.structOffset(), depth));
    }
    return List.copyOf(values);
  }

  private Value array(Kind element, int count, int startOffset, int elementsOffset, int depth) {
    int size = inlineBytes(element);
    long lengthBytes = (long) count * size;
    WireReader.require(elementsOffset, lengthBytes, reader.sizeBytes());
    if (element instanceof FlatSchema.Numeric numeric && numeric.labels().isEmpty()) {
      in.reach(elementsOffset, lengthBytes);
      return reader.packed(numeric.primitive(), startOffset, elementsOffset, lengthBytes);
    }
    return elements(
        count,
        startOffset,
        elementsOffset + (int) lengthBytes,
        (frame, i) -> frame.value(element, elementsOffset + i * size, depth));
  }

  private Value elements(
      int count, int startOffset, int endOffset, BiFunction<FlatFrame, Integer, Value> element) {
    reader.expectValues(count, startOffset);
    var values = new ElementList(reader);
    int start = startOffset;
    int end = endOffset;
    for (int i = 0; i < count; i++) {
      try {
        Value value = element.apply(this, i);
        values.add(value, i);
        start = Math.min(start, value.offset());
        end = Math.max(end, value.range().end());
      } catch (FieldFault fault) {
        throw fault.inElement(i);
      }
    }
    return new Value.Sequence(
        values.finish(index -> element.apply(new FlatFrame(schema, in.fresh()), (int) index)),
        start,
        end - start);
  }

  private int inlineBytes(Kind element) {
    return switch (element) {
      case FlatSchema.Numeric numeric -> numeric.primitive().sizeBytes();
      case FlatSchema.Reference reference when schema.composite(reference).isStruct() ->
          schema.composite(reference).structBytes();
      default -> FlatBytes.OFFSET_BYTES;
    };
  }

  private static Value scalar(FlatSchema.Numeric type, long bits, int offset, int length) {
    return new Value.Scalar(type.primitive(), bits, type.labels().get(bits), offset, length);
  }

  private static Value sequence(List<Value> values, int offset, int ownBytes) {
    ByteRange range = span(values, offset, ownBytes);
    return new Value.Sequence(Collections.unmodifiableList(values), range.offset(), range.length());
  }

  private static ByteRange span(List<Value> values, int offset, int ownBytes) {
    int start = offset;
    int end = offset + ownBytes;
    for (Value value : values) {
      start = Math.min(start, value.offset());
      end = Math.max(end, value.offset() + value.length());
    }
    return new ByteRange(start, end - start);
  }

  private static void requireDepth(int depth, int offset) {
    if (depth > NestedTypes.MAX_DEPTH) {
      throw new DecodeException(
          "at byte %d, messages are nested more than %d levels deep"
              .formatted(offset, NestedTypes.MAX_DEPTH));
    }
  }
}
