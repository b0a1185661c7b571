package dev.reprise.engine.compare.tolerance;

import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.CompoundMetric;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.PackedMetric;
import dev.reprise.engine.compare.metric.Unmeasured;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.mcap.schema.FieldType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the written rule that reaches each field of one topic. */
final class RuleSources {
  /**
   * @param named the field that the rule is written on, or empty for a topic's metric or the
   *     default
   */
  record Source(Document.Written written, String named) {
    /** A compound metric reaches only the parts that it judges. */
    boolean reaches(String field) {
      return !(metric() instanceof CompoundMetric compound)
          || field.equals(named)
          || compound.judges(field.substring(named.isEmpty() ? 0 : named.length() + 1));
    }

    /** An invalid rule counts as exact. */
    Metric metric() {
      return written.rule() == null ? Unmeasured.BIT_EXACT : written.rule().metric();
    }
  }

  private final TopicType type;
  private final Map<String, Source> byNamedField = new LinkedHashMap<>();
  private final Map<String, Source> byFreedField = new HashMap<>();
  private final Set<String> aroundNamedFields = new HashSet<>(Set.of(""));

  /** The topic's metric and then the default, where they exist. */
  private final List<Source> ofTopic;

  RuleSources(Document document, String topic, TopicType type) {
    this.type = type;
    Document.Written metric = null;
    for (Document.Entry entry : document.entriesFor(topic)) {
      metric = metric == null ? entry.metric() : metric;
      entry
          .fields()
          .forEach(
              (written, rule) -> {
                String field = type.pathOf(written);
                if (type.find(field).isPresent()) {
                  byNamedField.putIfAbsent(field, new Source(rule, field));
                  FieldNames.outwards(field).skip(1).forEach(aroundNamedFields::add);
                }
              });
    }
    ofTopic =
        Stream.concat(Stream.ofNullable(metric), Stream.ofNullable(document.defaultRule()))
            .map(rule -> new Source(rule, ""))
            .toList();
    for (Source source : List.copyOf(byNamedField.values())) {
      if (source.metric() instanceof PackedMetric packed) {
        packed
            .freedFields()
            .forEach(
                name ->
                    byFreedField.put(
                        FieldNames.child(FieldNames.parent(source.named()), name), source));
      }
    }
  }

  /**
   * The field's own rule, or else that of the nearest message around it, a topic's metric, or the
   * default. Among entries that offer the same, the most specific decides.
   */
  Optional<Source> of(String field) {
    return Optional.ofNullable(byNamedField.get(field))
        .or(() -> Optional.ofNullable(byFreedField.get(field)))
        .or(() -> around(field).filter(source -> source.reaches(field)).findFirst());
  }

  /** The rules of the messages around a field, nearest first, and then those of the whole topic. */
  Stream<Source> around(String field) {
    return Stream.concat(
        FieldNames.outwards(field)
            .skip(1)
            .flatMap(path -> Stream.ofNullable(byNamedField.get(path))),
        ofTopic.stream());
  }

  /** The empty path, then each of the topic's fields that has a rule of its own. */
  Stream<String> namedFields() {
    return Stream.concat(Stream.of(""), byNamedField.keySet().stream());
  }

  /** Whether a rule may be written on something inside the field. */
  boolean namesInside(String field) {
    return aroundNamedFields.contains(field);
  }

  /** The rules that apply to at least one floating-point field. */
  Stream<Document.Written> reachingFloats() {
    return type.roots().stream().flatMap(this::reachingFloats);
  }

  private Stream<Document.Written> reachingFloats(FieldTree field) {
    if (field.isMessage() && namesInside(field.path())) {
      return field.children().stream().flatMap(this::reachingFloats);
    }
    return field.packedIn() == Meaning.CLOUD
            || field.holds(
                held ->
                    (held instanceof FieldType.Scalar scalar && scalar.primitive().isFloat())
                        || Meaning.of(held) == Meaning.CLOUD)
        ? Stream.concat(of(field.path()).stream(), around(field.path()))
            .filter(source -> !(source.metric() instanceof CompoundMetric))
            .limit(1)
            .map(Source::written)
        : Stream.empty();
  }
}
