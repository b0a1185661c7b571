package dev.reprise.editor.yaml;

import static java.util.Objects.requireNonNull;

import dev.reprise.editor.yaml.Outline.Kind;
import dev.reprise.editor.yaml.Outline.Node;
import dev.reprise.editor.yaml.Outline.Pair;
import dev.reprise.engine.base.text.YamlText;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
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

  /** The mapping must have another key. */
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
      int lineEnd = lineEnd(end);
      String comment = text.substring(Math.min(end, lineEnd), lineEnd).strip();
      return comment.isEmpty()
          ? replace(text, lineStart(start) - 1, lineEnd, "")
          : replace(text, start, lineEnd, comment);
    }
    List<Pair> pairs = mapping.pairs();
    int index = pairs.indexOf(pair);
    int from = index == 0 ? start : pairs.get(index - 1).value().end;
    int to = index == 0 ? pairs.get(1).key().start : end;
    String gap = index == 0 ? text.substring(end, to) : text.substring(from, start);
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
