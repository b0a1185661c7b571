package dev.reprise.views.tree;

import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.FieldSummary;
import dev.reprise.engine.compare.verdict.SchemaChange;
import dev.reprise.engine.compare.verdict.TopicFields;
import dev.reprise.engine.recording.trace.Vocabulary;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.TopicLane;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that the tree can show. It refers to no index, so any thread may search it. */
final class Outline {
  static final int MAX_MATCHES = 200;

  private record Match(Entry lane, @Nullable FieldTree field, long cost, int length) {}

  private final List<Entry> topics = new ArrayList<>();
  private final List<Entry> nodes = new ArrayList<>();
  private final Map<String, Set<String>> changedFields = new HashMap<>();
  private final Map<String, TopicShape> shapes;

  private final String nodesTitle;

  Outline(List<Lane> lanes, Map<String, TopicShape> shapes) {
    nodesTitle =
        lanes.stream()
            .flatMap(
                lane -> lane instanceof NodeLane node ? Stream.of(node.words()) : Stream.empty())
            .findFirst()
            .orElse(Vocabulary.GRAPH)
            .nodes;
    this.shapes = shapes;
    for (Lane lane : lanes) {
      if (lane instanceof TopicLane topic) {
        topics.add(
            new Entry(
                Entry.Kind.TOPIC,
                lane.name(),
                "",
                shape(lane.name()).typeName(),
                count(lane),
                mark(lane),
                false));
        if (topic.result() != null) {
          changedFields.put(lane.name(), changed(topic.result().fields()));
        }
      } else {
        nodes.add(new Entry(Entry.Kind.NODE, lane.name(), "", "", count(lane), mark(lane), false));
      }
    }
    topics.sort(Comparator.comparing(Entry::lane));
  }

  List<Entry> headings() {
    return Stream.of(topics, nodes)
        .filter(entries -> !entries.isEmpty())
        .map(
            entries ->
                new Entry(
                    Entry.Kind.HEADING,
                    title(entries),
                    "",
                    "",
                    number(entries.size()),
                    null,
                    false))
        .toList();
  }

  List<Entry> children(Entry parent) {
    return switch (parent.kind()) {
      case HEADING -> !topics.isEmpty() && parent.lane().equals(title(topics)) ? topics : nodes;
      case NODE -> List.of();
      case TOPIC, FIELD ->
          shape(parent.lane()).inside(parent.field()).stream()
              .map(field -> entry(parent.lane(), field))
              .toList();
    };
  }

  /** Best first. Every word must match; for a field, some may match its topic instead. */
  List<Entry> search(String query) {
    List<String> words = Pattern.compile("\\s+").splitAsStream(lower(query.strip())).toList();
    List<Match> matches = new ArrayList<>();
    for (Entry lane : Stream.concat(topics.stream(), nodes.stream()).toList()) {
      String name = lower(lane.lane());
      int[] laneCosts = words.stream().mapToInt(word -> Fuzzy.cost(word, name)).toArray();
      long laneCost = Arrays.stream(laneCosts).asLongStream().sum();
      if (laneCost < Fuzzy.NO_MATCH) {
        matches.add(new Match(lane, null, laneCost, 0));
      }
      if (lane.kind() == Entry.Kind.TOPIC) {
        for (FieldTree field : shape(lane.lane()).searchable()) {
          String path = lower(field.path());
          long cost = 0;
          boolean named = false;
          for (int word = 0; word < laneCosts.length; word++) {
            int own = Fuzzy.cost(words.get(word), path);
            named |= own != Fuzzy.NO_MATCH && own <= laneCosts[word];
            cost += Math.min(own, laneCosts[word]);
          }
          if (named && cost < Fuzzy.NO_MATCH) {
            matches.add(new Match(lane, field, cost, path.length()));
          }
        }
      }
    }
    return matches.stream()
        .sorted(Comparator.comparingLong(Match::cost).thenComparingInt(Match::length))
        .limit(MAX_MATCHES)
        .map(
            match ->
                match.field() == null ? match.lane() : entry(match.lane().lane(), match.field()))
        .toList();
  }

  private Entry entry(String topic, FieldTree field) {
    return new Entry(
        Entry.Kind.FIELD,
        topic,
        field.path(),
        field.type().describe(),
        "",
        null,
        changedFields.getOrDefault(topic, Set.of()).contains(field.path()));
  }

  private TopicShape shape(String topic) {
    return shapes.getOrDefault(topic, TopicShape.UNKNOWN);
  }

  private String title(List<Entry> entries) {
    return entries.getFirst().kind() == Entry.Kind.TOPIC ? "Topics" : nodesTitle;
  }

  private static Set<String> changed(TopicFields fields) {
    return Stream.concat(
            fields.changed().stream().map(FieldSummary::field),
            fields.schemaChanges().stream().map(SchemaChange::field))
        .flatMap(FieldNames::outwards)
        .collect(Collectors.toSet());
  }

  private static @Nullable Mark mark(Lane lane) {
    if (lane instanceof NodeLane node) {
      return node.faultStep().isPresent() ? Mark.CAUSE : null;
    }
    Mark extra = lane.markIn(Side.CANDIDATE, 0, lane.events(Side.CANDIDATE).size());
    Mark baseline = lane.markIn(Side.BASELINE, 0, lane.events(Side.BASELINE).size());
    if (!(lane instanceof TopicLane topic) || topic.result() == null || topic.result().passed()) {
      return baseline == null ? extra : baseline;
    }
    // A failed topic has the mark that the list of divergences gives it, whatever its frames have.
    Divergence first = topic.result().first();
    return first == null ? Mark.MISSING : first.mayBeCause() ? Mark.CAUSE : Mark.DOWNSTREAM;
  }

  private static String count(Lane lane) {
    int baseline = lane.events(Side.BASELINE).size();
    return number(baseline > 0 ? baseline : lane.events(Side.CANDIDATE).size());
  }

  private static String number(int count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
