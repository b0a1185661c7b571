package dev.reprise.engine.compare.tolerance;

import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.NumberKind;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.CompoundMetric;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.NumberMetric;
import dev.reprise.engine.compare.metric.PackedMetric;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.TrajectoryMetric;
import dev.reprise.engine.compare.metric.Unmeasured;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The rule of each field of one topic. */
public final class TopicRules {
  private final RuleSources sources;
  private final TopicType type;
  private final Predicate<Document.Written> reachesFloat;
  private final Map<String, Rule> rulesByField = new ConcurrentHashMap<>();
  private final Map<String, Boolean> reshapableByField = new ConcurrentHashMap<>();

  /**
   * @param reachesFloat whether a rule reaches a floating-point number in any topic
   */
  TopicRules(RuleSources sources, TopicType type, Predicate<Document.Written> reachesFloat) {
    this.sources = sources;
    this.type = type;
    this.reachesFloat = reachesFloat;
  }

  /**
   * The rule for the field, unless it is an inherited bound that does not apply to this kind of
   * field.
   */
  public Rule ruleFor(String field) {
    Rule known = rulesByField.get(field);
    return known != null ? known : rulesByField.computeIfAbsent(field, this::resolve);
  }

  /**
   * The field whose measure judges this one: itself, or the field that its compound metric is
   * written on.
   */
  public String measuredAt(String field) {
    return ruleFor(field).metric() instanceof CompoundMetric
        ? sources.of(field).orElseThrow().named()
        : field;
  }

  /** The rule that judges the field's own measure. That is none for a mere part of a compound. */
  public Rule ruleMeasuring(String field) {
    return measuredAt(field).equals(field) ? ruleFor(field) : Rule.EXACT;
  }

  /** The field of a pose that holds its orientation. */
  public String orientationOf(String pose) {
    return Pose.ORIENTATION_NAMES.stream()
        .map(name -> FieldNames.child(pose, name))
        .filter(field -> type.find(field).filter(found -> !found.isUntyped()).isPresent())
        .findFirst()
        .orElse(pose);
  }

  /** The line of the rule that decides the field, or 0. */
  public int lineOf(String field) {
    return sources
        .of(field)
        .filter(_ -> spared(field).isEmpty())
        .map(source -> source.written().key().line())
        .orElse(0);
  }

  /**
   * Whether a rule takes the difference out of the exact comparison. A metric may still fail it.
   */
  public boolean covers(FieldDifference difference) {
    String field = difference.field();
    Metric metric = ruleFor(field).metric();
    if (metric instanceof CompoundMetric) {
      return metric instanceof PackedMetric
          || (difference.numeric() && difference.kind() == FieldDifference.Kind.VALUE);
    }
    if (difference.numeric()) {
      return metric != Unmeasured.BIT_EXACT
          && !(metric.isMeasured() && isSparedByValue(difference));
    }
    return reshapableByField.computeIfAbsent(field, this::mayChangeShape);
  }

  /** Whether the field, and all inside it, is ignored. The empty path is the whole topic. */
  public boolean ignores(String field) {
    return ruleFor(field).ignores() && rulesInside(field).allMatch(rule -> rule.ignores());
  }

  /** Whether no field at all is compared. */
  public boolean ignoresEverything() {
    List<FieldTree> roots =
        type.observed() == null ? type.trees() : List.of(type.observed().root());
    return !roots.isEmpty() && roots.stream().allMatch(this::ignoresEachPart);
  }

  /**
   * The kind of the field, if an inherited bound does not relax it. A bound that does not name a
   * field applies only to measurements.
   */
  public Optional<NumberKind> spared(String field) {
    RuleSources.Source source = sources.of(field).orElse(null);
    Rule rule = source == null ? null : source.written().rule();
    if (source == null
        || rule == null
        || !(rule.metric() instanceof NumberMetric)
        || !isInherited(field)) {
      return Optional.empty();
    }
    return NumberKind.of(type, field)
        .filter(
            kind ->
                switch (kind) {
                  case FLOAT -> false;
                  case INTEGER -> reachesFloat.test(source.written());
                  case TIME, ENUM, FLAG -> true;
                });
  }

  /**
   * The fields that {@code ignore} is written on and decides; the empty path is the whole topic.
   */
  public List<String> ignoredFields() {
    return namedFields().filter(field -> ruleFor(field).ignores()).toList();
  }

  /**
   * The fields that a metric is written on and decides; the empty path stands for all that have no
   * rule.
   */
  public List<String> measuredFields() {
    return namedFields().filter(field -> ruleFor(field).metric().isMeasured()).toList();
  }

