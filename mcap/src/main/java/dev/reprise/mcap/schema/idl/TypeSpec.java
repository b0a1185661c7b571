package dev.reprise.mcap.schema.idl;

import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.idl.IdlType.Extensibility;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a type where it is used: in a member, a typedef or a collection. */
final class TypeSpec {
  private static final Map<String, Primitive> PRIMITIVES =
      Map.ofEntries(
          Map.entry("boolean", Primitive.BOOL),
          Map.entry("octet", Primitive.UINT8),
          Map.entry("char", Primitive.UINT8),
          Map.entry("int8", Primitive.INT8),
          Map.entry("uint8", Primitive.UINT8),
          Map.entry("short", Primitive.INT16),
          Map.entry("int16", Primitive.INT16),
          Map.entry("unsigned short", Primitive.UINT16),
          Map.entry("uint16", Primitive.UINT16),
          Map.entry("long", Primitive.INT32),
          Map.entry("int32", Primitive.INT32),
          Map.entry("unsigned long", Primitive.UINT32),
          Map.entry("uint32", Primitive.UINT32),
          Map.entry("long long", Primitive.INT64),
          Map.entry("int64", Primitive.INT64),
          Map.entry("unsigned long long", Primitive.UINT64),
          Map.entry("uint64", Primitive.UINT64),
          Map.entry("float", Primitive.FLOAT32),
          Map.entry("double", Primitive.FLOAT64));
  private static final Set<String> NUMBER_WORDS = Set.of("unsigned", "short", "long", "double");
  private static final Set<String> UNSUPPORTED =
      Set.of("wchar", "fixed", "any", "Object", "ValueBase");

  private TypeSpec() {}

  static IdlType read(Tokens in, Scope scope) {
    return Scope.checkDepth(scope.nested(in, () -> unchecked(in, scope)), in);
  }

  /** Null unless the words spell an integer type. */
  static @Nullable Primitive integer(List<String> words) {
    Primitive primitive = PRIMITIVES.get(String.join(" ", words));
    return primitive != null && primitive.isInteger() ? primitive : null;
  }

  /** Applies the {@code [2][3]} that may follow a name. */
  static IdlType withDimensions(IdlType element, Tokens in, Scope scope) {
    List<Integer> lengths = new ArrayList<>();
    while (in.take("[")) {
      lengths.add(size(in, "]", scope));
    }
    IdlType type = element;
    for (int length : lengths.reversed()) {
      type = Scope.checkDepth(new IdlType.Items(type, length, FieldType.NONE), in);
    }
    return type;
  }

  private static IdlType unchecked(Tokens in, Scope scope) {
    Annotations.read(in);
    if (in.take("sequence")) {
      in.expect("<");
      return new IdlType.Items(read(in, scope), FieldType.NONE, bound(in, scope));
    }
    if (in.take("map")) {
      in.expect("<");
      var key = new IdlType.Member("key", 0, read(in, scope), false);
      in.expect(",");
      var value = new IdlType.Member("value", 1, read(in, scope), false);
      return new IdlType.Entries(
          IdlType.Struct.of("map entry", Extensibility.FINAL, List.of(key, value), false),
          bound(in, scope));
    }
    String word = in.peek(0);
    if (in.take("string") || in.take("wstring")) {
      return new IdlType.Text(
          word.equals("wstring"), in.take("<") ? size(in, ">", scope) : FieldType.NONE);
    }
    if (!PRIMITIVES.containsKey(word)
        && !NUMBER_WORDS.contains(word)
        && !UNSUPPORTED.contains(word)) {
      return scope.type(in.scopedName(), in);
    }
    var spelling = new StringBuilder(in.next());
    while (NUMBER_WORDS.contains(in.peek(0))) {
      spelling.append(' ').append(in.next());
    }
    Primitive primitive = PRIMITIVES.get(spelling.toString());
    if (primitive == null) {
      throw in.error("the type `" + spelling + "` is not supported");
    }
    return new IdlType.Scalar(primitive);
  }

  private static int bound(Tokens in, Scope scope) {
    if (in.take(",")) {
      return size(in, ">", scope);
    }
    in.expect(">");
    return FieldType.NONE;
  }

  private static int size(Tokens in, String closing, Scope scope) {
    int size = Expression.within(in.until(closing), scope, 1, Integer.MAX_VALUE, "a size");
    in.expect(closing);
    return size;
  }
}
