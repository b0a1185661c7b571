package dev.reprise.editor.yaml;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.text.YamlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Where each node of a valid YAML text lies. Built from events, since composing loses the places of
 * aliases.
 */
final class Outline {
  enum Kind {
    SCALAR,
    ALIAS,
    MAPPING,
    SEQUENCE
  }

  record Pair(Node key, Node value) {}

  /** Offsets count chars. A node starts at its anchor, and a block ends with its last value. */
  static final class Node {
    final Kind kind;
    final int start;
    int end;
    boolean flow;
    boolean plain;
    String text = "";
    @Nullable String anchor;
    @Nullable Node firstAlias;

    /** For an alias, the node that it stands for. */
    Node resolved = this;

    final List<Node> children = new ArrayList<>();

    Node(Kind kind, int start) {
      this.kind = kind;
      this.start = start;
    }

    List<Pair> pairs() {
      return IntStream.range(0, children.size() / 2)
          .mapToObj(i -> new Pair(children.get(2 * i), children.get(2 * i + 1)))
          .toList();
    }

    Optional<Pair> own(String key) {
      return pairs().stream().filter(pair -> pair.key().resolved.text.equals(key)).findFirst();
    }

    /** The key's value, be it the mapping's own or merged into it. */
    Optional<Node> find(String key) {
      if (resolved.kind == Kind.SEQUENCE) {
        return resolved.children.stream().flatMap(merged -> merged.find(key).stream()).findFirst();
      }
      return resolved
          .own(key)
          .map(Pair::value)
          .or(() -> resolved.own("<<").flatMap(merge -> merge.value().find(key)));
    }

    /** On one line, with aliases written out. */
    String copy() {
      return switch (kind) {
        case ALIAS -> resolved.copy();
        case SEQUENCE -> children.stream().map(Node::copy).collect(joining(", ", "[", "]"));
        case MAPPING ->
            pairs().stream()
                .map(pair -> pair.key().copy() + ": " + pair.value().copy())
                .collect(joining(", ", "{", "}"));
        case SCALAR -> {
          if (plain && text.isEmpty()) {
            yield "null";
          }
          yield plain && text.matches("[\\w.+~<-]+") ? text : YamlText.key(text);
        }
      };
    }
  }

  /** The char offset of each code point, which is what SnakeYAML's marks count. */
  private final int[] offsets;

  private final Parser parser;
  private final Map<String, Node> anchors = new HashMap<>();

  private Outline(String text) {
    offsets =
        IntStream.rangeClosed(0, text.length())
            .filter(at -> at == text.length() || !Character.isLowSurrogate(text.charAt(at)))
            .toArray();
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    parser = new ParserImpl(new StreamReader(text), options);
  }

  /** Empty for a text that holds only comments. */
  static Optional<Node> of(String text) {
    Outline outline = new Outline(text);
    while (!outline.parser.checkEvent(Event.ID.StreamEnd)) {
      if (outline.parser.getEvent() instanceof NodeEvent first) {
        return Optional.of(outline.node(first));
      }
    }
    return Optional.empty();
  }

  private Node node(NodeEvent event) {
    Kind kind =
        switch (event) {
          case AliasEvent _ -> Kind.ALIAS;
          case ScalarEvent _ -> Kind.SCALAR;
          case MappingStartEvent _ -> Kind.MAPPING;
          default -> Kind.SEQUENCE;
        };
    Node node = new Node(kind, offsets[event.getStartMark().getIndex()]);
    node.end = offsets[event.getEndMark().getIndex()];
    if (kind == Kind.ALIAS) {
      node.resolved = requireNonNull(anchors.get(event.getAnchor()));
      if (node.resolved.firstAlias == null) {
        node.resolved.firstAlias = node;
      }
    } else if (event.getAnchor() != null) {
      node.anchor = event.getAnchor();
      anchors.put(event.getAnchor(), node);
    }
    if (event instanceof ScalarEvent scalar) {
      node.text = scalar.getValue();
      node.plain = scalar.isPlain();
    } else if (event instanceof CollectionStartEvent collection) {
      node.flow = collection.isFlow();
      while (!(parser.peekEvent() instanceof CollectionEndEvent)) {
        node.children.add(node((NodeEvent) parser.getEvent()));
      }
      int closed = offsets[parser.getEvent().getEndMark().getIndex()];
      node.end = node.flow ? closed : node.children.getLast().end;
    }
    return node;
  }
}