  /**
   * The fields that a rule names but that cannot be checked against a type, as in JSON with no
   * schema.
   */
  public List<String> uncheckedFields() {
    return namedFields()
        .filter(
            field ->
                !field.isEmpty()
                    && type.find(field)
                        .filter(found -> found.isUntyped() || found.isPointField())
                        .isPresent())
        .toList();
  }

  /** The poses that a metric on the whole run is written on. */
  public List<String> trajectoryFields() {
    return namedFields()
        .filter(field -> ruleFor(field).metric() instanceof TrajectoryMetric)
        .toList();
  }

  public boolean relaxesAnything() {
    return measuresAnything() || !ignoredFields().isEmpty();
  }

  public Comparator<String> fieldOrder() {
    return new FieldOrder(type);
  }

  boolean measuresAnything() {
    return namedFields().anyMatch(field -> ruleFor(field).metric().isMeasured());
  }

  boolean measuresEqualFrames() {
    return measuredFields().stream()
        .anyMatch(field -> !(ruleFor(field).metric() instanceof PackedMetric));
  }

  private Rule resolve(String field) {
    Rule rule = sources.of(field).map(source -> source.written().rule()).orElse(Rule.EXACT);
    if (!type.explains(field)) {
      // Whether undeclared bytes can be ignored: trailing ones may be padding, and others only
      // within an ignored message.
      boolean mayIgnore = !field.startsWith("(") || field.equals(DecodedFrame.TRAILING_BYTES);
      boolean mayHaveOwnRule =
          FieldNames.outwards(field)
              .anyMatch(
                  path ->
                      path.endsWith(FieldNames.FURTHER)
                          && sources.namesInside(FieldNames.parent(path)));
      return rule.ignores() && mayIgnore && !mayHaveOwnRule ? rule : Rule.EXACT;
    }
    // A topic may have more keys than were observed, and nothing is known of the rest.
    boolean unknown =
        rule.metric() instanceof NumberMetric
            && type.observed() != null
            && !field.isEmpty()
            && isInherited(field)
            && type.observed(field).isEmpty()
            && type.find(field).filter(found -> !found.isUntyped()).isEmpty();
    return unknown || spared(field).isPresent() ? Rule.EXACT : rule;
  }

  /** Whether the field's rule was written for a message around it, or for the whole topic. */
  private boolean isInherited(String field) {
    return sources.of(field).filter(source -> !source.named().equals(field)).isPresent();
  }

  /**
   * As {@link #spared}, where only the frames tell the type: in JSON a field may be a flag in some
   * frames, and each cloud declares its own fields.
   */
  private boolean isSparedByValue(FieldDifference difference) {
    String field = difference.field();
    return (difference.isFlag() && isInherited(field))
        || (difference.baseline() instanceof Value.Scalar number
            && number.primitive().isInteger()
            && isInherited(field)
            && type.find(field).filter(FieldTree::isPointField).isPresent());
  }

  private boolean ignoresEachPart(FieldTree field) {
    List<FieldTree> parts = sources.namesInside(field.path()) ? field.children() : List.of();
    return parts.isEmpty() ? ignores(field.path()) : parts.stream().allMatch(this::ignoresEachPart);
  }

  /**
   * Whether text may change, or a message appear or vanish. Only if no field in it has a stricter
   * rule.
   */
  private boolean mayChangeShape(String field) {
    if (ruleFor(field).ignores()) {
      return rulesInside(field).allMatch(rule -> rule.metric().allowsAnyLength());
    }
    return type.find(field)
        .filter(FieldTree::isMessage)
        .filter(tree -> allLeavesAllowAnyLength(tree, new ArrayList<>()))
        .isPresent();
  }

  private boolean allLeavesAllowAnyLength(FieldTree field, List<MessageType> entered) {
    Metric metric = ruleFor(field.path()).metric();
    if (metric == Unmeasured.IGNORE) {
      return rulesInside(field.path()).allMatch(rule -> rule.metric().allowsAnyLength());
    }
    if (!(field.element() instanceof FieldType.Nested nested)) {
      return metric.allowsAnyLength() && field.element() instanceof FieldType.Scalar;
    }
    if (field.open() || field.children().isEmpty() || entered.contains(nested.type())) {
      return false;
    }
    List<MessageType> deeper = Stream.concat(entered.stream(), Stream.of(nested.type())).toList();
    return field.children().stream().allMatch(child -> allLeavesAllowAnyLength(child, deeper));
  }

  private Stream<Rule> rulesInside(String outer) {
    return (sources.namesInside(outer) ? namedFields() : Stream.of(outer))
        .filter(field -> FieldNames.within(field, outer))
        .map(this::ruleFor);
  }

  private Stream<String> namedFields() {
    return sources.namedFields();
  }
}
