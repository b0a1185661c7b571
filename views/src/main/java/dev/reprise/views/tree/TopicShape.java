package dev.reprise.views.tree;

import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.inspect.RecordingSummary;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.views.model.Candidate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A topic's type in both runs.
 *
 * @param roots none where it cannot be decoded
 * @param searchable its fields, outermost first
 */
record TopicShape(String typeName, List<FieldTree> roots, List<FieldTree> searchable) {
  static final TopicShape UNKNOWN = new TopicShape("", List.of(), List.of());

  // A type can be recursive, so a search has to stop somewhere. The tree itself has no limit.
  private static final int MAX_SEARCHABLE = 1000;
  private static final int MAX_SEARCH_DEPTH = 8;

  /** By the baseline's topic names. Finding a decoder may read files. */
  static Map<String, TopicShape> read(IndexedRecording baseline, @Nullable Candidate candidate) {
    Map<String, String> names = new HashMap<>();
    Map<String, Set<Decoder>> decoders = new HashMap<>();
    BiConsumer<IndexedRecording, Map<String, String>> gather =
        (run, renamed) -> {
          for (Channel channel : run.recording().info().channels()) {
            String topic = renamed.getOrDefault(channel.topic(), channel.topic());
            Schema schema = channel.schema();
            Decoder decoder = run.decoders().forChannel(channel).decoder();
            names.putIfAbsent(
                topic,
                schema == null
                    ? channel.messageEncoding()
                    : RecordingSummary.typeName(schema, decoder));
            Set<Decoder> known = decoders.computeIfAbsent(topic, _ -> new LinkedHashSet<>());
            Optional.ofNullable(decoder).ifPresent(known::add);
          }
        };
    gather.accept(baseline, Map.of());
    if (candidate != null) {
      gather.accept(candidate.run(), candidate.baselineTopics());
    }
    Map<Set<Decoder>, TopicShape> shared = new HashMap<>();
    Map<String, TopicShape> shapes = new HashMap<>();
    decoders.forEach(
        (topic, known) -> {
          TopicShape shape = shared.computeIfAbsent(known, TopicShape::of);
          shapes.put(
              topic, new TopicShape(names.getOrDefault(topic, ""), shape.roots, shape.searchable));
        });
    return shapes;
  }

  /** The fields directly inside one, in either run. The empty path is the message's. */
  List<FieldTree> inside(String path) {
    return childrenOf(
        path.isEmpty() ? roots : roots.stream().flatMap(root -> root.find(path).stream()).toList());
  }

  private static TopicShape of(Set<Decoder> decoders) {
    List<FieldTree> roots = decoders.stream().map(FieldTree::of).toList();
    List<FieldTree> searchable = new ArrayList<>();
    List<FieldTree> level = roots;
    for (int depth = 0; depth < MAX_SEARCH_DEPTH && searchable.size() < MAX_SEARCHABLE; depth++) {
      level = childrenOf(level);
      searchable.addAll(level);
    }
    return new TopicShape("", roots, searchable);
  }

  private static List<FieldTree> childrenOf(List<FieldTree> parents) {
    Map<String, FieldTree> byPath = new LinkedHashMap<>();
    parents.forEach(
        parent -> parent.children().forEach(child -> byPath.putIfAbsent(child.path(), child)));
    return List.copyOf(byPath.values());
  }
}
