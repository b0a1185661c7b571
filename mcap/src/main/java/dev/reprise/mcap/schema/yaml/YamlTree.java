package dev.reprise.mcap.schema.yaml;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Turns SnakeYAML's events into {@link YamlNode}s, refusing what it lets through. Its own tree
 * would take several times the memory.
 */
final class YamlTree {
  private static final int MAX_DEPTH = 64;

  /** In nodes plus characters: more than any file within the size limit has without aliases. */
  private static final long MAX_EXPANDED_SIZE = 8 << 20;

  /** So many fit in a small heap, whatever their kind. */
  private static final int MAX_VALUES = 1_000_000;

  private static final int FEW_KEYS = 16;

  /**
   * A node, and what it amounts to once its aliases are expanded.
   *
   * @param scalar its text, if it is one
   */
  private record Built(
      YamlNode node, long size, int depth, @Nullable String scalar, boolean unquoted) {}

  private final String text;
  private final NoBreakSpaces noBreakSpaces;
  private final String sourceName;
  private final Consumer<YamlException> onDuplicateKey;
  private final StreamReader reader;
  private final Parser events;

  /** Empty while the anchor's own node is being read. */
  private final Map<String, Optional<Built>> anchored = new HashMap<>();

  private int valueCount;

  YamlTree(String text, String sourceName, Consumer<YamlException> onDuplicateKey) {
    this.text = text;
    this.noBreakSpaces = new NoBreakSpaces(text);
    this.onDuplicateKey = onDuplicateKey;
    this.sourceName = sourceName;
    var options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    reader = new StreamReader(text);
    events = new ParserImpl(reader, options);
  }

