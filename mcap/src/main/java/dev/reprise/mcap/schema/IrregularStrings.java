package dev.reprise.mcap.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Strings that are oddly quoted, and that rosidl accepts all the same: {@code 'tis}, {@code "C:\"},
 * {@code ["a" "b"]}.
 */
final class IrregularStrings {
  private static final Pattern ITEM =
      Pattern.compile(
          "\\s*+(?:(?<quote>[\"'])(?<quoted>.*?)(?<!\\\\)\\k<quote>|(?<bare>[^\"',][^,]*+))\\s*+,?");

  private IrregularStrings() {}

  /** Null if the type holds no strings, or if rosidl would refuse the text too. */
  static @Nullable Object parse(FieldType type, String line) {
    int comment = line.indexOf('#');
    String text = (comment < 0 ? line : line.substring(0, comment)).strip();
    return switch (type) {
      case FieldType.Text _ -> single(text);
      case FieldType.ArrayOf array when array.element() instanceof FieldType.Text ->
          list(array, text);
      default -> null;
    };
  }

  private static @Nullable String single(String text) {
    for (String quote : List.of("\"", "'")) {
      if (text.startsWith(quote) && text.endsWith(quote)) {
        String inner = text.substring(1, Math.max(1, text.length() - 1));
        boolean escaped = !inner.replace("\\" + quote, "").contains(quote);
        return escaped ? inner.replace("\\" + quote, quote) : null;
      }
    }
    return text;
  }

  private static @Nullable List<String> list(FieldType.ArrayOf array, String text) {
    if (!text.startsWith("[") || !text.endsWith("]")) {
      return null;
    }
    String inner = text.substring(1, text.length() - 1);
    List<String> items = new ArrayList<>();
    Matcher item = ITEM.matcher(inner);
    for (int next = 0; next < inner.length(); next = item.end()) {
      if (!item.region(next, inner.length()).lookingAt()) {
        return null;
      }
      String quote = item.group("quote");
      items.add(
          quote == null
              ? item.group("bare").strip()
              : item.group("quoted").replace("\\" + quote, quote));
    }
    boolean fits =
        (array.fixedLength() == FieldType.NONE || items.size() == array.fixedLength())
            && (array.bound() == FieldType.NONE || items.size() <= array.bound());
    return fits ? List.copyOf(items) : null;
  }
}
