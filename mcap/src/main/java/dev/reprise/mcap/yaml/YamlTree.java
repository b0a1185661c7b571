package dev.reprise.mcap.yaml;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Turns SnakeYAML's composed nodes into {@link YamlNode}s, refusing what it lets through. */
final class YamlTree {
  private static final int MAX_DEPTH = 64;

  /** In nodes plus characters: more than any file within the size limit has without aliases. */
  private static final long MAX_EXPANDED_SIZE = 8 << 20;

  private static final Tag UNQUOTED = new Tag("unquoted scalar");

  /** What a node amounts to once its aliases are expanded. */
  private record Extent(long size, int depth) {}

  /** Leaves scalars untyped, since SnakeYAML would type them by YAML 1.1. */
  private static final class NoTyping extends Resolver {
    @Override
    protected void addImplicitResolvers() {}

    @Override
    public Tag resolve(NodeId kind, String value, boolean implicit) {
      return kind == NodeId.scalar && implicit ? UNQUOTED : super.resolve(kind, value, implicit);
    }
  }

  private final String text;
  private final NoBreakSpaces noBreakSpaces;
  private final String sourceName;
  private final Consumer<YamlException> onDuplicateKey;
  private final IdentityHashMap<Node, Extent> extents = new IdentityHashMap<>();
  private final Set<Node> entered = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<Node, YamlNode> anchored = new IdentityHashMap<>();

  YamlTree(String text, String sourceName, Consumer<YamlException> onDuplicateKey) {
    this.text = text;
    this.noBreakSpaces = new NoBreakSpaces(text);
    this.onDuplicateKey = onDuplicateKey;
    this.sourceName = sourceName;
  }

  YamlNode build() {
    Node root = compose();
    if (root == null) {
      return new YamlNode(sourceName, 1, 1, "", new YamlNode.Word(ScalarKind.NULL, ""));
    }
    measure(root);
    return convert(root);
  }

  private @Nullable Node compose() {
    var options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    options.setNestingDepthLimit(MAX_DEPTH);
    var reader = new StreamReader(text);
    try {
      return new Composer(new ParserImpl(reader, options), new NoTyping(), options).getSingleNode();
    } catch (MarkedYAMLException e) {
      Mark mark = e.getProblemMark() == null ? reader.getMark() : e.getProblemMark();
      throw error(mark, explain(e) + noBreakSpaces.hintUpTo(mark.getLine() + 1));
    } catch (ReaderException e) {
      String before = text.substring(0, Math.max(0, text.indexOf(e.getCodePoint())));
      int line = 1 + (int) before.chars().filter(character -> character == '\n').count();
      int column = 1 + before.codePointCount(before.lastIndexOf('\n') + 1, before.length());
      throw new YamlException(
          sourceName,
          line,
          column,
          "the character U+%04X is not allowed in YAML".formatted(e.getCodePoint()));
    } catch (YAMLException | NumberFormatException e) {
      throw error(reader.getMark(), String.valueOf(e.getMessage()));
    }
  }

  private static String explain(MarkedYAMLException e) {
    String problem = String.valueOf(e.getProblem());
    if (problem.contains("another document")) {
      return "a second document starts here; a file holds only one";
    }
    if (problem.startsWith("found character '`'")) {
      return "YAML does not allow a backtick here; remove a Markdown fence, or quote the text";
    }
    if (problem.contains("(TAB)")) {
      return "YAML does not allow a tab here; use spaces";
    }
    if (e.getContext() == null || e.getContextMark() == null) {
      return problem;
    }
    return problem
        + " ("
        + e.getContext()
        + " from line "
        + (e.getContextMark().getLine() + 1)
        + ")";
  }

  private Extent measure(Node node) {
    if (node instanceof ScalarNode scalar) {
      return new Extent(1L + scalar.getValue().length(), 0);
    }
    Extent known = extents.get(node);
    if (known != null) {
      return known;
    }
    if (!entered.add(node)) {
      throw error(
          node.getStartMark(), "the anchor `" + node.getAnchor() + "` is used inside itself");
    }
    long size = 1;
    int depth = 1;
    for (Node child : childrenOf(node)) {
      Extent extent = measure(child);
      size += extent.size();
      depth = Math.max(depth, extent.depth() + 1);
    }
    if (size > MAX_EXPANDED_SIZE) {
      throw error(node.getStartMark(), "aliases expand this to more than 8 MiB");
    }
    if (depth > MAX_DEPTH) {
      throw error(node.getStartMark(), "nested more than " + MAX_DEPTH + " levels deep");
    }
    var extent = new Extent(size, depth);
    extents.put(node, extent);
    return extent;
  }

