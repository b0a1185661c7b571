package dev.reprise.engine.check.cached;

import dev.reprise.engine.compare.measure.FrameDifference;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.CloudShare;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.FieldMeasure;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.PackedMetric;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.TrajectoryMetric;
import dev.reprise.engine.compare.tolerance.TopicRules;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.PointCloud;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one topic's fields did over whole runs, and the rules that follow from it. */
final class TopicSurvey {
  private static final class Field {
    final Map<Metric, Double> worst = new HashMap<>();
    long frames;
    long latestPair = -1;
    boolean hasNonFinite;
    boolean hasOwnDifference;
    Proposal.@Nullable Sizeless sizeless;

    void differsIn(long pair) {
      frames += pair == latestPair ? 0 : 1;
      latestPair = pair;
    }

    void add(Metric metric, double value) {
      worst.merge(metric, value, (one, other) -> Rule.of(metric).isWorse(other, one) ? other : one);
    }
  }

  private final TopicType type;
  private final MetricChoice choice;
  private final TopicRules present;
  private final boolean costly;
  private final SignalRanges ranges;
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final Map<String, Set<Metric>> wanted = new HashMap<>();

  /** By the field of a cloud's data, the least radius at which all its points have a neighbour. */
  private final Map<String, Double> cloudRadii = new HashMap<>();

  private final Map<String, Optional<Metric>> fallbacks = new HashMap<>();
  private long pairs;

  /**
   * @param costly whether to compute the metrics of images, grids and clouds too
   */
  TopicSurvey(TopicType type, TopicRules present, boolean costly) {
    this(type, present, costly, new SignalRanges());
  }

  private TopicSurvey(TopicType type, TopicRules present, boolean costly, SignalRanges ranges) {
    this.type = type;
    this.ranges = ranges;
    choice = new MetricChoice(type, present);
    this.present = present;
    this.costly = costly;
  }

  /**
   * This finished survey under other rules; empty if they need a metric that it did not measure.
   */
  Optional<TopicSurvey> under(TopicRules rules) {
    TopicSurvey other = new TopicSurvey(type, rules, costly, ranges);
    other.fields.putAll(fields);
    other.cloudRadii.putAll(cloudRadii);
    return Optional.of(other)
        .filter(
            _ ->
                wanted.entrySet().stream()
                    .allMatch(
                        measured ->
                            measured.getValue().containsAll(other.wanted(measured.getKey()))));
  }

  Set<Metric> wanted(String field) {
    return wanted.computeIfAbsent(field, _ -> choice.wanted(field, costly));
  }

  void add(FrameDifference difference) {
    pairs++;
    for (FieldDifference found : difference.fields()) {
      Field field = field(found.field());
      field.differsIn(pairs);
      field.hasOwnDifference = true;
      field.sizeless = field.sizeless == null ? sizeless(found) : field.sizeless;
    }
    for (FieldMeasure measure : difference.measures()) {
      Field field = field(measure.field());
      field.hasNonFinite |= measure.hasNonFinite();
      if (measure.differs()) {
        field.differsIn(pairs);
        wanted(measure.field()).forEach(metric -> field.add(metric, measure.value(metric)));
      }
    }
  }

  void add(Observation.Frames frames) {
    Observation.Frames.Lent baseline = frames.baseline();
    Observation.Frames.Lent candidate = frames.candidate();
    try {
      if (baseline != null) {
        Value.Struct one = baseline.decoding().decode(baseline.frame().data()).fields();
        ranges.add(baseline.frame().logTimeNs(), one);
        if (costly && candidate != null) {
          addClouds(one, candidate.decoding().decode(candidate.frame().data()).fields());
        }
      }
    } catch (DecodeException reportedByTheComparison) {
      // The frame has no numbers to learn from.
    }
  }

  /** Whether a survey with the costly metrics may find a safe rule where this one has none. */
  boolean needsCostlyMetrics(List<Proposal> proposals) {
    return !costly
        && proposals.stream()
            .anyMatch(found -> found.risk() != null && dataOf(found.field()).isPresent());
  }

  /**
   * One for each rule that the chosen fields need, in the order in which they first differed.
   *
   * @param margin the share by which a bound exceeds the worst error
   */
  List<Proposal> proposals(Predicate<String> chosen, double margin) {
    Map<String, Proposal> byField = new LinkedHashMap<>();
    fields.forEach(
        (name, field) -> {
          if (chosen.test(name) && needsRule(name, field)) {
            Proposal proposal = propose(name, field, margin);
            byField.putIfAbsent(proposal.field(), proposal);
          }
        });
    for (Proposal proposal : costly ? List.copyOf(byField.values()) : List.<Proposal>of()) {
      if (proposal.risk() != null) {
        dataOf(proposal.field())
            .flatMap(data -> onData(data, margin))
            .ifPresent(
                better -> {
                  byField
                      .keySet()
                      .removeIf(field -> dataOf(field).equals(Optional.of(better.field())));
                  byField.put(better.field(), better);
                });
      }
    }
    Set<String> ignored =
        byField.values().stream()
            .filter(found -> found.rule().ignores())
            .map(Proposal::field)
            .collect(Collectors.toSet());
    return byField.values().stream()
        .filter(found -> FieldNames.outwards(found.field()).skip(1).noneMatch(ignored::contains))
        .filter(found -> found.risk() != null || choice.takesRule(found.field()))
        .toList();
  }

