package dev.reprise.engine.tolerance;

import dev.reprise.engine.measure.Probes;
import dev.reprise.engine.measure.TopicType;
import dev.reprise.engine.metric.Metric;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A valid tolerance file. What it does not name stays exact. Any thread may use it. */
public final class Tolerances implements Probes {
  public static final Tolerances NONE =
      new Tolerances("", "", new Document(null, List.of()), Map.of(), List.of());

  private final String fileName;
  private final String text;
  private final Document document;
  private final Map<String, TopicType> types;
  private final List<String> warnings;
  private final Map<String, TopicRules> byTopic = new ConcurrentHashMap<>();

  Tolerances(
      String fileName,
      String text,
      Document document,
      Map<String, TopicType> types,
      List<String> warnings) {
    this.text = text;
    this.fileName = fileName;
    this.document = document;
    this.types = types;
    this.warnings = warnings;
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
    TopicType type = types.get(topic);
    return type == null || type.trees().isEmpty()
        ? TopicRules.EXACT
        : byTopic.computeIfAbsent(topic, _ -> new TopicRules(document, topic, type));
  }

  @Override
  public boolean any(String topic) {
    return rules(topic).measuresAnything();
  }

  @Override
  public Set<Metric> wanted(String topic, String field) {
    Metric metric = rules(topic).ruleFor(field).metric();
    return metric.isMeasured() ? Set.of(metric) : Set.of();
  }
}
