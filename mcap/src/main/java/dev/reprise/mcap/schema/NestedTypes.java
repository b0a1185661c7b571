package dev.reprise.mcap.schema;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks the messages that a message contains. */
public final class NestedTypes {
  /** The most levels a type may have, itself included. */
  public static final int MAX_DEPTH = 64;

  private final IdentityHashMap<MessageType, Integer> depths = new IdentityHashMap<>();
  private final List<MessageType> found = new ArrayList<>();

  private NestedTypes() {}

  /**
   * The type, then everything in it, in order of first use.
   *
   * @throws SchemaException if it contains itself or is nested too deep
   */
  public static List<MessageType> of(MessageType root) {
    var walk = new NestedTypes();
    walk.visit(root, 1);
    return walk.found;
  }

  /** Throws as {@link #of} does, so that a recursive walk of the type is safe afterwards. */
  public static void checkDepth(MessageType root) {
    new NestedTypes().visit(root, 1);
  }

  /** The message that a field holds, alone or in an array. */
  public static @Nullable MessageType heldBy(FieldType type) {
    return switch (type) {
      case FieldType.Nested nested -> nested.type();
      case FieldType.ArrayOf array -> heldBy(array.element());
      default -> null;
    };
  }

  static SchemaException tooDeep(String typeName) {
    return new SchemaException(
        typeName + ": types are nested more than " + MAX_DEPTH + " levels deep");
  }

  private int visit(MessageType type, int level) {
    Integer known = depths.get(type);
    int depth = known == null ? 1 : known;
    if (level + depth - 1 > MAX_DEPTH) {
      throw tooDeep(found.getFirst().name());
    }
    if (known == null) {
      found.add(type);
      for (MessageType.Field field : type.fields()) {
        MessageType held = heldBy(field.type());
        if (held != null) {
          depth = Math.max(depth, 1 + visit(held, level + 1));
        }
      }
      depths.put(type, depth);
    }
    return depth;
  }
}
