package dev.reprise.engine.compare.tolerance;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.measure.Probes;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.requirement.Requirements;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A valid tolerance file. What it does not name stays exact. Any thread may use it. */
public final class Tolerances implements Probes {
  private static final Document EMPTY = new Document(null, List.of());
  private static final TopicType NO_FIELDS = new TopicType(List.of(), "", false);
  private static final TopicRules EXACT =
      new TopicRules(new RuleSources(EMPTY, "", NO_FIELDS), NO_FIELDS, _ -> false);

  public static final Tolerances NONE =
      new Tolerances("", "", EMPTY, Map.of(), Map.of(), Requirements.NONE, List.of());

  private final String fileName;
  private final String text;
  private final List<String> warnings;
  private final Map<String, Matching> matchings;
  private final Requirements requirements;
  private final Map<String, TopicRules> byTopic = new HashMap<>();
  private final Set<Document.Written> reachingFloats =
      Collections.newSetFromMap(new IdentityHashMap<>());

  Tolerances(
      String fileName,
      String text,
      Document document,
      Map<String, TopicType> types,
      Map<String, Matching> written,
      Requirements requirements,
      List<String> warnings) {
    this.text = text;
    this.fileName = fileName;
    this.warnings = warnings;
    this.requirements = requirements;
    matchings = new HashMap<>(written);
    types.forEach(
        (topic, type) -> {
          if (!type.trees().isEmpty()) {
            RuleSources sources = new RuleSources(document, topic, type);
            if (!type.input()) {
              sources.reachingFloats().forEach(reachingFloats::add);
            }
            byTopic.put(topic, new TopicRules(sources, type, reachingFloats::contains));
          }
        });
    byTopic.forEach(
        (topic, rules) -> {
          Matching ofBoxes = MatchingReader.ofBoxes(requireNonNull(types.get(topic)), rules);
          if (!ofBoxes.arrays().isEmpty()) {
            matchings.merge(topic, ofBoxes, Matching::and);
          }
        });
  }

  /** Empty where there is no file. */
  public String fileName() {
    return fileName;
  }

  public String text() {
    return text;
  }

  public List<String> warnings() {
    return warnings;
  }

  public TopicRules rules(String topic) {
    return byTopic.getOrDefault(topic, EXACT);
  }

  @Override
  public boolean any(String topic) {
    return rules(topic).measuresAnything();
  }

  @Override
  public boolean inEqualFrames(String topic) {
    return rules(topic).measuresEqualFrames();
  }

  @Override
  public Set<Metric> wanted(String topic, String field) {
    Metric metric = rules(topic).ruleMeasuring(field).metric();
    return metric.isMeasured() ? Set.of(metric) : Set.of();
  }

  @Override
  public Matching matching(String topic) {
    return matchings.getOrDefault(topic, Matching.BY_POSITION);
  }

  @Override
  public Requirements requirements() {
    return requirements;
  }

  /** Whether both have the same matches and checks, which take effect while the runs are read. */
  public boolean readsRunsLike(Tolerances other) {
    return matchings.equals(other.matchings) && requirements.equals(other.requirements);
  }
}
