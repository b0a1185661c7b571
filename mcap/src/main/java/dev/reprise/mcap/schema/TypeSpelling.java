package dev.reprise.mcap.schema;

import static dev.reprise.mcap.schema.FieldType.NONE;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and writes a field's type as .msg files and YAML schemas spell it. */
final class TypeSpelling {
  static final String TIME = "builtin_interfaces/Time";
  static final String DURATION = "builtin_interfaces/Duration";

  private static final Pattern TYPE =
      Pattern.compile(
          "(?:string_fixed\\[(?<fixed>\\d++)]|(?<base>[A-Za-z_][\\w/:]*+)(?:<=(?<bound>\\+?\\d[\\d_]*+))?)"
              + "(?<array>\\[(?:(?<length>\\+?\\d[\\d_]*+)|<=(?<most>\\+?\\d[\\d_]*+))?])?");
  private static final Map<String, FieldType> MSG_TYPES = msgTypes();
  private static final Map<String, FieldType> YAML_TYPES = yamlTypes();

  private TypeSpelling() {}

  static FieldType parseMsg(String spelling, SourceLine origin, Definition.Nesting nesting) {
    return parse(spelling, MSG_TYPES, origin, nesting);
  }

  static FieldType parseYaml(String spelling, SourceLine origin, Definition.Nesting nesting) {
    return parse(spelling, YAML_TYPES, origin, nesting);
  }

  /** The names of the types that are not messages. */
  static Set<String> keywords() {
    return MSG_TYPES.keySet();
  }

  static String of(FieldType type) {
    return switch (type) {
      case FieldType.Scalar scalar -> scalar.spelling();
      case FieldType.Text text when text.fixedBytes() != NONE ->
          "string_fixed[" + text.fixedBytes() + "]";
      case FieldType.Text text ->
          text.describe() + (text.bound() == NONE ? "" : "<=" + text.bound());
      case FieldType.ArrayOf array when array.equals(FieldType.ArrayOf.BYTES) -> "bytes";
      case FieldType.ArrayOf array when array.fixedLength() != NONE ->
          of(array.element()) + "[" + array.fixedLength() + "]";
      case FieldType.ArrayOf array ->
          of(array.element()) + (array.bound() == NONE ? "[]" : "[<=" + array.bound() + "]");
      case FieldType.Nested nested -> nested.writtenName();
      case FieldType.Untyped _ ->
          throw new SchemaException("an untyped value has no .msg spelling");
    };
  }

  private static FieldType parse(
      String spelling,
      Map<String, FieldType> keywords,
      SourceLine origin,
      Definition.Nesting nesting) {
    Matcher parts = TYPE.matcher(spelling);
    if (!parts.matches()) {
      throw origin.error(
          "`"
              + spelling
              + "` is not a type; types look like `float64`, `string[]` or `pkg/Type[4]`");
    }
    FieldType element = elementOf(parts, keywords, origin, nesting);
    if (parts.group("array") == null) {
      return element;
    }
    if (element instanceof FieldType.ArrayOf) {
      throw origin.error(
          "`" + spelling + "` is an array of arrays; put the inner one in a message");
    }
    return new FieldType.ArrayOf(
        element, size(parts.group("length"), origin), size(parts.group("most"), origin));
  }

  private static FieldType elementOf(
      Matcher parts,
      Map<String, FieldType> keywords,
      SourceLine origin,
      Definition.Nesting nesting) {
    String base = parts.group("base");
    if (base == null) {
      return new FieldType.Text(false, NONE, size(parts.group("fixed"), origin));
    }
    FieldType keyword = keywords.get(base);
    int bound = size(parts.group("bound"), origin);
    if (keyword instanceof FieldType.Text text) {
      return new FieldType.Text(text.wide(), bound, NONE);
    }
    if (bound != NONE) {
      throw origin.error(
          "only a string takes `<=`; a bounded array is `%s[<=%d]`".formatted(base, bound));
    }
    if (keyword != null) {
      return keyword;
    }
    return nesting.nested(
        switch (base) {
          case "time" -> TIME;
          case "duration" -> DURATION;
          default -> base;
        },
        origin);
  }

  private static int size(@Nullable String digits, SourceLine origin) {
    if (digits == null) {
      return NONE;
    }
    long size = digits.length() > 18 ? Long.MAX_VALUE : Long.parseLong(digits.replace("_", ""));
    if (size < 1 || size > Integer.MAX_VALUE) {
      throw origin.error("a size must be from 1 to " + Integer.MAX_VALUE + ", not " + digits);
    }
    return (int) size;
  }

  private static Map<String, FieldType> msgTypes() {
    Map<String, FieldType> types = new HashMap<>();
    for (Primitive primitive : Primitive.values()) {
      types.put(primitive.spelling(), new FieldType.Scalar(primitive));
    }
    types.put("byte", new FieldType.Scalar(Primitive.UINT8, "byte"));
    types.put("char", new FieldType.Scalar(Primitive.UINT8, "char"));
    types.put("bytes", FieldType.ArrayOf.BYTES);
    types.put("string", FieldType.Text.PLAIN);
    types.put("wstring", new FieldType.Text(true, NONE, NONE));
    return types;
  }

  private static Map<String, FieldType> yamlTypes() {
    Map<String, FieldType> types = msgTypes();
    for (Primitive primitive : EnumSet.complementOf(EnumSet.of(Primitive.BOOL))) {
      // i8 to u64, f32 and f64
      types.put(
          primitive.spelling().substring(0, 1) + (primitive.sizeBytes() * Byte.SIZE),
          new FieldType.Scalar(primitive));
    }
    types.put("byte", new FieldType.Scalar(Primitive.UINT8));
    types.put("int", new FieldType.Scalar(Primitive.INT32));
    types.put("float", new FieldType.Scalar(Primitive.FLOAT32));
    types.put("double", new FieldType.Scalar(Primitive.FLOAT64));
    return types;
  }
}
