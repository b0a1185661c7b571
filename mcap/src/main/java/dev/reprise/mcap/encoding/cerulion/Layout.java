package dev.reprise.mcap.encoding.cerulion;

import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import java.util.List;

/** Where a type's values lie in a payload: a fixed section, an offset table, then variable data. */
sealed interface Layout {
  /** The size of a value that is reached through the offset table. */
  int VARIABLE = -1;

  int TABLE_ENTRY_BYTES = 8;

  int sizeBytes();

  /** Within a fixed section; or, for a variable value, of its start. */
  int alignment();

  default boolean isFixed() {
    return sizeBytes() != VARIABLE;
  }

  record Numeric(Primitive primitive) implements Layout {
    @Override
    public int sizeBytes() {
      return primitive.sizeBytes();
    }

    @Override
    public int alignment() {
      return primitive.sizeBytes();
    }
  }

  record Utf8(FieldType.Text type, int sizeBytes) implements Layout {
    @Override
    public int alignment() {
      return 1;
    }
  }

  record Repeated(FieldType.ArrayOf type, Layout element, int sizeBytes, int alignment)
      implements Layout {}

  /**
   * @param bodyOffset of the value if it is fixed, else of its table entry
   */
  record Member(String name, Layout layout, int bodyOffset) {}

  /**
   * @param gaps the fixed section's padding, counted from its start
   */
  record Message(
      MessageType type,
      List<String> names,
      List<Member> members,
      List<ByteRange> gaps,
      int fixedBytes,
      int variableCount,
      int alignment)
      implements Layout {
    @Override
    public int sizeBytes() {
      return variableCount == 0 ? fixedBytes : VARIABLE;
    }

    int tableEnd() {
      return fixedBytes + variableCount * TABLE_ENTRY_BYTES;
    }
  }
}
