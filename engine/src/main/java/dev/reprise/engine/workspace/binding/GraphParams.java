package dev.reprise.engine.workspace.binding;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.schema.yaml.Suggestions;
import dev.reprise.node.Params;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A node's parameters, remembering which it asked for so that a misspelt one cannot go unnoticed.
 */
public final class GraphParams implements Params {
  private final Graph.Node node;
  private final Runnable requireConstructing;
  private final Set<String> asked;

  /** Of a group: its name and a dot. */
  private final String prefix;

  public GraphParams(Graph.Node node, Runnable requireConstructing) {
    this(node, requireConstructing, new LinkedHashSet<>(), "");
  }

  private GraphParams(
      Graph.Node node, Runnable requireConstructing, Set<String> asked, String prefix) {
    this.asked = asked;
    this.prefix = prefix;
    this.node = node;
    this.requireConstructing = requireConstructing;
  }

  @Override
  public boolean has(String name) {
    requireConstructing.run();
    asked.add(prefix + name);
    return node.params().containsKey(prefix + name) || !group(name).names().isEmpty();
  }

  @Override
  public Params group(String name) {
    return new GraphParams(node, requireConstructing, asked, prefix + name + ".");
  }

  @Override
  public List<Params> groups(String name) {
    Params list = group(name);
    int count = list.names().size();
    List<String> positions = IntStream.range(0, count).mapToObj(String::valueOf).toList();
    if (count == 0 ? !value(name).equals(List.of()) : !list.names().containsAll(positions)) {
      throw wrongKind(name, "a list of mappings");
    }
    return positions.stream().map(list::group).toList();
  }

  @Override
  public List<String> names() {
    requireConstructing.run();
    return node.params().keySet().stream()
        .filter(name -> name.startsWith(prefix))
        .map(name -> name.substring(prefix.length()).split("\\.", 2)[0])
        .distinct()
        .toList();
  }

  @Override
  public double number(String name) {
    return as(name, value(name), Number.class, "a number").doubleValue();
  }

  @Override
  public double number(String name, double defaultValue) {
    return has(name) ? number(name) : defaultValue;
  }

  @Override
  public int integer(String name) {
    double number = as(name, value(name), Number.class, "a whole number").doubleValue();
    if (number != (int) number) {
      throw wrongKind(name, "a whole number that fits 32 bits");
    }
    return (int) number;
  }

  @Override
  public int integer(String name, int defaultValue) {
    return has(name) ? integer(name) : defaultValue;
  }

  @Override
  public boolean flag(String name) {
    return as(name, value(name), Boolean.class, "true or false");
  }

  @Override
  public boolean flag(String name, boolean defaultValue) {
    return has(name) ? flag(name) : defaultValue;
  }

  @Override
  public String text(String name) {
    return as(name, value(name), String.class, "text, in quotes");
  }

  @Override
  public String text(String name, String defaultValue) {
    return has(name) ? text(name) : defaultValue;
  }

  @Override
  public double[] numbers(String name) {
    return list(name, Number.class, "a list of numbers").stream()
        .mapToDouble(Number::doubleValue)
        .toArray();
  }

  @Override
  public List<String> texts(String name) {
    return list(name, String.class, "a list of texts");
  }

  public void requireAllAsked() {
    for (String name : node.params().keySet()) {
      if (!asked.contains(name)) {
        throw refused(
            "has no parameter `"
                + name
                + "`"
                + Suggestions.didYouMean(name, asked)
                + (asked.isEmpty()
                    ? ". It reads none"
                    : ". It reads: " + String.join(", ", asked)));
      }
    }
  }

  private Object value(String name) {
    if (!has(name)) {
      Set<String> unasked = new TreeSet<>(node.params().keySet());
      throw refused(
          "needs the parameter `"
              + prefix
              + name
              + "`. Add it under that node's params in the graph"
              + (unasked.isEmpty() ? "" : ", which has: " + String.join(", ", unasked)));
    }
    return node.params().getOrDefault(prefix + name, Map.of());
  }

  private <T> List<T> list(String name, Class<T> kind, String wanted) {
    List<?> elements = as(name, value(name), List.class, wanted);
    return elements.stream().map(element -> as(name, element, kind, wanted)).toList();
  }

  private <T> T as(String name, @Nullable Object value, Class<T> kind, String wanted) {
    if (value == null || !kind.isInstance(value)) {
      throw wrongKind(name, wanted);
    }
    return kind.cast(value);
  }

  private RepriseException wrongKind(String name, String wanted) {
    Object given = node.params().get(prefix + name);
    return refused(
        "needs `"
            + prefix
            + name
            + "` to be "
            + wanted
            + ", but is given "
            + (given == null
                ? "nested parameters"
                : (given instanceof String ? "the text `" : "`") + given + "`"));
  }

  private RepriseException refused(String problem) {
    return RepriseException.refused("node '" + node.id() + "' " + problem);
  }
}
