package dev.reprise.engine.compare.tolerance;

import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.mcap.schema.FieldType;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the written rule that reaches each field of one topic. */
final class RuleSources {
  /**
   * @param named the field that the rule is written on, or empty for a topic's metric or the
   *     default
   */
  record Source(Document.Written written, String named) {}

  private final TopicType type;
  private final Map<String, Source> byNamedField = new LinkedHashMap<>();
  private final Set<String> aroundNamedFields = new HashSet<>(Set.of(""));
  private final @Nullable Source ofTopic;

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
    metric = metric == null ? document.defaultRule() : metric;
    ofTopic = metric == null ? null : new Source(metric, "");
  }

  /**
   * The field's own rule, or else that of the nearest message around it, a topic's metric, or the
   * default. Among entries that offer the same, the most specific decides.
   */
  Optional<Source> of(String field) {
    return FieldNames.outwards(field)
        .flatMap(path -> Stream.ofNullable(byNamedField.get(path)))
        .findFirst()
        .or(() -> Optional.ofNullable(ofTopic));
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
    return field.holds(
            held -> held instanceof FieldType.Scalar scalar && scalar.primitive().isFloat())
        ? of(field.path()).stream().map(Source::written)
        : Stream.empty();
  }
}
