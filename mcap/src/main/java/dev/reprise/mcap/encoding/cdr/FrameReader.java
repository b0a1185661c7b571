package dev.reprise.mcap.encoding.cdr;

import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.idl.IdlType;
import dev.reprise.mcap.schema.idl.IdlType.Extensibility;
import dev.reprise.mcap.schema.idl.IdlType.Member;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads one frame by the rules of DDS-XTypes 1.3, section 7.4. */
final class FrameReader {
  private record Field(String name, Value value) {}

  private final CdrCursor in;
  private final Encapsulation encapsulation;
  private final IdlType root;
  private final Extensibility rootDeclared;
  private final Dialect dialect;
  private final CollectionReader collections;
  private boolean exact = true;

  FrameReader(MemorySegment frame, Encapsulation encapsulation, IdlType root, Dialect dialect) {
    this(new CdrCursor(frame, encapsulation), encapsulation, root, dialect);
  }

  private FrameReader(CdrCursor in, Encapsulation encapsulation, IdlType root, Dialect dialect) {
    this.in = in;
    this.encapsulation = encapsulation;
    this.root = root;
    this.rootDeclared =
        root instanceof IdlType.Union union
            ? union.extensibility()
            : ((IdlType.Struct) root).extensibility();
    this.dialect = dialect;
    this.collections =
        new CollectionReader(
            in,
            encapsulation.version2(),
            dialect,
            this::value,
            cursor -> new FrameReader(cursor, encapsulation, root, dialect).collections);
  }

  DecodedFrame read() {
    encapsulation.requireFits(rootDeclared);
    // Writers other than ROS 2 leave out an empty message's byte.
    boolean bare =
        root instanceof IdlType.Struct struct && struct.placeholder() && in.remainingBytes() == 0;
    Value.Struct fields =
        bare ? struct(List.of(), List.of(), in.frameOffset()) : (Value.Struct) value(root);
    int paddingBytes = Math.min(encapsulation.paddingBytes(), in.remainingBytes());
    if (encapsulation.paddingBytes() == 0 && restIsPadding(root)) {
      paddingBytes = in.remainingBytes();
    }
    fields = withTrailing(fields, in.remainingBytes() - paddingBytes);
    in.skipPadding(paddingBytes);
    return in.finish(fields);
  }

  /** Whether no appendable type was shorter or longer than the schema says. */
  boolean fitExactly() {
    return exact;
  }

  private Value value(IdlType type) {
    return switch (type) {
      case IdlType.Scalar scalar -> in.scalar(scalar.primitive());
      case IdlType.Text text -> in.text(text.wide());
      case IdlType.Items items -> collections.read(items);
      case IdlType.Entries map -> collections.read(map);
      case IdlType.Struct struct -> aggregate(struct, layoutOf(struct.extensibility()));
      case IdlType.Union union -> aggregate(union, layoutOf(union.extensibility()));
    };
  }

  /** An unmarked outermost type shows, in the frame's header, what its compiler's default was. */
  private Extensibility layoutOf(Extensibility declared) {
    if (declared != Extensibility.UNMARKED) {
      return declared;
    }
    if (rootDeclared == Extensibility.UNMARKED) {
      return encapsulation.layout();
    }
    return !encapsulation.version2() || dialect.unmarkedIsFinal()
        ? Extensibility.FINAL
        : Extensibility.APPENDABLE;
  }

  private Value aggregate(IdlType type, Extensibility layout) {
    if (!encapsulation.version2() || layout == Extensibility.FINAL) {
      return members(type, layout);
    }
    Value.Scalar delimiter = in.scalar(Primitive.UINT32);
    int outerEnd = in.enter(delimiter.bits());
    Value.Struct fields = withTrailing(members(type, layout), in.remainingBytes());
    in.leave(outerEnd);
    return struct(fields.names(), fields.values(), delimiter.offset());
  }

  private Value.Struct members(IdlType type, Extensibility layout) {
    if (type instanceof IdlType.Struct struct) {
      return layout == Extensibility.MUTABLE ? byId(struct) : inOrder(struct, layout);
    }
    return union((IdlType.Union) type, layout == Extensibility.MUTABLE);
  }

  private Value.Struct inOrder(IdlType.Struct type, Extensibility layout) {
    int startOffset = in.frameOffset();
    if (type.placeholder()) {
      in.skipPadding(1);
    }
    List<Member> members = type.members();
    List<Value> values = new ArrayList<>();
    List<String> present = null;
    for (Member member : members) {
      boolean ended = layout == Extensibility.APPENDABLE && endsEarly(type);
      in.expectValues(1);
      Value value = ended ? null : inPlace(member);
      if (value == null && present == null) {
        present = new ArrayList<>(type.names().subList(0, values.size()));
      }
      if (ended) {
        exact = false;
        break;
      }
      if (value != null) {
        if (present != null) {
          present.add(member.name());
        } else if (values.isEmpty() && !member.optional()) {
          startOffset = value.offset();
        }
        values.add(value);
      }
    }
    return struct(present == null ? type.names() : present, values, startOffset);
  }

  /** Version 1 stores no length, so there only the frame's end can cut a type short. */
  private boolean endsEarly(IdlType.Struct type) {
    return encapsulation.version2()
        ? in.remainingBytes() == 0
        : type.depth() == root.depth() && in.remainingBytes() <= encapsulation.paddingBytes();
  }

