package dev.reprise.mcap.encoding.protobuf;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.WireFormat;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.WireReader;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.Primitive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One message while it is read. It stays open because a later occurrence merges into it. */
final class MessageDraft {
  /** The end tag of a message that is not a group, and so ends with its bytes. */
  static final int NO_END_TAG = 0;

  private static final Comparator<MessageShapes.Member> DECLARED =
      Comparator.comparingInt(MessageShapes.Member::position);

  private final MessageShapes shapes;
  private final MessageShapes.Shape shape;
  private final int depth;
  private final int startOffset;
  private final boolean implicitZeros;
  private int endOffset;

  /** Each is a Value, a MessageDraft or a RepeatedField. */
  private final Map<MessageShapes.Member, Object> slots = new TreeMap<>(DECLARED);

  private final Map<OneofDescriptor, MessageShapes.Member> chosen = new HashMap<>();
  private final Map<Integer, List<Value>> unexplained = new TreeMap<>();

  MessageDraft(
      MessageShapes shapes,
      MessageShapes.Shape shape,
      int depth,
      int startOffset,
      boolean implicitZeros) {
    this.implicitZeros = implicitZeros;
    this.shapes = shapes;
    this.shape = shape;
    this.depth = depth;
    this.startOffset = startOffset;
    this.endOffset = startOffset;
  }

  void merge(WireCursor in, int endTag) {
    in.requireDepth(depth);
    while (endTag != NO_END_TAG || in.remainingBytes() > 0) {
      int tagOffset = in.frameOffset();
      int tag = in.tag();
      if (tag == endTag) {
        break;
      }
      int number = WireFormat.getTagFieldNumber(tag);
      MessageShapes.Member member = shape.byNumber().get(number);
      try {
        if (!read(in, tag, member)) {
          unexplained
              .computeIfAbsent(number, _ -> new ArrayList<>())
              .add(in.frame().raw(tagOffset, in.frameOffset() - tagOffset));
        }
      } catch (FieldFault fault) {
        throw fault.inField(member == null ? unknownName(number) : member.name());
      }
    }
    endOffset = in.frameOffset();
  }

  Value.Struct finish() {
    for (MessageShapes.Member member :
        implicitZeros ? shape.byNumber().values() : List.<MessageShapes.Member>of()) {
      if (!member.field().hasPresence()
          && shape.type().fields().get(member.position()).type()
              instanceof FieldType.Scalar number) {
        slots.putIfAbsent(member, new Value.Scalar(number.primitive(), 0, startOffset, 0));
      }
    }
    List<String> names = new ArrayList<>(slots.size());
    List<Value> values = new ArrayList<>(slots.size());
    slots.forEach(
        (member, slot) -> {
          Value value =
              switch (slot) {
                case MessageDraft draft -> draft.finish();
                case RepeatedField repeats -> repeats.finish();
                default -> (Value) slot;
              };
          if (value != null) {
            names.add(member.name());
            values.add(value);
          }
        });
    unexplained.forEach(
        (number, records) -> {
          int offset = records.getFirst().offset();
          names.add(unknownName(number));
          values.add(
              records.size() == 1
                  ? records.getFirst()
                  : new Value.Sequence(
                      List.copyOf(records), offset, records.getLast().range().end() - offset));
        });
    return new Value.Struct(
        List.copyOf(names), List.copyOf(values), startOffset, endOffset - startOffset);
  }

  /** Reads one record's value, and says whether the schema explains all of it. */
  private boolean read(WireCursor in, int tag, MessageShapes.@Nullable Member member) {
    int wireType = WireFormat.getTagWireType(tag);
    if (member != null && wireType == member.field().getLiteType().getWireType()) {
      switch (member.field().getType()) {
        case MESSAGE, GROUP -> message(in, tag, member);
        case STRING, BYTES -> bytes(in, member);
        default -> {
          return number(in, member);
        }
      }
      return true;
    }
    if (member != null
        && wireType == WireFormat.WIRETYPE_LENGTH_DELIMITED
        && member.field().isPackable()) {
      return packed(in, member);
    }
    in.skipValue(tag, depth);
    return false;
  }

  private void message(WireCursor in, int tag, MessageShapes.Member member) {
    FieldDescriptor field = member.field();
    int offset = in.frameOffset();
    MessageDraft draft =
        slots.get(member) instanceof MessageDraft earlier
            ? earlier
            : new MessageDraft(
                shapes, shapes.heldBy(field), depth + 1, in.frameOffset(), implicitZeros);
    try {
      if (field.getType() == FieldDescriptor.Type.GROUP) {
        draft.merge(in, WireCursor.endOfGroup(tag));
      } else {
        draft.merge(in.delimited(), NO_END_TAG);
      }
    } catch (FieldFault fault) {
      throw field.isRepeated() ? fault.inElement(repeats(in, member).size()) : fault;
    }
    if (field.isMapField()) {
      draft.completeEntry(in.frame());
    }
    if (field.isRepeated()) {
      repeats(in, member).add(draft.finish(), offset);
    } else {
      choose(member);
      slots.put(member, draft);
    }
  }

