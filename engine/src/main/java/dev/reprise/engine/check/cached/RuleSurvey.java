package dev.reprise.engine.check.cached;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.Probes;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.tolerance.Tolerances;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Reads whole comparisons to find, for each field that differs, the rule that fits it. */
final class RuleSurvey implements Probes, Consumer<Observation> {
  private final Map<String, TopicType> types;
  private final Tolerances present;
  private final Predicate<String> isSurveyed;
  private final Set<String> costly;
  private final Map<String, TopicSurvey> topics = new TreeMap<>();

  /** Names a finished survey of one topic. */
  record Key(String topic, boolean costly) {}

  private RuleSurvey(
      Map<String, TopicType> types,
      Tolerances present,
      Predicate<String> isSurveyed,
      Set<String> costly) {
    this.types = types;
    this.present = present;
    this.isSurveyed = isSurveyed;
    this.costly = costly;
  }

  /**
   * By topic. It reads once more where an image, a grid or a cloud needs a metric of its own.
   *
   * @param read measures each comparison with the survey as its probes and its sink
   * @param types must hold a topic by the time that it is read
   * @param chosen which fields of the surveyed topics get a rule
   */
  static Map<String, List<Proposal>> propose(
      Consumer<RuleSurvey> read,
      Map<String, TopicType> types,
      Tolerances present,
      Predicate<String> isSurveyed,
      Predicate<String> chosen,
      double margin) {
    Map<String, List<Proposal>> proposals = new TreeMap<>();
    Set<String> again = new HashSet<>();
    RuleSurvey first = new RuleSurvey(types, present, isSurveyed, Set.of());
    read.accept(first);
    first.topics.forEach(
        (name, topic) -> {
          List<Proposal> found = topic.proposals(chosen, margin);
          proposals.put(name, found);
          if (topic.needsCostlyMetrics(found)) {
            again.add(name);
          }
        });
    if (!again.isEmpty()) {
      RuleSurvey second = new RuleSurvey(types, present, again::contains, again);
      read.accept(second);
      second.topics.forEach((name, topic) -> proposals.put(name, topic.proposals(chosen, margin)));
    }
    return proposals;
  }

  /**
   * The same for one topic, without reading where an earlier survey measured all that is needed.
   *
   * @param kept the surveys of the same runs, matched in the same way; new ones are added
   */
  static List<Proposal> proposeFor(
      Consumer<RuleSurvey> read,
      Map<String, TopicType> types,
      Tolerances present,
      String topic,
      Predicate<String> chosen,
      Map<Key, TopicSurvey> kept) {
    Function<Boolean, TopicSurvey> survey =
        costly ->
            Optional.ofNullable(kept.get(new Key(topic, costly)))
                .flatMap(earlier -> earlier.under(present.rules(topic)))
                .orElseGet(
                    () -> {
                      RuleSurvey fresh =
                          new RuleSurvey(
                              types, present, topic::equals, costly ? Set.of(topic) : Set.of());
                      read.accept(fresh);
                      kept.put(new Key(topic, costly), fresh.topic(topic));
                      return fresh.topic(topic);
                    });
    TopicSurvey first = survey.apply(false);
    List<Proposal> found = first.proposals(chosen, Proposal.USUAL_MARGIN);
    return first.needsCostlyMetrics(found)
        ? survey.apply(true).proposals(chosen, Proposal.USUAL_MARGIN)
        : found;
  }

  @Override
  public boolean any(String topic) {
    TopicType type = types.get(topic);
    return type != null && !type.trees().isEmpty() && isSurveyed.test(topic);
  }

  @Override
  public Set<Metric> wanted(String topic, String field) {
    return topic(topic).wanted(field);
  }

  @Override
  public void accept(Observation observation) {
    if (any(observation.topic())) {
      if (observation instanceof Observation.Differing pair) {
        topic(pair.topic()).add(pair.difference());
      } else if (observation instanceof Observation.Frames frames) {
        topic(frames.topic()).add(frames);
      }
    }
  }

  private TopicSurvey topic(String name) {
    return topics.computeIfAbsent(
        name,
        _ ->
            new TopicSurvey(
                requireNonNull(types.get(name)), present.rules(name), costly.contains(name)));
  }

  @Override
  public Matching matching(String topic) {
    return present.matching(topic);
  }
}
