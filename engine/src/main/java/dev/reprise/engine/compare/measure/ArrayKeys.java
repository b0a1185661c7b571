package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The arrays whose elements pair by a key field ({@code --match-by}). A path through one names the
 * element by its key, as {@code objects[id=7].x} does, and so means the same in both runs.
 *
 * @param keys for each such array, the key's path within an element
 */
public record ArrayKeys(Map<String, String> keys) {
  public static final ArrayKeys NONE = new ArrayKeys(Map.of());

  private static final Pattern ELEMENT =
      Pattern.compile("\\[(?:(\\d{1,9})|([^\\[\\]=][^\\]=]*)=[^\\]]*)]");

  /** The path without indexes or keys, as a tolerance file names the field. */
  public static String fieldOf(String path) {
    return ELEMENT.matcher(path).replaceAll("");
  }

  /** Null if the message has no such value. The path may name elements by index or by key. */
  public static @Nullable Value find(Value.Struct root, String path) {
    Value found = Values.find(root, path);
    for (Matcher element = ELEMENT.matcher(path); found == null && element.find(); ) {
      if (element.group(2) != null) {
        String array = path.substring(0, element.start());
        ElementPairs elements =
            new ElementPairs(
                Values.find(root, array), null, element.group(2).replace("\\x5d", "]"));
        int index = elements.named(element.group());
        if (index >= 0) {
          return find(root, array + "[" + index + "]" + path.substring(element.end()));
        }
      }
    }
    return found;
  }

  /** Null for an array that pairs by index. */
  public @Nullable String keyOf(String field) {
    return keys.entrySet().stream()
        .filter(
            array ->
                array.getKey().equals(field) || FieldNames.unescaped(array.getKey()).equals(field))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(null);
  }

  /** The path with each index into a keyed array of this message replaced by the element's key. */
  public String byKey(Value.Struct root, String path) {
    return ELEMENT
        .matcher(path)
        .replaceAll(
            element -> {
              String array = path.substring(0, element.start());
              String key = keyOf(fieldOf(array));
              if (key == null || element.group(1) == null) {
                return Matcher.quoteReplacement(element.group());
              }
              ElementPairs elements = new ElementPairs(find(root, array), null, key);
              int index = Integer.parseInt(element.group(1));
              return Matcher.quoteReplacement(
                  index < elements.size() ? elements.name(index) : element.group());
            });
  }
}