  YamlNode build() {
    try {
      events.getEvent();
      if (events.getEvent().is(Event.ID.StreamEnd)) {
        return new YamlNode(sourceName, 1, 1, "", new YamlNode.Word(ScalarKind.NULL, ""));
      }
      YamlNode root = next(1).node();
      events.getEvent();
      if (!events.checkEvent(Event.ID.StreamEnd)) {
        throw error(
            events.getEvent().getStartMark(),
            "a second document starts here; a file holds only one");
      }
      return root;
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

  private Built next(int level) {
    var event = (NodeEvent) events.getEvent();
    Mark mark = event.getStartMark();
    String anchor = event.getAnchor();
    count(1, mark);
    if (event instanceof AliasEvent) {
      Optional<Built> known = anchored.get(anchor);
      if (known == null) {
        throw error(
            mark,
            "this * starts an alias, and no anchor has its name; quote it if it is text"
                + noBreakSpaces.hintUpTo(mark.getLine() + 1));
      }
      return known.orElseThrow(
          () -> error(mark, "the anchor `" + anchor + "` is used inside itself"));
    }
    if (anchor != null) {
      anchored.put(anchor, Optional.empty());
    }
    Built built =
        event instanceof ScalarEvent scalar
            ? scalar(scalar)
            : collection((CollectionStartEvent) event, level);
    if (anchor != null) {
      anchored.computeIfPresent(anchor, (_, inner) -> inner.or(() -> Optional.of(built)));
    }
    return built;
  }

  private Built scalar(ScalarEvent scalar) {
    String value = scalar.getValue();
    boolean unquoted =
        isUntagged(scalar.getTag()) && scalar.getImplicit().canOmitTagInPlainScalar();
    var word = new YamlNode.Word(unquoted ? unquotedKind(scalar) : taggedKind(scalar), value);
    return new Built(node(scalar.getStartMark(), word), 1L + value.length(), 0, value, unquoted);
  }

  private Built collection(CollectionStartEvent start, int level) {
    Mark mark = start.getStartMark();
    boolean isList = start.is(Event.ID.SequenceStart);
    if (!isUntagged(start.getTag())
        && !start.getTag().equals((isList ? Tag.SEQ : Tag.MAP).getValue())) {
      throw unknownTag(mark);
    }
    List<YamlNode> items = new ArrayList<>();
    var pairs = new PairsDraft();
    long size = 1;
    int depth = 1;
    while (level <= MAX_DEPTH
        && !events.checkEvent(isList ? Event.ID.SequenceEnd : Event.ID.MappingEnd)) {
      Built first = next(level + 1);
      size += first.size();
      depth = Math.max(depth, first.depth() + 1);
      if (isList) {
        items.add(first.node());
      } else {
        Built value = next(level + 1);
        size += value.size();
        depth = Math.max(depth, value.depth() + 1);
        pairs.add(first, value.node(), mark);
      }
      if (size > MAX_EXPANDED_SIZE) {
        throw error(mark, "aliases expand this to more than 8 MiB");
      }
    }
    if (level > MAX_DEPTH || depth > MAX_DEPTH) {
      throw error(mark, "nested more than " + MAX_DEPTH + " levels deep");
    }
    events.getEvent();
    return new Built(
        node(mark, isList ? new YamlNode.Items(List.copyOf(items)) : pairs.finish()),
        size,
        depth,
        null,
        false);
  }

  /** A mapping's own keys win over merged ones, and an earlier merged mapping over a later one. */
  private final class PairsDraft {
    private final Map<String, YamlNode> typed = new HashMap<>();
    private final Map<String, YamlNode> mergedKeys = new HashMap<>();
    private final Map<String, YamlNode> values = new LinkedHashMap<>();
    private boolean merges;

    void add(Built builtKey, YamlNode value, Mark mapping) {
      String name = builtKey.scalar();
      YamlNode key = builtKey.node();
      if (name == null) {
        throw key.error("a key must be text, not a list or mapping");
      }
      if (builtKey.unquoted() && NoBreakSpaces.asSeen(name).startsWith(" ")) {
        throw key.error("this key is not indented as it looks");
      }
      YamlNode earlier = typed.putIfAbsent(name, key);
      if (earlier != null) {
        onDuplicateKey.accept(
            key.error("duplicate key `" + name + "`, first used on line " + earlier.line()));
      } else if (name.equals("<<") && builtKey.unquoted()) {
        merges = true;
        for (YamlNode merged : value.isList() ? value.asList() : List.of(value)) {
          count(merged.asMap().size(), mapping);
          merged
              .asMap()
              .forEach(
                  (mergedName, mergedValue) -> {
                    mergedKeys.putIfAbsent(mergedName, merged.key(mergedName));
                    values.putIfAbsent(mergedName, mergedValue);
                  });
        }
      } else {
        values.put(name, value);
      }
    }

    YamlNode.Pairs finish() {
      if (merges) {
        typed.remove("<<");
        mergedKeys.forEach(typed::putIfAbsent);
      }
      // The copies take a fraction of the memory, but keep no order.
      return values.size() <= 1
          ? new YamlNode.Pairs(Map.copyOf(typed), Map.copyOf(values))
          : new YamlNode.Pairs(
              typed.size() <= FEW_KEYS ? Map.copyOf(typed) : typed,
              Collections.unmodifiableMap(values));
    }
  }

  private void count(int values, Mark mark) {
    valueCount += values;
    if (valueCount > MAX_VALUES) {
      throw error(mark, "the file has more than a million keys and values, the limit for YAML");
    }
  }

  private YamlNode node(Mark mark, YamlNode.Content content) {
    int line = mark.getLine() + 1;
    return new YamlNode(
        sourceName, line, mark.getColumn() + 1, noBreakSpaces.hintOn(line), content);
  }

  private ScalarKind unquotedKind(ScalarEvent scalar) {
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

  private ScalarKind taggedKind(ScalarEvent scalar) {
    ScalarKind kind =
        switch (isUntagged(scalar.getTag()) ? Tag.PREFIX + "str" : scalar.getTag()) {
          case Tag.PREFIX + "str" -> ScalarKind.TEXT;
          case Tag.PREFIX + "int" -> ScalarKind.INTEGER;
          case Tag.PREFIX + "float" -> ScalarKind.FLOAT;
          case Tag.PREFIX + "bool" -> ScalarKind.BOOLEAN;
          case Tag.PREFIX + "null" -> ScalarKind.NULL;
          default -> throw unknownTag(scalar.getStartMark());
        };
    if (!kind.accepts(scalar.getValue())) {
      throw error(scalar.getStartMark(), "the value does not fit its tag");
    }
    return kind;
  }

  private static boolean isUntagged(@Nullable String tag) {
    return tag == null || tag.equals("!");
  }

  /** The tag is not shown, since it may be a password that lacks its quotes. */
  private YamlException unknownTag(Mark mark) {
    return error(mark, "this ! starts a tag that is not supported; quote it if it is text");
  }

  private YamlException error(Mark mark, String problem) {
    return new YamlException(sourceName, mark.getLine() + 1, mark.getColumn() + 1, problem);
  }
}