  private @Nullable Value inPlace(Member member) {
    try {
      if (!member.optional()) {
        return value(member.type());
      }
      if (!encapsulation.version2()) {
        return measured(member, headerOf(member));
      }
      Value.Scalar flag = in.scalar(Primitive.BOOL);
      if (flag.bits() > 1) {
        throw new FieldFault(
            "the presence flag at byte %d is %d, not 0 or 1".formatted(flag.offset(), flag.bits()));
      }
      return flag.bits() == 0 ? null : value(member.type());
    } catch (FieldFault fault) {
      throw fault.inField(member.name());
    }
  }

  /** The fields come in the schema's order and then by id, however they were stored. */
  private Value.Struct byId(IdlType.Struct type) {
    int startOffset = in.frameOffset();
    Set<Integer> seen = new HashSet<>();
    Map<Long, Field> fields = new TreeMap<>();
    for (MemberHeader header = nextHeader(); header != null; header = nextHeader()) {
      in.expectValues(1);
      if (!seen.add(header.id())) {
        throw new FieldFault(
            "%s is stored again at byte %d".formatted(header.describe(), header.frameOffset()));
      }
      Integer index = type.indexById().get(header.id());
      if (index == null) {
        fields.put(type.members().size() + Integer.toUnsignedLong(header.id()), unknown(header));
        continue;
      }
      Member member = type.members().get(index);
      try {
        Value value = measured(member, header);
        if (value != null) {
          fields.put(index.longValue(), new Field(member.name(), value));
        }
      } catch (FieldFault fault) {
        throw fault.inField(member.name());
      }
    }
    return struct(
        fields.values().stream().map(Field::name).toList(),
        fields.values().stream().map(Field::value).toList(),
        startOffset);
  }

  private Field unknown(MemberHeader header) {
    if (header.mustUnderstand()) {
      throw new FieldFault(
          "%s at byte %d must be understood, but the schema lacks it"
              .formatted(header.describe(), header.frameOffset()));
    }
    int outerEnd = in.enter(header.lengthBytes());
    Value bytes = in.raw(in.remainingBytes());
    in.leave(outerEnd);
    // The same bytes mean something else in the other byte order.
    String order = encapsulation.order() == ByteOrder.BIG_ENDIAN ? ", big-endian" : "";
    return new Field("(" + header.describe() + order + ")", bytes);
  }

  private Value.Struct union(IdlType.Union type, boolean mutable) {
    int startOffset = in.frameOffset();
    in.expectValues(2);
    var selector = (Value.Scalar) unionPart(type.discriminator(), mutable);
    long label =
        selector.primitive() == Primitive.BOOL ? Math.min(selector.bits(), 1) : selector.bits();
    Member active = type.byLabel().getOrDefault(label, type.otherwise());
    List<Value> values =
        active == null ? List.of(selector) : List.of(selector, unionPart(active, mutable));
    MemberHeader extra = mutable ? nextHeader() : null;
    if (extra != null) {
      throw new FieldFault(
          "the discriminator does not select %s at byte %d"
              .formatted(extra.describe(), extra.frameOffset()));
    }
    String selectorName = type.discriminator().name();
    return struct(
        active == null ? List.of(selectorName) : List.of(selectorName, active.name()),
        values,
        mutable ? startOffset : selector.offset());
  }

  private Value unionPart(Member member, boolean mutable) {
    try {
      Value value = mutable ? measured(member, headerOf(member)) : value(member.type());
      if (value == null) {
        throw new FieldFault("has no value at byte " + in.frameOffset());
      }
      return value;
    } catch (FieldFault fault) {
      throw fault.inField(member.name());
    }
  }

  private @Nullable MemberHeader nextHeader() {
    return encapsulation.version2() ? MemberHeader.readVersion2(in) : MemberHeader.readVersion1(in);
  }

  private MemberHeader headerOf(Member member) {
    int startOffset = in.frameOffset();
    MemberHeader header = nextHeader();
    if (header == null || header.id() != member.id()) {
      throw new FieldFault(
          "expected member %d at byte %d, but found %s"
              .formatted(member.id(), startOffset, header == null ? "the end" : header.describe()));
    }
    return header;
  }

  /** Null for an optional member that is stored without a value. */
  private @Nullable Value measured(Member member, MemberHeader header) {
    if (member.optional() && header.lengthBytes() == 0 && !encapsulation.version2()) {
      return null;
    }
    int outerEnd = in.enter(header.lengthBytes());
    Value value = value(member.type());
    if (!encapsulation.version2() && restIsPadding(member.type())) {
      in.skipPadding(in.remainingBytes());
    }
    in.leave(outerEnd);
    return value;
  }

  /** After an appendable struct with no stored length, even one byte may be a further member. */
  private boolean restIsPadding(IdlType before) {
    boolean mayGoOn =
        !encapsulation.version2()
            && before instanceof IdlType.Struct struct
            && struct.extensibility() == Extensibility.APPENDABLE;
    return in.restOnlyAligns() && (!mayGoOn || in.nextAreZero(in.remainingBytes()));
  }

  private Value.Struct withTrailing(Value.Struct fields, int lengthBytes) {
    if (lengthBytes == 0) {
      return fields;
    }
    exact = false;
    List<String> names = new ArrayList<>(fields.names());
    List<Value> values = new ArrayList<>(fields.values());
    names.add(
        names.contains(DecodedFrame.TRAILING_BYTES)
            ? "(bytes after the message)"
            : DecodedFrame.TRAILING_BYTES);
    values.add(in.raw(lengthBytes));
    return struct(names, values, fields.offset());
  }

  private Value.Struct struct(List<String> names, List<Value> values, int startOffset) {
    return new Value.Struct(
        names, List.copyOf(values), startOffset, in.frameOffset() - startOffset);
  }
}
