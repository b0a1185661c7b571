package dev.reprise.views.graph;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.workspace.graph.Graph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/**
 * A graph in columns: a card for each node with its topics under it, and edges to their readers.
 */
record Diagram(List<Card> cards, List<Edge> edges) {
  static final Diagram EMPTY = new Diagram(List.of(), List.of());
  static final int CARD_PIXELS = 140;
  static final int GAP_PIXELS = 26;
  static final int HEAD_PIXELS = 36;
  static final int ROW_PIXELS = 22;
  static final int MARGIN_PIXELS = 10;
  private static final int SPACING_PIXELS = 10;

  /**
   * @param node null for an outside input, whose card is its one topic
   */
  record Card(@Nullable String node, List<String> topics, double x, double y) {
    double topicY(int row) {
      return y + (node == null ? 0 : HEAD_PIXELS) + (double) row * ROW_PIXELS;
    }
  }

  /**
   * @param backwards whether it runs against the columns, as feedback does
   */
  record Edge(String topic, String reader, List<Point2D> points, boolean backwards) {}

  /** A topic on its way from one card to the columns further right. */
  private record Wire(String topic, int column, int lastColumn, List<Point2D> points) {
    double y() {
      return points.getLast().getY();
    }
  }

  /** Something that takes room in a column: a card, or a wire that passes through. */
  private record Slot(double wantedY, double heightPixels, DoubleConsumer placeAt) {}

  /** Columns follow the levels, but a node stands right of those on its own level that it reads. */
  static Diagram of(Graph graph, Map<String, Integer> levels) {
    return new Builder(graph, levels).build();
  }

  private static final class Builder {
    private final Graph graph;
    private final Map<String, Integer> levels;
    private final Map<String, List<String>> producers;
    private final Map<String, Graph.Node> nodes = new HashMap<>();
    private final Map<String, Integer> columns = new HashMap<>();
    private final Map<String, Integer> lastReaderColumns = new HashMap<>();
    private final Map<String, List<Wire>> wires = new LinkedHashMap<>();
    private final Map<String, Point2D> entrances = new HashMap<>();
    private final List<Card> cards = new ArrayList<>();
    private final List<Edge> edges = new ArrayList<>();
    private double bottom;

    Builder(Graph graph, Map<String, Integer> levels) {
      this.graph = graph;
      this.levels = levels;
      producers = graph.producers();
      graph.nodes().forEach(node -> nodes.put(node.id(), node));
    }

    Diagram build() {
      SortedMap<Integer, List<Graph.Node>> byColumn = new TreeMap<>();
      for (Graph.Node node : graph.nodes()) {
        int column = column(node.id(), new HashSet<>());
        byColumn.computeIfAbsent(column, _ -> new ArrayList<>()).add(node);
        reads(node).forEach(topic -> lastReaderColumns.merge(topic, column, Math::max));
      }
      double x = MARGIN_PIXELS;
      List<String> outside = graph.outsideTopics();
      if (!outside.isEmpty()) {
        stack(outside.stream().map(this::outsideSlot).toList());
        x += CARD_PIXELS + GAP_PIXELS;
      }
      for (Map.Entry<Integer, List<Graph.Node>> column : byColumn.entrySet()) {
        fill(column.getKey(), column.getValue(), x);
        x += CARD_PIXELS + GAP_PIXELS;
      }
      graph.nodes().forEach(this::connectBackwards);
      return new Diagram(List.copyOf(cards), List.copyOf(edges));
    }

    private Slot outsideSlot(String topic) {
      double inset = (HEAD_PIXELS - ROW_PIXELS) / 2.0;
      return new Slot(
          0,
          HEAD_PIXELS + ROW_PIXELS,
          y -> add(new Card(null, List.of(topic), MARGIN_PIXELS, y + inset), Integer.MIN_VALUE));
    }

