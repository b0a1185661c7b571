package dev.reprise.engine.workspace.python;

import static java.util.stream.Collectors.joining;

import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.SchemaException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One field of a generated class. Every other name is qualified, because a field may be called
 * {@code int} and a type {@code String}. Nodes depend on the spellings here, so they never change.
 */
record PythonField(MessageType.Field field, String name) {
  private static final Set<String> KEYWORDS =
      Set.of(
          ("False None True and as assert async await break class continue def del elif else except"
               + " finally for from global if import in is lambda nonlocal not or pass raise return"
               + " try while with yield")
              .split(" ", 0));

  /** A type with no package is in {@code workspace}. */
  static String module(String typeName) {
    int slash = typeName.indexOf('/');
    return claim(slash < 0 ? "workspace" : typeName.substring(0, slash), new HashSet<>());
  }

  static String className(String typeName) {
    return claim(typeName.substring(typeName.indexOf('/') + 1), new HashSet<>());
  }

  /** Changes the name until it is an unused public identifier, and marks it as used. */
  static String claim(String wanted, Set<String> taken) {
    String name = wanted.replaceAll("\\W", "_").replaceFirst("^(?=[\\d_])", "f");
    while (KEYWORDS.contains(name) || !taken.add(name)) {
      name += "_";
    }
    return name;
  }

  String parameter() {
    return switch (field.type()) {
      case FieldType.ArrayOf _ ->
          "%s: _abc.Iterable[%s] | None = None,".formatted(name, hint(element()));
      case FieldType.Nested nested -> "%s: %s | None = None,".formatted(name, hint(nested));
      default ->
          "%s: %s = %s,"
              .formatted(name, hint(field.type()), literal(field.type(), field.defaultValue()));
    };
  }

  String assignment() {
    String hint = hint(element());
    if (!(field.type() instanceof FieldType.ArrayOf array)) {
      return field.type() instanceof FieldType.Nested
          ? "self.%1$s: %2$s = %2$s() if %1$s is None else %1$s".formatted(name, hint)
          : "self.%1$s: %2$s = %1$s".formatted(name, hint);
    }
    String values = "%1$s if %1$s is not None else %2$s".formatted(name, defaultElements(array));
    return element() instanceof FieldType.Scalar scalar && scalar.primitive() != Primitive.BOOL
        ? "self.%1$s: _b.memoryview[%2$s] = _m.numbers(\"%1$s\", %3$s, %4$s)"
            .formatted(name, hint, kind(), values)
        : "self.%s: _b.list[%s] = _b.list(%s)".formatted(name, hint, values);
  }

  String layout() {
    return field.type() instanceof FieldType.ArrayOf array
        ? "_m.Field(\"%s\", %s, True, %s, %s),"
            .formatted(name, kind(), array.fixedLength(), array.bound())
        : "_m.Field(\"%s\", %s),".formatted(name, kind());
  }

  /** A value that is not an array; null is zero or empty. */
  static String literal(FieldType type, @Nullable Object value) {
    if (!(type instanceof FieldType.Scalar(Primitive primitive, _, _))) {
      return type instanceof FieldType.Nested
          ? hint(type) + "()"
          : quote(value == null ? "" : value.toString());
    }
    Number number = value instanceof Number given ? given : 0;
    return switch (primitive) {
      case BOOL -> Boolean.TRUE.equals(value) ? "True" : "False";
      case FLOAT32, FLOAT64 -> {
        double exact = primitive == Primitive.FLOAT32 ? number.floatValue() : number.doubleValue();
        yield Double.isFinite(exact) ? String.valueOf(exact) : "_b.float(\"" + exact + "\")";
      }
      case UINT64 -> Long.toUnsignedString(number.longValue());
      default -> String.valueOf(number.longValue());
    };
  }

  static String quote(String text) {
    return text.codePoints()
        .mapToObj(
            point ->
                point >= ' ' && point <= '~' && point != '"' && point != '\\'
                    ? Character.toString(point)
                    : "\\U%08x".formatted(point))
        .collect(joining("", "\"", "\""));
  }

  private FieldType element() {
    return field.type() instanceof FieldType.ArrayOf array ? array.element() : field.type();
  }

  private String defaultElements(FieldType.ArrayOf array) {
    if (field.defaultValue() instanceof List<?> values) {
      return values.stream()
          .map(value -> literal(element(), value))
          .collect(joining(", ", "[", "]"));
    }
    return array.fixedLength() <= 0
        ? "()"
        : "[" + literal(element(), null) + " for _ in _b.range(" + array.fixedLength() + ")]";
  }

  private String kind() {
    return switch (element()) {
      case FieldType.Scalar scalar -> quote(structCode(scalar.primitive()));
      case FieldType.Text _ -> "_m.TEXT";
      default -> hint(element());
    };
  }

  private static String structCode(Primitive primitive) {
    return switch (primitive) {
      case BOOL -> "?";
      case INT8 -> "b";
      case UINT8 -> "B";
      case INT16 -> "h";
      case UINT16 -> "H";
      case INT32 -> "i";
      case UINT32 -> "I";
      case INT64 -> "q";
      case UINT64 -> "Q";
      case FLOAT32 -> "f";
      case FLOAT64 -> "d";
    };
  }

  private static String hint(FieldType type) {
    return switch (type) {
      case FieldType.Scalar(Primitive primitive, _, _) ->
          primitive.isFloat() ? "_b.float" : (primitive.isInteger() ? "_b.int" : "_b.bool");
      case FieldType.Text _ -> "_b.str";
      case FieldType.Nested nested ->
          "_" + module(nested.type().name()) + "." + className(nested.type().name());
      default -> throw new SchemaException("a node cannot use a field of type " + type.describe());
    };
  }
}
