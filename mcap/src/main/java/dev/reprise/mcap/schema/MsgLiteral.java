package dev.reprise.mcap.schema;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and writes the default values and constants of .msg text. */
final class MsgLiteral {
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:e[-+]?\\d++)?");
  private static final Pattern INTEGER = Pattern.compile("([-+]?)(0[xob])?([0-9a-f]{1,70})");
  private static final Pattern DECIMAL_SEPARATOR = Pattern.compile("(?<=\\d)_(?=\\d)");
  private static final Pattern INTEGER_SEPARATOR = Pattern.compile("(?<=[0-9a-fxo])_(?=[0-9a-f])");
  private static final String ESCAPED = "\\\"'\n\r\t";
  private static final String ESCAPES = "\\\"'nrt";

  private final String text;
  private final SourceLine origin;
  private int next;

  private MsgLiteral(String text, SourceLine origin) {
    this.text = text;
    this.origin = origin;
  }

  /** The text runs to the end of its line, and may end in a comment. */
  static Object parse(FieldType type, String text, SourceLine origin) {
    try {
      return parseStrictly(type, text, origin);
    } catch (SchemaException malformed) {
      Object value = IrregularStrings.parse(type, text);
      if (value == null) {
        throw malformed;
      }
      return value;
    }
  }

  private static Object parseStrictly(FieldType type, String text, SourceLine origin) {
    var literal = new MsgLiteral(text, origin);
    Object value =
        type instanceof FieldType.ArrayOf array ? literal.list(array) : literal.single(type, "#");
    String rest = text.substring(literal.next).strip();
    if (!MsgParser.isBlankOrComment(rest)) {
      throw origin.error("unexpected `" + rest + "` after the value");
    }
    return value;
  }

  static String of(FieldType type, Object value) {
    if (type instanceof FieldType.ArrayOf array && value instanceof List<?> items) {
      return items.stream().map(item -> of(array.element(), item)).collect(joining(", ", "[", "]"));
    }
    if (value instanceof String string) {
      var quoted = new StringBuilder("\"");
      for (int i = 0; i < string.length(); i++) {
        char character = string.charAt(i);
        int escape = character == '\'' ? -1 : ESCAPED.indexOf(character);
        quoted.append(escape < 0 ? String.valueOf(character) : "\\" + ESCAPES.charAt(escape));
      }
      return quoted.append('"').toString();
    }
    boolean unsigned =
        type instanceof FieldType.Scalar scalar && scalar.primitive() == Primitive.UINT64;
    return unsigned && value instanceof Long bits ? Long.toUnsignedString(bits) : value.toString();
  }

  private List<Object> list(FieldType.ArrayOf array) {
    if (!take('[')) {
      throw origin.error("an array's default looks like `[1, 2]`");
    }
    List<Object> items = new ArrayList<>();
    while (!take(']')) {
      if (!items.isEmpty() && !take(',')) {
        throw origin.error("expected `,` or `]` in the array's default");
      }
      items.add(single(array.element(), ",]#"));
    }
    if (array.fixedLength() != FieldType.NONE && items.size() != array.fixedLength()) {
      throw origin.error(
          "the default has " + items.size() + " items, but the array holds " + array.fixedLength());
    }
    if (array.bound() != FieldType.NONE && items.size() > array.bound()) {
      throw origin.error(
          "the default has "
              + items.size()
              + " items, but the array holds at most "
              + array.bound());
    }
    return List.copyOf(items);
  }

  private Object single(FieldType type, String terminators) {
    return switch (type) {
      case FieldType.Text _ ->
          take('"') ? quoted('"') : take('\'') ? quoted('\'') : word(terminators);
      case FieldType.Scalar scalar -> scalar(scalar.primitive(), word(terminators));
      default ->
          throw origin.error("a nested message cannot have a default; start a comment with `#`");
    };
  }

  private Object scalar(Primitive primitive, String typed) {
    String word = typed.toLowerCase(Locale.ROOT);
    Object value =
        primitive == Primitive.BOOL
            ? bool(word)
            : primitive.isFloat()
                ? decimal(DECIMAL_SEPARATOR.matcher(word).replaceAll(""))
                : integer(primitive, INTEGER_SEPARATOR.matcher(word).replaceAll(""));
    if (value == null) {
      throw origin.error("`" + typed + "` is not a valid " + primitive.spelling());
    }
    return value;
  }

  private static @Nullable Object bool(String word) {
    return switch (word) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> null;
    };
  }

  private static @Nullable Object decimal(String word) {
    return switch (word) {
      case "nan", "+nan", "-nan" -> Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> DECIMAL.matcher(word).matches() ? Double.valueOf(word) : null;
    };
  }

  private static @Nullable Object integer(Primitive primitive, String word) {
    Matcher parts = INTEGER.matcher(word);
    if (!parts.matches()) {
      return null;
    }
    int radix =
        switch (String.valueOf(parts.group(2))) {
          case "0x" -> 16;
          case "0o" -> 8;
          case "0b" -> 2;
          default -> 10;
        };
    if (parts.group(3).chars().anyMatch(digit -> Character.digit(digit, radix) < 0)) {
      return null;
    }
    var number = new BigInteger(parts.group(1) + parts.group(3), radix);
    boolean fits =
        primitive == Primitive.UINT64
            ? number.signum() >= 0 && number.bitLength() <= Long.SIZE
            : number.bitLength() < Long.SIZE && primitive.holds(number.longValue());
    return fits ? number.longValue() : null;
  }

  private String word(String terminators) {
    int start = next;
    while (next < text.length() && terminators.indexOf(text.charAt(next)) < 0) {
      next++;
    }
    return text.substring(start, next).strip();
  }

  private String quoted(char quote) {
    var string = new StringBuilder();
    while (next < text.length()) {
      char character = text.charAt(next++);
      if (character == quote) {
        return string.toString();
      }
      int escape =
          character == '\\' && next < text.length() ? ESCAPES.indexOf(text.charAt(next)) : -1;
      if (escape >= 0) {
        character = ESCAPED.charAt(escape);
        next++;
      }
      string.append(character);
    }
    throw origin.error("the string has no closing " + quote);
  }

  private boolean take(char wanted) {
    while (next < text.length() && Character.isWhitespace(text.charAt(next))) {
      next++;
    }
    boolean found = next < text.length() && text.charAt(next) == wanted;
    if (found) {
      next++;
    }
    return found;
  }
}
