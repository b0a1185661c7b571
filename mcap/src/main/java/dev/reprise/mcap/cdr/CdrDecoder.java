package dev.reprise.mcap.cdr;

import dev.reprise.mcap.types.FieldType;
import dev.reprise.mcap.types.MessageType;
import dev.reprise.mcap.types.NestedTypes;
import dev.reprise.mcap.types.Primitive;
import dev.reprise.mcap.types.SchemaException;
import dev.reprise.mcap.value.DecodeException;
import dev.reprise.mcap.value.DecodedFrame;
import dev.reprise.mcap.value.Decoder;
import dev.reprise.mcap.value.FieldFault;
import dev.reprise.mcap.value.Value;
import java.lang.foreign.MemorySegment;
import java.util.IdentityHashMap;
import java.util.List;

/** Decodes plain CDR and plain XCDR2, in either byte order. */
public final class CdrDecoder implements Decoder {
  public static final String MESSAGE_ENCODING = "cdr";
  public static final String MSG_SCHEMA_ENCODING = "ros2msg";

  private interface Step {
    Value read(CdrCursor in);
  }

  private final MessageType type;
  private final Step root;

  /**
   * @throws SchemaException if CDR cannot hold the type
   */
  public CdrDecoder(MessageType type) {
    NestedTypes.checkDepth(type);
    this.type = type;
    this.root = message(type, new IdentityHashMap<>());
  }

  @Override
  public MessageType type() {
    return type;
  }

  @Override
  public DecodedFrame decode(MemorySegment frame) {
    try {
      var in = new CdrCursor(frame);
      if (type.fields().isEmpty() && in.remainingBytes() == 0) {
        // Writers other than ROS 2 leave out an empty message's byte.
        return in.finish(new Value.Struct(List.of(), List.of(), in.frameOffset(), 0));
      }
      return in.finish((Value.Struct) root.read(in));
    } catch (FieldFault fault) {
      throw new DecodeException(fault.describe(type.name()));
    }
  }

  private static Step message(MessageType type, IdentityHashMap<MessageType, Step> compiled) {
    Step known = compiled.get(type);
    if (known != null) {
      return known;
    }
    List<String> names = type.fields().stream().map(MessageType.Field::name).toList();
    Step[] steps =
        type.fields().stream().map(field -> compile(field.type(), compiled)).toArray(Step[]::new);
    Step step = steps.length == 0 ? CdrDecoder::emptyMessage : in -> fields(in, names, steps);
    compiled.put(type, step);
    return step;
  }

  private static Step compile(FieldType type, IdentityHashMap<MessageType, Step> compiled) {
    return switch (type) {
      case FieldType.Scalar scalar -> in -> in.scalar(scalar.primitive());
      case FieldType.Text text -> in -> in.text(text.wide());
      case FieldType.ArrayOf array when array.element() instanceof FieldType.Scalar scalar ->
          in -> in.packed(scalar.primitive(), array.fixedLength());
      case FieldType.ArrayOf array -> {
        Step element = compile(array.element(), compiled);
        yield in -> sequence(in, array.fixedLength(), element);
      }
      case FieldType.Nested nested -> message(nested.type(), compiled);
      case FieldType.Untyped _ -> throw new SchemaException("CDR cannot hold an untyped value");
    };
  }

  private static Value emptyMessage(CdrCursor in) {
    int startOffset = in.frameOffset();
    in.skipPadding(1);
    return new Value.Struct(List.of(), List.of(), startOffset, 1);
  }

  private static Value fields(CdrCursor in, List<String> names, Step[] steps) {
    in.expectValues(steps.length);
    Value[] values = new Value[steps.length];
    for (int i = 0; i < steps.length; i++) {
      try {
        values[i] = steps[i].read(in);
      } catch (FieldFault fault) {
        throw fault.inField(names.get(i));
      }
    }
    int startOffset = values[0].offset();
    return new Value.Struct(names, List.of(values), startOffset, in.frameOffset() - startOffset);
  }

  private static Value sequence(CdrCursor in, int fixedLength, Step element) {
    Value.Scalar delimiter = in.delimitsArrays() ? in.scalar(Primitive.UINT32) : null;
    Value.Scalar prefix = fixedLength == FieldType.NONE ? in.scalar(Primitive.UINT32) : null;
    long count = prefix == null ? fixedLength : prefix.bits();
    // Every element takes at least a byte.
    if (count > in.remainingBytes()) {
      throw new FieldFault(
          "%d items cannot fit in the %d bytes left at byte %d"
              .formatted(count, in.remainingBytes(), in.frameOffset()));
    }
    in.expectValues(count);
    Value[] elements = new Value[(int) count];
    for (int i = 0; i < elements.length; i++) {
      try {
        elements[i] = element.read(in);
      } catch (FieldFault fault) {
        throw fault.inElement(i);
      }
    }
    if (delimiter != null && delimiter.bits() != in.frameOffset() - delimiter.range().end()) {
      throw new FieldFault(
          "the XCDR2 length at byte %d is %d, but the array takes %d bytes"
              .formatted(
                  delimiter.offset(),
                  delimiter.bits(),
                  in.frameOffset() - delimiter.range().end()));
    }
    Value first =
        delimiter != null ? delimiter : prefix != null ? prefix : count > 0 ? elements[0] : null;
    int startOffset = first == null ? in.frameOffset() : first.offset();
    return new Value.Sequence(List.of(elements), startOffset, in.frameOffset() - startOffset);
  }
}
