package dev.reprise.engine.compare.judge;

import dev.reprise.engine.compare.measure.FrameDifference;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.Totals;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.FieldSummary;
import dev.reprise.engine.compare.verdict.SchemaChange;
import dev.reprise.engine.compare.verdict.TopicFields;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sums up one topic's differences by field. */
final class FieldTally {
  private record Key(String field, FieldDifference.Kind kind) {}

  static final class Running {
    final FieldDifference first;
    long frames;
    double worstDelta = Double.NEGATIVE_INFINITY;
    long worstIndex;

    Running(FieldDifference first) {
      this.first = first;
    }

    void add(double delta, long index) {
      frames++;
      if (Double.compare(delta, worstDelta) > 0) {
        worstDelta = delta;
        worstIndex = index;
      }
    }
  }

  private final Map<Key, Running> byField = new LinkedHashMap<>();
  private long encodingOnlyFrames;
  private String undecodable = "";

  void add(Observation.Differing pair) {
    FrameDifference difference = pair.difference();
    encodingOnlyFrames += difference.encodingOnly() ? 1 : 0;
    if (undecodable.isEmpty() && difference.differs() && !difference.undecodable().isEmpty()) {
      undecodable = "frame " + pair.baseline().index() + " " + difference.undecodable();
    }
    for (FieldDifference field : difference.fields()) {
      Running running =
          byField.computeIfAbsent(new Key(field.field(), field.kind()), _ -> new Running(field));
      running.add(field.worstDelta(), pair.baseline().index());
    }
  }

  /** Null until the field's value has differed once. */
  @Nullable Running ofValues(String field) {
    return byField.get(new Key(field, FieldDifference.Kind.VALUE));
  }

  TopicFields result(Totals.Topic topic) {
    Set<String> addedOrRemoved =
        topic.schemaChanges().stream()
            .filter(change -> change.baseline() == null || change.candidate() == null)
            .map(SchemaChange::field)
            .collect(Collectors.toSet());
    List<FieldSummary> changed =
        byField.values().stream()
            .filter(running -> !addedOrRemoved.contains(running.first.field()))
            .map(
                running ->
                    new FieldSummary(
                        running.first, running.frames, running.worstDelta, running.worstIndex))
            .toList();
    return new TopicFields(
        topic.schemaChanges(),
        changed,
        unchanged(topic),
        encodingOnlyFrames,
        topic.undecodable().isEmpty() ? undecodable : topic.undecodable());
  }

  /**
   * Inside an array that changed its length, or a message that comes and goes, nothing counts as
   * unchanged.
   */
  private List<String> unchanged(Totals.Topic topic) {
    Set<String> touched = new HashSet<>();
    Set<String> opened = new HashSet<>(Set.of(""));
    Stream.concat(
            byField.keySet().stream().map(Key::field),
            topic.schemaChanges().stream().map(SchemaChange::field))
        .forEach(touched::add);
    for (String field : touched) {
      for (String outer = FieldNames.parent(field);
          !outer.isEmpty();
          outer = FieldNames.parent(outer)) {
        opened.add(outer);
      }
    }
    return topic.fieldsSeen().stream()
        .filter(field -> opened.contains(FieldNames.parent(field)) && !opened.contains(field))
        .filter(field -> FieldNames.outwards(field).noneMatch(touched::contains))
        .toList();
  }
}
