package dev.reprise.editor.yaml;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.reprise.editor.yaml.Outline.Kind;
import dev.reprise.editor.yaml.Outline.Node;
import dev.reprise.editor.yaml.Outline.Pair;
import dev.reprise.engine.base.text.YamlText;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sets and removes keys in valid YAML whose lines end in line feeds. Nodes on the way that aliases
 * share are copied first.
 */
final class Splices {
  private static final Pattern COMMENT_OR_COMMA = Pattern.compile("#.*|,");

  private final String text;
  private final @Nullable Node root;

  private Splices(String text) {
    this.text = text;
    root = Outline.of(text).orElse(null);
  }

  /** Makes any mapping on the path that is missing. The value is in flow style. */
  static String set(String text, List<String> path, String value) {
    return new Splices(unshared(text, path)).put(path, value);
  }

  /**
   * Replaces, appends or removes an item of a top-level key's list, which is made if it is missing.
   *
   * @param value null to remove the item, which must not be the only one
   */
  static String setItem(String text, String key, int index, @Nullable String value) {
    return new Splices(unshared(text, List.of(key))).putItem(key, index, value);
  }

  /** The mapping must have another key, unless it is the whole document. */
  static String remove(String text, List<String> path) {
    return new Splices(unshared(text, path)).drop(path);
  }

  private static String unshared(String text, List<String> path) {
    return new Splices(text)
        .partFirstShared(path)
        .map(parted -> unshared(parted, path))
        .orElse(text);
  }

  private Optional<String> partFirstShared(List<String> path) {
    Node node = root;
    for (int depth = 0; node != null && depth < path.size(); depth++) {
      String key = path.get(depth);
      Node value = node.own(key).map(Pair::value).orElse(null);
      if (value == null) {
        Node mapping = node;
        return node.find(key).map(merged -> append(mapping, List.of(key), merged.copy()));
      }
      if (value.kind == Kind.ALIAS) {
        return Optional.of(replace(text, value.start, value.end, value.copy()));
      }
      if (value.firstAlias != null) {
        // The first alias takes over the anchor, with the value as it is now.
        String anchor = "&" + value.anchor;
        String moved =
            replace(
                text, value.firstAlias.start, value.firstAlias.end, anchor + " " + value.copy());
        int at = text.indexOf(anchor, value.start);
        return Optional.of(replace(moved, skipSpacesBack(at), at + anchor.length(), ""));
      }
      node = value;
    }
    return Optional.empty();
  }

  private String put(List<String> path, String value) {
    if (root == null || root.kind != Kind.MAPPING) {
      String kept = root == null ? text : replace(text, root.start, root.end, "");
      return kept
          + (kept.isEmpty() || kept.endsWith("\n") ? "" : "\n")
          + block(path, value, 0)
          + "\n";
    }
    Node mapping = root;
    for (int depth = 0; ; depth++) {
      Pair pair = mapping.own(path.get(depth)).orElse(null);
      if (pair == null) {
        return append(mapping, path.subList(depth, path.size()), value);
      }
      List<String> rest = path.subList(depth + 1, path.size());
      Node old = pair.value();
      if (!rest.isEmpty() && !old.children.isEmpty()) {
        mapping = old;
      } else if (rest.isEmpty() || mapping.flow) {
        String space = old.start == old.end ? " " : "";
        return replace(
            text,
            old.start,
            old.end,
            space + (rest.isEmpty() ? value : "{" + flow(rest, value) + "}"));
      } else {
        int lineEnd = lineEnd(old.end);
        String grown =
            replace(
                text,
                lineEnd,
                lineEnd,
                "\n" + block(rest, value, column(pair.key()) + indentStep()));
        return replace(grown, skipSpacesBack(old.start), old.end, "");
      }
    }
  }

  private String append(Node mapping, List<String> path, String value) {
    if (mapping.children.isEmpty()) {
      return replace(text, mapping.end - 1, mapping.end - 1, flow(path, value));
    }
    if (mapping.flow) {
      Pair last = mapping.pairs().getLast();
      boolean onItsOwnLine =
          text.substring(lineStart(last.key().start), last.key().start).isBlank();
      String gap = onItsOwnLine ? "\n" + " ".repeat(column(last.key())) : " ";
      return replace(text, last.value().end, last.value().end, "," + gap + flow(path, value));
    }
    int lineEnd = lineEnd(mapping.end);
    return replace(
        text, lineEnd, lineEnd, "\n" + block(path, value, column(mapping.children.getFirst())));
  }

