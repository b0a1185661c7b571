package dev.reprise.mcap.encoding.cerulion;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.SchemaException;
import java.util.IdentityHashMap;

/** The 64-bit FNV-1a hash by which a frame names its type. */
public final class SchemaHash {
  /** Cerulion 1.0's recipe. It covers a nested type's own fields only where that type is fixed. */
  static final int RECIPE = 3;

  /** The later recipe, which covers every nested type. */
  static final int DEEP_RECIPE = 4;

  private static final long BASIS = 0xcbf29ce484222325L;
  private static final long PRIME = 0x100000001b3L;

  private final IdentityHashMap<Layout.Message, Long> done = new IdentityHashMap<>();
  private final boolean deep;

  private SchemaHash(boolean deep) {
    this.deep = deep;
  }

  public static long of(MessageType type) {
    return of(type, RECIPE);
  }

  /**
   * @throws SchemaException unless the recipe is 3 or 4
   */
  public static long of(MessageType type, int recipe) {
    checkRecipe(recipe);
    return new SchemaHash(recipe == DEEP_RECIPE).hashOf(Layouts.of(type));
  }

  static void checkRecipe(int recipe) {
    if (recipe != RECIPE && recipe != DEEP_RECIPE) {
      throw new SchemaException(
          "the schema hash uses recipe "
              + Integer.toUnsignedString(recipe)
              + "; recipes 3 and 4 are supported");
    }
  }

  private long hashOf(Layout.Message message) {
    Long known = done.get(message);
    if (known != null) {
      return known;
    }
    long hash = add(add(BASIS, message.type().name()), message.fixedBytes());
    for (int i = 0; i < message.members().size(); i++) {
      MessageType.Field field = message.type().fields().get(i);
      hash = add(add(hash, field.name()), typeText(field.type()));
      Layout layout = message.members().get(i).layout();
      Layout held = layout instanceof Layout.Repeated array ? array.element() : layout;
      if (held instanceof Layout.Message nested && (deep || layout.isFixed())) {
        hash = add(hash, hashOf(nested));
      }
    }
    done.put(message, hash);
    return hash;
  }

  private static String typeText(FieldType type) {
    return switch (type) {
      case FieldType.Text text ->
          text.fixedBytes() == FieldType.NONE
              ? "string"
              : "string_fixed[" + text.fixedBytes() + "]";
      case FieldType.ArrayOf array when array.equals(FieldType.ArrayOf.BYTES) -> "bytes";
      case FieldType.ArrayOf array ->
          typeText(array.element())
              + (array.fixedLength() == FieldType.NONE ? "[]" : "[" + array.fixedLength() + "]");
      case FieldType.Nested nested -> nested.writtenName();
      default -> type.describe();
    };
  }

  private static long add(long hash, String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    long sum = add(hash, utf8.length);
    for (byte next : utf8) {
      sum = (sum ^ Byte.toUnsignedLong(next)) * PRIME;
    }
    return sum;
  }

  private static long add(long hash, long number) {
    long sum = hash;
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      sum = (sum ^ ((number >>> shift) & 0xff)) * PRIME;
    }
    return sum;
  }
}
