package dev.reprise.engine.tolerance;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.measure.FieldTree;
import dev.reprise.engine.measure.TopicType;
import dev.reprise.engine.metric.Metric;
import dev.reprise.engine.metric.Rule;
import dev.reprise.engine.verdict.FieldDifference;
import dev.reprise.engine.verdict.FieldNames;
import dev.reprise.mcap.types.FieldType;
import dev.reprise.mcap.types.MessageType;
import dev.reprise.mcap.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rule of each field of one topic. */
public final class TopicRules {
  static final TopicRules EXACT =
      new TopicRules(new Document(null, List.of()), "", new TopicType(List.of(), "", false));

  /** A difference keeps only the start of a longer text. */
  private static final int LONGEST_DIGITS = 200;

  private final Document.@Nullable Written defaultRule;
  private final List<Document.Entry> entries;
  private final TopicType type;
  private final Map<String, Rule> rulesByField = new ConcurrentHashMap<>();
  private final Map<String, Boolean> reshapableByField = new ConcurrentHashMap<>();

  /**
   * @param named the field that the rule is written on, or empty for a topic's metric or the
   *     default
   */
  record Source(Document.Written written, String named) {}

  TopicRules(Document document, String topic, TopicType type) {
    defaultRule = document.defaultRule();
    entries = document.entriesFor(topic);
    this.type = type;
  }

  /**
   * The most specific entry that says anything about the field decides: by the field's own rule,
   * that of the nearest message around it, or its metric. The default comes last.
   */
  public Rule ruleFor(String field) {
    Rule known = rulesByField.get(field);
    return known != null ? known : rulesByField.computeIfAbsent(field, this::resolve);
  }

  /** The line of the rule that decides the field, or 0. */
  public int lineOf(String field) {
    return source(field).map(source -> source.written().key().line()).orElse(0);
  }

  /**
   * Whether a rule takes the difference out of the exact comparison. A metric may still fail it.
   */
  public boolean covers(FieldDifference difference) {
    String field = difference.field();
    if (field.startsWith(FieldNames.EXACT_NUMBERS)) {
      return coversDigits(difference);
    }
    Metric metric = ruleFor(field).metric();
    if (difference.numeric()) {
      // An untyped field shows that it is a flag only by its value.
      return metric != Metric.BIT_EXACT
          && !(metric.isMeasured() && difference.isFlag() && isInherited(field));
    }
    return reshapableByField.computeIfAbsent(field, this::mayChangeShape);
  }

  /** Whether the field, and all inside it, is ignored. The empty path is the whole topic. */
  public boolean ignores(String field) {
    return ruleFor(field).metric() == Metric.IGNORE
        && rulesInside(field).allMatch(rule -> rule.metric() == Metric.IGNORE);
  }

  /** Whether no field at all is compared. */
  public boolean ignoresEverything() {
    List<FieldTree> fields =
        type.trees().stream().flatMap(tree -> tree.children().stream()).toList();
    return fields.isEmpty()
        ? ignores("")
        : fields.stream().allMatch(field -> ignores(field.path()));
  }

  /**
   * The fields that {@code ignore} is written on and decides; the empty path is the whole topic.
   */
  public List<String> ignoredFields() {
    return namedFields().filter(field -> ruleFor(field).metric() == Metric.IGNORE).toList();
  }

  /**
   * The fields that a metric is written on and decides; the empty path stands for all that have no
   * rule.
   */
  public List<String> measuredFields() {
    return namedFields().filter(field -> ruleFor(field).metric().isMeasured()).toList();
  }

  /** Those that a rule names and the type cannot vouch for, as in JSON with no schema. */
  public List<String> uncheckedFields() {
    return namedFields()
        .filter(
            field -> !field.isEmpty() && type.find(field).filter(FieldTree::isUntyped).isPresent())
        .toList();
  }

  public boolean relaxesAnything() {
    return measuresAnything() || !ignoredFields().isEmpty();
  }

  /** Cerulion's order of fields: those of fixed size first, then as the type declares them. */
  public Comparator<String> fieldOrder() {
    return Comparator.comparing(this::placeOf, Arrays::compare);
  }

  boolean measuresAnything() {
    return !measuredFields().isEmpty();
  }

  Optional<Source> source(String field) {
    for (Document.Entry entry : entries) {
      Optional<String> named =
          FieldNames.outwards(field).filter(entry.fields()::containsKey).findFirst();
      if (named.isPresent()) {
        return Optional.of(
            new Source(requireNonNull(entry.fields().get(named.get())), named.get()));
      }
      if (entry.metric() != null) {
        return Optional.of(new Source(entry.metric(), ""));
      }
    }
    return Optional.ofNullable(defaultRule).map(written -> new Source(written, ""));
  }