  private String drop(List<String> path) {
    Node mapping = requireNonNull(root);
    for (String key : path.subList(0, path.size() - 1)) {
      mapping = mapping.own(key).orElseThrow().value();
    }
    Pair pair = mapping.own(path.getLast()).orElseThrow();
    int start = pair.key().start;
    int end = pair.value().end;
    if (!mapping.flow) {
      return dropLines(start, end);
    }
    List<Pair> pairs = mapping.pairs();
    int index = pairs.indexOf(pair);
    return pairs.size() == 1
        ? replace(text, mapping.start, mapping.end, "{}")
        : dropInFlow(
            start,
            end,
            index == 0 ? null : pairs.get(index - 1).value(),
            index == 0 ? pairs.get(1).key() : null);
  }

  private String putItem(String key, int index, @Nullable String value) {
    Node list = root == null ? null : root.own(key).map(Pair::value).orElse(null);
    if (list == null || list.children.isEmpty()) {
      if (root != null && root.flow) {
        return put(List.of(key), "[" + value + "]");
      }
      int indent =
          (root == null || root.children.isEmpty() ? 0 : column(root.children.getFirst()))
              + indentStep();
      String item = "\n" + " ".repeat(indent) + "- " + value;
      return put(List.of(key), item).replace(": " + item, ":" + item);
    }
    List<Node> items = list.children;
    Node item = items.get(Math.min(index, items.size() - 1));
    if (value != null && index < items.size()) {
      return replace(text, item.start, item.end, value);
    }
    if (list.flow) {
      return value != null
          ? replace(text, item.end, item.end, ", " + value)
          : dropInFlow(
              item.start,
              item.end,
              index == 0 ? null : items.get(index - 1),
              index == 0 ? items.get(1) : null);
    }
    int dash = text.lastIndexOf('-', item.start - 1);
    int lineEnd = lineEnd(item.end);
    return value == null
        ? dropLines(dash, item.end)
        : replace(text, lineEnd, lineEnd, "\n" + " ".repeat(dash - lineStart(dash)) + "- " + value);
  }

  /** Drops what starts a line, up to the end of its last line, but keeps the comments. */
  private String dropLines(int start, int end) {
    int lineEnd = lineEnd(end);
    String indent = "\n" + " ".repeat(start - lineStart(start));
    String comments =
        Stream.concat(
                text.substring(start, Math.min(end, lineEnd)).lines(),
                Stream.of(text.substring(Math.min(end, lineEnd), lineEnd)))
            .map(String::strip)
            .filter(line -> line.startsWith("#"))
            .collect(joining(indent));
    if (!comments.isEmpty()) {
      return replace(text, start, lineEnd, comments);
    }
    return lineStart(start) == 0
        ? text.substring(Math.min(lineEnd + 1, text.length()))
        : replace(text, lineStart(start) - 1, lineEnd, "");
  }

  /** Drops an entry with the comma that parts it from the one before, or else from the next. */
  private String dropInFlow(int start, int end, @Nullable Node before, @Nullable Node next) {
    int from = before == null ? start : before.end;
    int to = next == null ? end : next.start;
    String gap = before == null ? text.substring(end, to) : text.substring(from, start);
    String comments =
        COMMENT_OR_COMMA.matcher(gap).replaceAll(found -> found.group().equals(",") ? "" : "$0");
    return replace(text, from, to, comments.isBlank() ? "" : comments);
  }

  private String block(List<String> path, String value, int indent) {
    String key = " ".repeat(indent) + YamlText.key(path.getFirst()) + ":";
    return path.size() == 1
        ? key + " " + value
        : key + "\n" + block(path.subList(1, path.size()), value, indent + indentStep());
  }

  private static String flow(List<String> path, String value) {
    return YamlText.key(path.getFirst())
        + ": "
        + (path.size() == 1 ? value : "{" + flow(path.subList(1, path.size()), value) + "}");
  }

  private int indentStep() {
    return Optional.ofNullable(root).stream()
        .flatMap(top -> top.pairs().stream())
        .filter(pair -> pair.value().kind == Kind.MAPPING && !pair.value().flow)
        .map(pair -> column(pair.value().children.getFirst()) - column(pair.key()))
        .findFirst()
        .orElse(2);
  }

  private int column(Node node) {
    return node.start - lineStart(node.start);
  }

  private int lineStart(int offset) {
    return text.lastIndexOf('\n', offset - 1) + 1;
  }

  /** Of the line that holds the char before the offset. */
  private int lineEnd(int offset) {
    int end = text.indexOf('\n', offset - 1);
    return end < 0 ? text.length() : end;
  }

  private int skipSpacesBack(int offset) {
    int start = offset;
    while (start > 0 && text.charAt(start - 1) == ' ') {
      start--;
    }
    return start;
  }

  private static String replace(String text, int start, int end, String with) {
    return new Replacement(start, end, with).applyTo(text);
  }
}