    private int column(String id, Set<String> entered) {
      Integer known = columns.get(id);
      if (known != null) {
        return known;
      }
      entered.add(id);
      int level = levels.getOrDefault(id, 0);
      int column = level;
      for (String topic : reads(requireNonNull(nodes.get(id)))) {
        for (String producer : producers.getOrDefault(topic, List.of())) {
          if (!entered.contains(producer) && levels.getOrDefault(producer, 0) <= level) {
            column = Math.max(column, column(producer, entered) + 1);
          }
        }
      }
      entered.remove(id);
      columns.put(id, column);
      return column;
    }

    private void fill(int column, List<Graph.Node> members, double x) {
      List<Slot> slots = new ArrayList<>();
      List<Wire> passing =
          wires.values().stream()
              .flatMap(List::stream)
              .filter(wire -> wire.lastColumn() > column)
              .toList();
      for (Graph.Node node : members) {
        // Copied now, before a wire that passes this column grows beyond it.
        List<Edge> arriving =
            wiresTo(node)
                .map(
                    wire ->
                        new Edge(wire.topic(), node.id(), new ArrayList<>(wire.points()), false))
                .toList();
        List<String> topics = node.outputs().stream().map(Graph.Output::topic).toList();
        double wantedY =
            arriving.stream()
                .mapToDouble(edge -> edge.points().getLast().getY() - HEAD_PIXELS / 2.0)
                .min()
                .orElse(0);
        slots.add(
            new Slot(
                wantedY,
                HEAD_PIXELS + (double) topics.size() * ROW_PIXELS,
                y -> {
                  Point2D entrance = new Point2D(x, y + HEAD_PIXELS / 2.0);
                  entrances.put(node.id(), entrance);
                  arriving.forEach(edge -> edge.points().add(entrance));
                  edges.addAll(arriving);
                  add(new Card(node.id(), topics, x, y), column);
                }));
      }
      for (Wire wire : passing) {
        DoubleConsumer passAt =
            y -> wire.points().addAll(List.of(new Point2D(x, y), new Point2D(x + CARD_PIXELS, y)));
        slots.add(new Slot(wire.y(), 0, passAt));
      }
      stack(slots);
    }

    private void stack(List<Slot> slots) {
      double free = MARGIN_PIXELS;
      for (Slot slot : slots.stream().sorted(Comparator.comparingDouble(Slot::wantedY)).toList()) {
        double y = Math.max(free, slot.wantedY());
        slot.placeAt().accept(y);
        free = y + slot.heightPixels() + SPACING_PIXELS;
      }
      bottom = Math.max(bottom, free);
    }

    private void add(Card card, int column) {
      cards.add(card);
      for (int row = 0; row < card.topics().size(); row++) {
        String topic = card.topics().get(row);
        Point2D exit = new Point2D(card.x() + CARD_PIXELS, card.topicY(row) + ROW_PIXELS / 2.0);
        wires
            .computeIfAbsent(topic, _ -> new ArrayList<>())
            .add(
                new Wire(
                    topic,
                    column,
                    lastReaderColumns.getOrDefault(topic, column),
                    new ArrayList<>(List.of(exit))));
      }
    }

    /** Each goes round beneath all the cards. */
    private void connectBackwards(Graph.Node node) {
      Point2D end = requireNonNull(entrances.get(node.id()));
      for (Wire wire :
          wiresTo(node)
              .filter(wire -> wire.column() >= columns.getOrDefault(node.id(), 0))
              .toList()) {
        Point2D start = wire.points().getFirst();
        Point2D out = start.add(MARGIN_PIXELS - 2, 0);
        Point2D in = end.subtract(MARGIN_PIXELS - 2, 0);
        edges.add(
            new Edge(
                wire.topic(),
                node.id(),
                List.of(
                    start,
                    out,
                    new Point2D(out.getX(), bottom),
                    new Point2D(in.getX(), bottom),
                    in,
                    end),
                true));
        bottom += SPACING_PIXELS / 2.0;
      }
    }

    private Stream<Wire> wiresTo(Graph.Node node) {
      return reads(node).stream().flatMap(topic -> wires.getOrDefault(topic, List.of()).stream());
    }

    private static List<String> reads(Graph.Node node) {
      return node.inputs().stream().map(Graph.Input::topic).distinct().toList();
    }
  }
}
