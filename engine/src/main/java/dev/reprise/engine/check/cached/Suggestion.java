package dev.reprise.engine.check.cached;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.YamlText;
import dev.reprise.engine.candidate.recording.Diff;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.measure.Measured;
import dev.reprise.engine.compare.measure.Probes;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.mcap.schema.TypeCatalog;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The tightest tolerance file that passes some runs known to be good.
 *
 * @param warnings one for each field that only {@code ignore} could pass, and each outside input
 *     that differs
 * @param withoutRule one for each field that differs, and that any rule would stop checking
 * @param verdicts each run judged by the file, since some differences are beyond any tolerance
 */
public record Suggestion(
    String yaml, List<String> warnings, List<String> withoutRule, List<Verdict> verdicts) {

  /**
   * @param margin the share by which bounds exceed the worst error seen
   */
  public static Suggestion of(
      List<DiffRequest> runs, double margin, TypeCatalog types, RunControl control) {
    Map<String, TopicType> topics = new HashMap<>();
    EvidenceTally tally = new EvidenceTally(topics);
    Map<String, List<TopicType>> typesByTopic = new HashMap<>();
    Set<String> inputs = new TreeSet<>();
    for (DiffRequest run : runs) {
      try (Diff diff = Diff.open(run, types, control)) {
        topics.putAll(diff.topicTypes());
        diff.topicTypes()
            .forEach(
                (topic, type) ->
                    typesByTopic.computeIfAbsent(topic, _ -> new ArrayList<>()).add(type));
        inputs.addAll(diff.outsideInputs());
        Measured _ = diff.measure(Probes.everyNumber(topics), tally);
      }
    }
    List<String> warnings = new ArrayList<>();
    List<String> withoutRule = new ArrayList<>();
    inputs.removeIf(
        topic ->
            tally.byTopic().getOrDefault(topic, Map.of()).values().stream()
                .allMatch(field -> field.differingFrames() == 0));
    inputs.forEach(
        topic ->
            warnings.add(
                topic
                    + " differs, and gets no rule because it is an outside input. The bounds"
                    + " therefore also cover what other inputs did; `bag diff` needs --exclude "
                    + topic));
    List<String> lines = new ArrayList<>();
    tally
        .byTopic()
        .forEach(
            (topic, fields) -> {
              Map<String, String> rules =
                  inputs.contains(topic)
                      ? Map.of()
                      : rules(
                          topic,
                          fields.values(),
                          requireNonNull(typesByTopic.get(topic)),
                          margin,
                          warnings,
                          withoutRule);
              if (!rules.isEmpty()) {
                lines.add("  " + YamlText.key(topic) + ":");
                lines.add("    fields:");
                rules.forEach(
                    (field, rule) -> lines.add("      " + YamlText.key(field) + ": " + rule));
              }
            });
    String yaml =
        "# From "
            + runs.size()
            + " run(s) known to be good. Each bound is the worst error seen plus a margin of "
            + Decimals.rounded(100 * margin)
            + "%.\n"
            + (lines.isEmpty() ? "topics: {}\n" : "topics:\n" + String.join("\n", lines) + "\n");
    return new Suggestion(
        yaml,
        warnings,
        withoutRule,
        runs.stream()
            .map(run -> judge(run.excluding(inputs), yaml, topics, types, control))
            .toList());
  }

  private static Map<String, String> rules(
      String topic,
      Collection<FieldEvidence> fields,
      List<TopicType> types,
      double margin,
      List<String> warnings,
      List<String> withoutRule) {
    Map<String, String> rules = new LinkedHashMap<>();
    Set<String> ignored =
        fields.stream()
            .filter(field -> field.differingFrames() > 0 && !field.measurable())
            .map(FieldEvidence::field)
            .collect(Collectors.toSet());
    for (FieldEvidence field : fields) {
      Rule rule = field.tightest(margin);
      if (field.differingFrames() == 0
          || FieldNames.outwards(FieldNames.parent(field.field())).anyMatch(ignored::contains)) {
        continue;
      }
      if (types.stream().anyMatch(type -> EvidenceTally.isDiscrete(type, field.field()))) {
        withoutRule.add(
            topic
                + ": field '"
                + field.field()
                + "' is a flag, an enum or bytes that the schema does not explain, so any rule"
                + " that passes these runs could hide a real change");
        continue;
      }
      if (types.stream().noneMatch(type -> type.takesRule(field.field()))) {
        continue;
      }
      Optional<String> stamp = FieldNames.stampOrCounter(field.field());
      if (stamp.isPresent()) {
        rules.put(
            stamp.get(), Rule.IGNORE.yaml() + "  # a stamp or counter that differs between runs");
      } else if (field.measurable()) {
        rules.put(
            field.field(),
            rule.yaml()
                + "  # worst observed "
                + Decimals.compact(field.worstAbs())
                + "; "
                + field.differingFrames()
                + " frame(s) differ");
      } else {
        rules.put(
            field.field(),
            rule.yaml()
                + "  # REVIEW: differs in "
                + field.differingFrames()
                + " frame(s) in a way that no bound can express");
        warnings.add(
            topic
                + ": field '"
                + field.field()
                + "' differs as text, in length or in being finite, so the file ignores it"
                + " altogether");
      }
    }
    return rules;
  }

  private static Verdict judge(
      DiffRequest run,
      String yaml,
      Map<String, TopicType> topics,
      TypeCatalog types,
      RunControl control) {
    try (Diff diff = Diff.open(run, types, control)) {
      Map<String, TopicType> known = new HashMap<>(topics);
      known.putAll(diff.topicTypes());
      return diff.judge(ToleranceFile.parse(yaml, "the suggested file", known).requireValid());
    }
  }
}