  private static List<Node> childrenOf(Node collection) {
    if (collection instanceof SequenceNode sequence) {
      return sequence.getValue();
    }
    List<Node> children = new ArrayList<>();
    for (NodeTuple pair : ((MappingNode) collection).getValue()) {
      children.add(pair.getKeyNode());
      children.add(pair.getValueNode());
    }
    return children;
  }

  private YamlNode convert(Node node) {
    YamlNode known = anchored.get(node);
    if (known != null) {
      return known;
    }
    YamlNode.Content content =
        switch (node) {
          case ScalarNode scalar -> new YamlNode.Word(kindOf(scalar), scalar.getValue());
          case SequenceNode list when Tag.SEQ.equals(list.getTag()) ->
              new YamlNode.Items(list.getValue().stream().map(this::convert).toList());
          case MappingNode map when Tag.MAP.equals(map.getTag()) -> pairsOf(map);
          default -> throw unknownTag(node);
        };
    Mark mark = node.getStartMark();
    int line = mark.getLine() + 1;
    var converted =
        new YamlNode(sourceName, line, mark.getColumn() + 1, noBreakSpaces.hintOn(line), content);
    if (node.getAnchor() != null) {
      anchored.put(node, converted);
    }
    return converted;
  }

  private ScalarKind kindOf(ScalarNode scalar) {
    if (UNQUOTED.equals(scalar.getTag())) {
      ScalarKind kind = ScalarKind.ofUnquoted(scalar.getValue());
      String seen = NoBreakSpaces.asSeen(scalar.getValue());
      if (!seen.equals(scalar.getValue()) && ScalarKind.ofUnquoted(seen.strip()) != kind) {
        throw error(
            scalar.getStartMark(),
            "this value would be read as text"
                + noBreakSpaces.hintUpTo(scalar.getEndMark().getLine() + 1));
      }
      return kind;
    }
    ScalarKind kind =
        switch (scalar.getTag().getValue()) {
          case Tag.PREFIX + "str" -> ScalarKind.TEXT;
          case Tag.PREFIX + "int" -> ScalarKind.INTEGER;
          case Tag.PREFIX + "float" -> ScalarKind.FLOAT;
          case Tag.PREFIX + "bool" -> ScalarKind.BOOLEAN;
          case Tag.PREFIX + "null" -> ScalarKind.NULL;
          default -> throw unknownTag(scalar);
        };
    if (!kind.accepts(scalar.getValue())) {
      throw error(scalar.getStartMark(), "the value does not fit its tag");
    }
    return kind;
  }

  /** A mapping's own keys win over merged ones, and an earlier merged mapping over a later one. */
  private YamlNode.Pairs pairsOf(MappingNode map) {
    Map<String, YamlNode> typed = new HashMap<>();
    Map<String, YamlNode> keys = new HashMap<>();
    Map<String, YamlNode> values = new LinkedHashMap<>();
    for (NodeTuple pair : map.getValue()) {
      if (!(pair.getKeyNode() instanceof ScalarNode scalar)) {
        throw error(pair.getKeyNode().getStartMark(), "a key must be text, not a list or mapping");
      }
      String name = scalar.getValue();
      YamlNode key = convert(scalar);
      if (UNQUOTED.equals(scalar.getTag()) && NoBreakSpaces.asSeen(name).startsWith(" ")) {
        throw key.error("this key is not indented as it looks");
      }
      YamlNode earlier = typed.put(name, key);
      if (earlier != null) {
        onDuplicateKey.accept(
            key.error("duplicate key `" + name + "`, first used on line " + earlier.line()));
        continue;
      }
      YamlNode value = convert(pair.getValueNode());
      if (name.equals("<<") && UNQUOTED.equals(scalar.getTag())) {
        for (YamlNode merged : value.isList() ? value.asList() : List.of(value)) {
          merged
              .asMap()
              .forEach(
                  (mergedName, mergedValue) -> {
                    keys.putIfAbsent(mergedName, merged.key(mergedName));
                    values.putIfAbsent(mergedName, mergedValue);
                  });
        }
      } else {
        keys.put(name, key);
        values.put(name, value);
      }
    }
    return new YamlNode.Pairs(keys, Collections.unmodifiableMap(values));
  }

  private YamlException unknownTag(Node node) {
    String tag = node.getTag().getValue().replace(Tag.PREFIX, "!!");
    return error(
        node.getStartMark(), "the tag `" + tag + "` is not supported; quote it if it is text");
  }

  private YamlException error(Mark mark, String problem) {
    return new YamlException(sourceName, mark.getLine() + 1, mark.getColumn() + 1, problem);
  }
}
