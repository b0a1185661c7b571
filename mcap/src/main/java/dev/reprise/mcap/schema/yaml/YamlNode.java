package dev.reprise.mcap.schema.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable YAML value and the place where it was typed. Asking for something that it is not
 * throws a {@link YamlException} that points there.
 */
public final class YamlNode {
  private static final int MAX_BYTES = 4 << 20;
  private static final int MAX_QUOTED_CHARS = 60;

  sealed interface Content {}

  record Word(ScalarKind kind, String text) implements Content {}

  record Items(List<YamlNode> items) implements Content {}

  record Pairs(Map<String, YamlNode> keys, Map<String, YamlNode> values) implements Content {}

  private final String sourceName;
  private final int line;
  private final int column;
  private final String errorHint;
  private final Content content;

  YamlNode(String sourceName, int line, int column, String errorHint, Content content) {
    this.errorHint = errorHint;
    this.sourceName = sourceName;
    this.line = line;
    this.column = column;
    this.content = content;
  }

  public static YamlNode read(Path file) {
    return parse(text(file), file.toString());
  }

  /** The text of a file that is to be parsed. */
  public static String text(Path file) {
    String sourceName = file.toString();
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      checkSize(bytes.length, sourceName);
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (NoSuchFileException e) {
      throw new YamlException(sourceName, "no such file");
    } catch (AccessDeniedException e) {
      throw new YamlException(sourceName, "cannot be read: permission denied");
    } catch (CharacterCodingException e) {
      throw new YamlException(sourceName, "is not UTF-8 text; save it as UTF-8");
    } catch (IOException e) {
      throw new YamlException(sourceName, "cannot be read: " + e.getMessage());
    }
  }

  /** An empty document gives a node that {@link #isNull}. */
  public static YamlNode parse(String text, String sourceName) {
    return parse(text, sourceName, YamlNode::refuse);
  }

  /**
   * @param onDuplicateKey for listing every problem at once; if it returns, the first of the keys
   *     stands
   */
  public static YamlNode parse(
      String text, String sourceName, Consumer<YamlException> onDuplicateKey) {
    checkSize(text.length(), sourceName);
    checkSize(text.getBytes(UTF_8).length, sourceName);
    return new YamlTree(text, sourceName, onDuplicateKey).build();
  }

  private static void refuse(YamlException problem) {
    throw problem;
  }

  private static void checkSize(int sizeBytes, String sourceName) {
    if (sizeBytes > MAX_BYTES) {
      throw new YamlException(sourceName, "is larger than 4 MiB, the limit for YAML");
    }
  }

  public boolean isNull() {
    return content instanceof Word word && word.kind() == ScalarKind.NULL;
  }

  public boolean isMap() {
    return content instanceof Pairs;
  }

  public boolean isList() {
    return content instanceof Items;
  }

  /** In the order typed; empty for a null node. */
  public Map<String, YamlNode> asMap() {
    return pairs().values();
  }

  /** Empty for a null node. */
  public List<YamlNode> asList() {
    if (content instanceof Items list) {
      return list.items();
    }
    if (isNull()) {
      return List.of();
    }
    throw expected("a list");
  }

  /** Any scalar but null, as it was typed: {@code 1.50} stays "1.50". */
  public String asText() {
    if (content instanceof Word word && !isNull()) {
      return word.text();
    }
    throw expected("text");
  }

  public long asLong() {
    String text = textOf(ScalarKind.INTEGER, "a whole number");
    int radix = radixOf(text);
    try {
      return Long.parseLong(radix == 10 ? text : text.substring(2), radix);
    } catch (NumberFormatException e) {
      throw error(quoted(text) + " does not fit in a signed 64-bit integer");
    }
  }

  public double asDouble() {
    String text =
        content instanceof Word word && word.kind() == ScalarKind.INTEGER
            ? word.text()
            : textOf(ScalarKind.FLOAT, "a number");
    if (radixOf(text) != 10) {
      return (double) asLong();
    }
    return switch (text.toLowerCase(Locale.ROOT)) {
      case ".inf", "+.inf" -> Double.POSITIVE_INFINITY;
      case "-.inf" -> Double.NEGATIVE_INFINITY;
      case ".nan" -> Double.NaN;
      default -> {
        double number = Double.parseDouble(text);
        if (Double.isInfinite(number)) {
          throw error(quoted(text) + " is too large for a 64-bit float; infinity is `.inf`");
        }
        yield number;
      }
    };
  }

  public boolean asBoolean() {
    return Boolean.parseBoolean(textOf(ScalarKind.BOOLEAN, "true or false"));
  }

  /** A tree of Boolean, Long, Double, String, List, LinkedHashMap and null. */
  public @Nullable Object plain() {
    return switch (content) {
      case Word word ->
          switch (word.kind()) {
            case NULL -> null;
            case BOOLEAN -> asBoolean();
            case INTEGER -> asLong();
            case FLOAT -> asDouble();
            case TEXT -> word.text();
          };
      case Items list -> {
        List<@Nullable Object> items = new ArrayList<>();
        list.items().forEach(item -> items.add(item.plain()));
        yield items;
      }
      case Pairs pairs -> {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        pairs.values().forEach((key, value) -> values.put(key, value.plain()));
        yield values;
      }
    };
  }

  /** Null if the key is absent. A key with no value gives a node that {@link #isNull}. */
  public @Nullable YamlNode get(String key) {
    return asMap().get(key);
  }

  public YamlNode require(String key) {
    return present(asMap(), key);
  }

  /** The key's own node, to point an error at it. */
  public YamlNode key(String key) {
    return present(pairs().keys(), key);
  }

  /** Refuses any other key, and returns this node. */
  public YamlNode allowOnly(String... keys) {
    List<String> known = List.of(keys);
    for (String typed : asMap().keySet()) {
      if (!known.contains(typed)) {
        String hint = Suggestions.didYouMean(typed, known);
        if (hint.isEmpty() && !known.isEmpty()) {
          hint = "; the keys here are " + String.join(", ", known);
        }
        throw key(typed).error("unknown key " + quoted(typed) + hint);
      }
    }
    return this;
  }

  /** From 1. */
  public int line() {
    return line;
  }

  /** From 1, in code points. */
  public int column() {
    return column;
  }

  /** An exception that points at this node, for the caller to throw. */
  public YamlException error(String problem) {
    return new YamlException(sourceName, line, column, problem + errorHint);
  }

  private YamlNode present(Map<String, YamlNode> nodes, String key) {
    YamlNode node = nodes.get(key);
    if (node == null) {
      throw error("missing key " + quoted(key));
    }
    return node;
  }

  private Pairs pairs() {
    if (content instanceof Pairs pairs) {
      return pairs;
    }
    if (isNull()) {
      return new Pairs(Map.of(), Map.of());
    }
    throw expected("a mapping (`key: value`)");
  }

  private String textOf(ScalarKind kind, String wanted) {
    if (content instanceof Word word && word.kind() == kind) {
      return word.text();
    }
    throw expected(wanted);
  }

  private YamlException expected(String wanted) {
    String found =
        switch (content) {
          case Items _ -> "a list";
          case Pairs _ -> "a mapping";
          case Word word ->
              switch (word.kind()) {
                case NULL -> "nothing";
                case TEXT -> "the text " + quoted(word.text());
                default -> quoted(word.text());
              };
        };
    return error("expected " + wanted + ", found " + found);
  }

  private static int radixOf(String number) {
    return number.startsWith("0x") ? 16 : number.startsWith("0o") ? 8 : 10;
  }

  private static String quoted(String text) {
    return "`"
        + (text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "…" : text)
        + "`";
  }
}