  private Rule resolve(String field) {
    Source source = source(field).orElse(null);
    Rule rule = source == null ? null : source.written().rule();
    // A name in parentheses is bytes that the schema does not explain, or part of the frame header.
    if (source == null
        || rule == null
        || field.startsWith("(")
        || (rule.metric().isMeasured() && field.contains(".("))) {
      return Rule.EXACT;
    }
    // A bound meant for a message's numbers must not let its flags flip.
    return rule.metric().isMeasured()
            && isInherited(field)
            && type.find(field).filter(Suitability::isFlag).isPresent()
        ? Rule.EXACT
        : rule;
  }

  /** Whether the field's rule was written for a message around it. */
  private boolean isInherited(String field) {
    return source(field)
        .filter(
            source ->
                source.named().isEmpty() ? field.contains(".") : !source.named().equals(field))
        .isPresent();
  }

  /**
   * Text may change, or a message come and go, only if nothing in it has a rule that would mind.
   */
  private boolean mayChangeShape(String field) {
    if (ruleFor(field).metric() == Metric.IGNORE) {
      return rulesInside(field).allMatch(rule -> rule.metric().allowsAnyLength());
    }
    return type.find(field)
        .filter(FieldTree::isMessage)
        .filter(tree -> allLeavesAllowAnyLength(tree, new ArrayList<>()))
        .isPresent();
  }

  private boolean allLeavesAllowAnyLength(FieldTree field, List<MessageType> entered) {
    Metric metric = ruleFor(field.path()).metric();
    if (metric == Metric.IGNORE) {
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

  /**
   * The metric saw these numbers rounded to doubles, so its bound must be wider than that rounding.
   */
  private boolean coversDigits(FieldDifference difference) {
    String pointer =
        difference.field().substring(FieldNames.EXACT_NUMBERS.length()).replaceFirst("^\\./?", "");
    Rule rule =
        pointer.isEmpty()
            ? Rule.EXACT
            : ruleFor(pointer.replaceAll("/\\d+(?=/|$)", "").replace('/', '.'));
    Value stored = difference.recorded() == null ? difference.replayed() : difference.recorded();
    if (!rule.metric().hasThreshold()
        || !(stored instanceof Value.Text digits)
        || digits.utf8().byteSize() > LONGEST_DIGITS) {
      return rule.metric() == Metric.IGNORE;
    }
    double rounding =
        Math.ulp(rule.metric() == Metric.MAX_REL ? 1 : Double.parseDouble(digits.text()));
    return rule.bound() >= 2 * rounding;
  }

  private Stream<Rule> rulesInside(String outer) {
    return namedFields().filter(field -> FieldNames.within(field, outer)).map(this::ruleFor);
  }

  private Stream<String> namedFields() {
    Stream<String> written =
        entries.stream()
            .flatMap(entry -> entry.fields().keySet().stream())
            .filter(field -> type.find(field).isPresent());
    return Stream.concat(Stream.of(""), written).distinct();
  }

  private int[] placeOf(String field) {
    List<String> inwards = FieldNames.outwards(field).toList().reversed();
    IntStream.Builder place = IntStream.builder();
    place.add(
        inwards.isEmpty()
                || type.find(inwards.getFirst())
                    .filter(top -> isFixedSize(top.type(), 0))
                    .isPresent()
            ? 0
            : 1);
    for (String path : inwards) {
      String parent = FieldNames.parent(path);
      Optional<FieldTree> holder =
          parent.isEmpty() ? type.trees().stream().findFirst() : type.find(parent);
      place.add(
          holder
              .map(tree -> tree.children().stream().map(FieldTree::path).toList().indexOf(path))
              .orElse(0));
    }
    return place.build().toArray();
  }

  private static boolean isFixedSize(FieldType type, int depth) {
    return switch (type) {
      case FieldType.Scalar _ -> true;
      case FieldType.Text text -> text.fixedBytes() != FieldType.NONE;
      case FieldType.ArrayOf array ->
          array.fixedLength() != FieldType.NONE && isFixedSize(array.element(), depth);
      case FieldType.Nested nested ->
          depth < Suitability.MAX_DEPTH
              && nested.type().fields().stream()
                  .allMatch(field -> isFixedSize(field.type(), depth + 1));
      case FieldType.Untyped _ -> false;
    };
  }
}