  /** A message is proposed for through its parts, unless it has a rule already. */
  private boolean needsRule(String name, Field field) {
    if (present.ruleFor(name).metric() instanceof TrajectoryMetric) {
      return false;
    }
    return present.ruleFor(name).metric().bound().isPresent() || field.hasOwnDifference;
  }

  private Proposal propose(String name, Field field, double margin) {
    boolean packed = present.ruleFor(name).metric() instanceof PackedMetric;
    Optional<Proposal.Sizeless> why =
        packed
            ? Optional.empty()
            : choice.sizeless(name).or(() -> Optional.ofNullable(field.sizeless));
    return why.map(reason -> Proposal.ignoring(name, field.frames, reason))
        .orElseGet(() -> bounded(choice.first(name, ranges), margin));
  }

  private Proposal bounded(MetricChoice.Target target, double margin) {
    Field field = fields.getOrDefault(target.field(), new Field());
    Metric metric = target.metric();
    double worst = field.worst.getOrDefault(metric, Rule.of(metric).perfect());
    if (!Double.isFinite(worst)) {
      return Proposal.ignoring(
          target.field(),
          field.frames,
          metric instanceof PackedMetric
              ? Proposal.Sizeless.INCOMPARABLE
              : Proposal.Sizeless.NON_FINITE);
    }
    Rule written = present.ruleMeasuring(target.field());
    boolean keepsBound = written.metric().equals(metric) && written.passes(worst);
    Rule rule =
        new Rule(
            metric,
            keepsBound ? written.bound() : Proposal.bound(metric, worst, margin),
            metric.takesNonFinite() && (field.hasNonFinite || written.matchNonFinite()));
    double limit = choice.limit(target, ranges);
    boolean safe =
        keepsBound
            || (!(metric instanceof CloudShare)
                && new Rule(metric, limit, false).passes(rule.bound()));
    return new Proposal(
        target.field(), rule, worst, field.frames, safe ? null : new Proposal.TooWide(limit));
  }

  /** Empty where the data's own metric cannot compare the runs either. */
  private Optional<Proposal> onData(String data, double margin) {
    Metric metric = fallback(data).orElseThrow();
    if (!(metric instanceof CloudShare)) {
      return Optional.of(bounded(new MetricChoice.Target(data, metric), margin))
          .filter(found -> !found.rule().ignores());
    }
    double worst = cloudRadii.getOrDefault(data, Double.NaN);
    if (!Double.isFinite(worst)) {
      return Optional.empty();
    }
    double radius = Proposal.bound(ErrorSize.MAX_ABS, worst, margin);
    double limit = choice.limit(new MetricChoice.Target(data, metric), ranges);
    List<String> others =
        ranges.namesIn(data).stream()
            .filter(name -> !PointCloud.COORDINATES.contains(name))
            .toList();
    Proposal.Risk risk = others.isEmpty() ? null : new Proposal.LeavesOut(others);
    long frames =
        fields.entrySet().stream()
            .filter(field -> FieldNames.within(field.getKey(), data))
            .mapToLong(field -> field.getValue().frames)
            .max()
            .orElse(0);
    return Optional.of(
        new Proposal(
            data,
            new Rule(new CloudShare(radius), 1, false),
            worst,
            frames,
            radius > limit ? new Proposal.TooWide(limit) : risk));
  }

  private void addClouds(Value.Struct baseline, Value.Struct candidate) {
    for (String data :
        fields.keySet().stream().flatMap(field -> dataOf(field).stream()).distinct().toList()) {
      if (fallback(data).orElseThrow() instanceof CloudShare) {
        String cloud = FieldNames.parent(data);
        cloudRadii.merge(
            data,
            (cloud.isEmpty() ? baseline : Values.find(baseline, cloud)) instanceof Value.Struct one
                    && (cloud.isEmpty() ? candidate : Values.find(candidate, cloud))
                        instanceof Value.Struct other
                ? leastRadius(one, other)
                : Double.NaN,
            Math::max);
      }
    }
  }

  private static double leastRadius(Value.Struct baseline, Value.Struct candidate) {
    try {
      return CloudShare.leastRadius(new MessageFields(baseline), new MessageFields(candidate));
    } catch (UnreadableException incomparable) {
      return Double.NaN;
    }
  }

  /** The data of an image, a grid or a cloud, whose own metric would judge this field. */
  private Optional<String> dataOf(String field) {
    String parent = FieldNames.parent(field);
    return Stream.of(field, parent, FieldNames.child(parent, Meaning.DATA))
        .filter(
            data ->
                fallback(data).orElse(null) instanceof PackedMetric metric
                    && (FieldNames.within(field, data)
                        || metric.freedFields().contains(FieldNames.names(field).getLast())))
        .findFirst();
  }

  private Optional<Metric> fallback(String field) {
    return fallbacks.computeIfAbsent(field, choice::fallback);
  }

  private Field field(String name) {
    return fields.computeIfAbsent(name, _ -> new Field());
  }

  private static Proposal.@Nullable Sizeless sizeless(FieldDifference difference) {
    return switch (difference.kind()) {
      case LENGTH -> Proposal.Sizeless.LENGTH;
      case PRESENCE -> Proposal.Sizeless.PRESENCE;
      case VALUE -> {
        if (difference.isFlag()) {
          yield Proposal.Sizeless.FLAG;
        }
        yield difference.numeric() ? null : Proposal.Sizeless.TEXT;
      }
    };
  }
}