  /** A map entry has a key and a value, whether or not they are written. */
  private void completeEntry(WireReader frame) {
    for (MessageShapes.Member member : shape.byNumber().values()) {
      slots.computeIfAbsent(
          member,
          _ ->
              switch (member.field().getType()) {
                case MESSAGE, GROUP -> new Value.Struct(List.of(), List.of(), startOffset, 0);
                case STRING -> new Value.Text(frame.slice(startOffset, 0), startOffset, 0);
                case BYTES -> frame.raw(startOffset, 0);
                default ->
                    new Value.Scalar(MessageShapes.primitive(member.field()), 0, startOffset, 0);
              });
    }
  }

  private void bytes(WireCursor in, MessageShapes.Member member) {
    int offset = in.frameOffset();
    WireCursor content = in.delimited();
    int lengthBytes = content.remainingBytes();
    Value value =
        member.field().getType() == FieldDescriptor.Type.STRING
            ? new Value.Text(
                in.frame().slice(content.frameOffset(), lengthBytes),
                offset,
                in.frameOffset() - offset)
            : in.frame().packed(Primitive.UINT8, offset, content.frameOffset(), lengthBytes);
    store(in, member, value, lengthBytes == 0);
  }

  private boolean packed(WireCursor in, MessageShapes.Member member) {
    int offset = in.frameOffset();
    WireCursor run = in.delimited();
    if (isVarint(member.field())) {
      boolean explained = true;
      while (run.remainingBytes() > 0) {
        explained &= number(run, member);
      }
      return explained;
    }
    Primitive primitive = MessageShapes.primitive(member.field());
    if (run.remainingBytes() % primitive.sizeBytes() != 0) {
      throw new FieldFault(
          "the %d bytes at byte %d are not a whole number of %s values"
              .formatted(run.remainingBytes(), run.frameOffset(), primitive.spelling()));
    }
    if (run.remainingBytes() > 0) {
      repeats(in, member)
          .add(
              in.frame().packed(primitive, offset, run.frameOffset(), run.remainingBytes()),
              offset);
    }
    return true;
  }

  /** Returns false for a number that its type cuts short or, as a closed enum, does not list. */
  private boolean number(WireCursor in, MessageShapes.Member member) {
    FieldDescriptor field = member.field();
    Primitive primitive = MessageShapes.primitive(field);
    int offset = in.frameOffset();
    long stored = isVarint(field) ? in.varint() : in.fixed(primitive);
    long bits =
        switch (field.getType()) {
          case SINT32 -> CodedInputStream.decodeZigZag32((int) stored);
          case SINT64 -> CodedInputStream.decodeZigZag64(stored);
          case INT32, ENUM -> (int) stored;
          case UINT32 -> Integer.toUnsignedLong((int) stored);
          case BOOL -> stored == 0 ? 0 : 1;
          default -> stored;
        };
    if (field.getType() == FieldDescriptor.Type.ENUM
        && field.getEnumType().isClosed()
        && field.getEnumType().findValueByNumber((int) bits) == null) {
      return false;
    }
    store(
        in,
        member,
        new Value.Scalar(primitive, bits, offset, in.frameOffset() - offset),
        bits == 0);
    return switch (field.getType()) {
      case SINT32, UINT32 -> Primitive.UINT32.holds(stored);
      case INT32, ENUM -> bits == stored || Primitive.UINT32.holds(stored);
      case BOOL -> bits == stored;
      default -> true;
    };
  }

  private void store(WireCursor in, MessageShapes.Member member, Value value, boolean isZero) {
    if (member.field().isRepeated()) {
      repeats(in, member).add(value, value.offset());
    } else if (isZero && !member.field().hasPresence()) {
      slots.remove(member);
    } else {
      choose(member);
      slots.put(member, value);
    }
  }

  private void choose(MessageShapes.Member member) {
    OneofDescriptor oneof = member.field().getRealContainingOneof();
    MessageShapes.Member earlier = oneof == null ? null : chosen.put(oneof, member);
    if (earlier != null) {
      slots.remove(earlier);
    }
  }

  private RepeatedField repeats(WireCursor in, MessageShapes.Member member) {
    WireReader frame = in.frame();
    return (RepeatedField)
        slots.computeIfAbsent(
            member,
            _ ->
                new RepeatedField(
                    member.field(), frame, offset -> elementAt(frame, member, offset)));
  }

  /** Reads one element again, as if it were its message's only record. */
  private Value elementAt(WireReader frame, MessageShapes.Member member, int frameOffset) {
    var in = new WireCursor(frame.fresh(), frameOffset, frame.sizeBytes());
    var alone = new MessageDraft(shapes, shape, depth, frameOffset, implicitZeros);
    FieldDescriptor field = member.field();
    boolean _ =
        alone.read(in, (field.getNumber() << 3) | field.getLiteType().getWireType(), member);
    return ((Value.Sequence) requireNonNull(alone.repeats(in, member).finish()))
        .elements()
        .getFirst();
  }

  private static boolean isVarint(FieldDescriptor field) {
    return field.getLiteType().getWireType() == WireFormat.WIRETYPE_VARINT;
  }

  private static String unknownName(int number) {
    return "(field " + number + ")";
  }
}
