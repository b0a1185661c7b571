package dev.reprise.mcap.encoding.cerulion;

import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.WireWriter;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.NestedTypes;
import dev.reprise.mcap.schema.SchemaException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Lays types out: fixed fields as in a C struct, the others behind the offset table. */
final class Layouts {
  private final IdentityHashMap<MessageType, Layout.Message> done = new IdentityHashMap<>();
  private final String rootName;

  private Layouts(String rootName) {
    this.rootName = rootName;
  }

  /**
   * @throws SchemaException if no frame could hold the type
   */
  static Layout.Message of(MessageType type) {
    NestedTypes.checkDepth(type);
    return new Layouts(type.name()).message(type);
  }

  private Layout.Message message(MessageType type) {
    Layout.Message known = done.get(type);
    if (known != null) {
      return known;
    }
    List<Layout> layouts = type.fields().stream().map(field -> layoutOf(field.type())).toList();
    int[] bodyOffsets = new int[layouts.size()];
    List<ByteRange> gaps = new ArrayList<>();
    int fixedBytes = 0;
    int alignment = 1;
    for (int i = 0; i < bodyOffsets.length; i++) {
      Layout layout = layouts.get(i);
      if (layout.isFixed()) {
        bodyOffsets[i] = padTo(layout.alignment(), fixedBytes, gaps);
        fixedBytes = checked((long) bodyOffsets[i] + layout.sizeBytes());
        alignment = Math.max(alignment, layout.alignment());
      }
    }
    fixedBytes = padTo(alignment, fixedBytes, gaps);

    List<Layout.Member> members = new ArrayList<>();
    int variableCount = 0;
    for (int i = 0; i < bodyOffsets.length; i++) {
      if (!layouts.get(i).isFixed()) {
        bodyOffsets[i] = checked(fixedBytes + (long) variableCount * Layout.TABLE_ENTRY_BYTES);
        variableCount++;
      }
      members.add(new Layout.Member(type.fields().get(i).name(), layouts.get(i), bodyOffsets[i]));
    }
    List<String> names = members.stream().map(Layout.Member::name).toList();
    var message =
        new Layout.Message(
            type,
            names,
            members,
            gaps,
            fixedBytes,
            variableCount,
            variableCount == 0 ? alignment : 1);
    done.put(type, message);
    return message;
  }

  private Layout layoutOf(FieldType type) {
    return switch (type) {
      case FieldType.Scalar scalar -> new Layout.Numeric(scalar.primitive());
      case FieldType.Text text ->
          new Layout.Utf8(
              text,
              text.fixedBytes() == FieldType.NONE ? Layout.VARIABLE : checked(text.fixedBytes()));
      case FieldType.ArrayOf array -> repeated(array);
      case FieldType.Nested nested -> message(nested.type());
      case FieldType.Untyped _ ->
          throw new SchemaException(rootName + ": a Cerulion frame cannot hold an untyped value");
    };
  }

  private Layout repeated(FieldType.ArrayOf array) {
    Layout element = layoutOf(array.element());
    if (element.isFixed() && array.fixedLength() != FieldType.NONE) {
      return new Layout.Repeated(
          array,
          element,
          checked((long) array.fixedLength() * element.sizeBytes()),
          element.alignment());
    }
    return new Layout.Repeated(
        array,
        element,
        Layout.VARIABLE,
        element instanceof Layout.Numeric ? element.alignment() : 1);
  }

  private static int padTo(int alignment, int bodyOffset, List<ByteRange> gaps) {
    int gapBytes = -bodyOffset & (alignment - 1);
    if (gapBytes > 0) {
      gaps.add(new ByteRange(bodyOffset, gapBytes));
    }
    return bodyOffset + gapBytes;
  }

  private int checked(long sizeBytes) {
    if (sizeBytes > WireWriter.MAX_FRAME_BYTES) {
      throw new SchemaException(
          rootName
              + ": its fixed fields take at least "
              + sizeBytes
              + " bytes; the limit is 1 GiB");
    }
    return (int) sizeBytes;
  }
}
