package dev.reprise.editor.yaml;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.mcap.schema.yaml.YamlException;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Puts whole entries into a tolerance file's text, and takes them out. Each method throws a {@link
 * RepriseException} if the text is not YAML, or cannot be changed without changing something else.
 * Values are in flow style.
 */
public final class EntryWriter {
  private EntryWriter() {}

  public static SourceText put(SourceText source, List<String> path, String value) {
    return checked(
        source,
        text -> Splices.set(text, path, value),
        tree -> with(tree, path, parse(value).plain()));
  }

  /** Also removes each mapping that this leaves empty. */
  public static SourceText remove(SourceText source, List<String> path) {
    return checked(
        source,
        text -> {
          YamlNode root = parse(text);
          int length = path.size();
          while (length > 1
              && find(root, path.subList(0, length - 1)).orElseThrow().asMap().size() == 1) {
            length--;
          }
          return Splices.remove(text, path.subList(0, length));
        },
        tree -> with(tree, path, null));
  }

  /**
   * @param key a top-level key whose value is a list
   * @param index the list's size to append
   * @param value null to remove the item, and the key with the last one
   */
  public static SourceText setItem(
      SourceText source, String key, int index, @Nullable String value) {
    List<@Nullable Object> items = new ArrayList<>();
    find(read(source), List.of(key))
        .ifPresent(list -> list.asList().forEach(item -> items.add(item.plain())));
    if (index < items.size()) {
      items.remove(index);
    }
    if (value != null) {
      items.add(index, parse(value).plain());
    }
    return items.isEmpty()
        ? remove(source, List.of(key))
        : checked(
            source,
            text -> Splices.setItem(text, key, index, value),
            tree -> with(tree, List.of(key), items));
  }

  /** Whether the text is YAML, and has a value there. */
  public static boolean has(SourceText source, List<String> path) {
    try {
      return find(parse(source.shown()), path).isPresent();
    } catch (YamlException invalid) {
      return false;
    }
  }

  static YamlNode read(SourceText source) {
    try {
      return parse(source.shown());
    } catch (YamlException invalid) {
      throw correctFirst(invalid);
    }
  }

  static RepriseException correctFirst(YamlException invalid) {
    return RepriseException.refused(
        "Correct the YAML first. Line " + invalid.line() + ": " + invalid.problem());
  }

  static YamlNode parse(String text) {
    return YamlNode.parse(text, "the tolerance file");
  }

  private static Optional<YamlNode> find(YamlNode root, List<String> path) {
    Optional<YamlNode> found = Optional.of(root);
    for (String key : path) {
      found = found.filter(YamlNode::isMap).map(mapping -> mapping.get(key));
    }
    return found;
  }

  private static SourceText checked(
      SourceText source,
      UnaryOperator<String> edit,
      Function<@Nullable Object, Map<Object, Object>> expected) {
    YamlNode before = read(source);
    String why = "something else would change too";
    try {
      String edited = edit.apply(source.shown());
      if (requireNonNullElse(parse(edited).plain(), Map.of())
          .equals(expected.apply(before.plain()))) {
        return source.withShown(edited);
      }
    } catch (YamlException broken) {
      why = broken.problem();
    }
    throw RepriseException.refused(
        "Nothing was changed: as this file is laid out, " + why + ". Edit the YAML instead.");
  }

  /**
   * A copy of the tree with the value at the path, or with none and no empty mapping on the way.
   */
  static Map<Object, Object> with(
      @Nullable Object tree, List<String> path, @Nullable Object value) {
    Map<Object, Object> copy =
        tree instanceof Map<?, ?> mapping ? new HashMap<>(mapping) : new HashMap<>();
    Object inner =
        path.size() == 1
            ? value
            : with(copy.get(path.getFirst()), path.subList(1, path.size()), value);
    if (inner == null || inner.equals(Map.of())) {
      copy.remove(path.getFirst());
    } else {
      copy.put(path.getFirst(), inner);
    }
    return copy;
  }
}
