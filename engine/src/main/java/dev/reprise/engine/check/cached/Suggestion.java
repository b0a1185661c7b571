package dev.reprise.engine.check.cached;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.YamlText;
import dev.reprise.engine.candidate.recording.Diff;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.measure.Measured;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.mcap.schema.TypeCatalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * A tight tolerance file for some runs known to be good. It holds no rule that could hide a real
 * change.
 *
 * @param warnings one for each outside input that differs
 * @param withoutRule one for each field that differs, and that no safe rule passes
 * @param verdicts each run judged by the file
 */
public record Suggestion(
    String yaml,
    boolean hasRules,
    List<String> warnings,
    List<String> withoutRule,
    List<Verdict> verdicts) {
  /**
   * @param margin the share by which bounds exceed the worst error seen
   */
  public static Suggestion of(
      List<DiffRequest> runs, double margin, TypeCatalog types, RunControl control) {
    Map<String, TopicType> topics = new HashMap<>();
    Set<String> inputs = new TreeSet<>();
    Consumer<RuleSurvey> read =
        survey -> {
          for (DiffRequest run : runs) {
            try (Diff diff = Diff.open(run, types, control)) {
              topics.putAll(diff.topicTypes());
              inputs.addAll(diff.outsideInputs());
              Measured _ = diff.measure(survey, survey);
            }
          }
        };
    Map<String, List<Proposal>> proposals =
        RuleSurvey.propose(read, topics, Tolerances.NONE, _ -> true, _ -> true, margin);
    inputs.removeIf(topic -> proposals.getOrDefault(topic, List.of()).isEmpty());
    proposals.keySet().removeAll(inputs);
    List<String> lines = new ArrayList<>();
    List<String> withoutRule = new ArrayList<>();
    proposals.forEach(
        (topic, found) -> {
          lines.addAll(
              lines(topic, found.stream().filter(proposal -> proposal.risk() == null).toList()));
          found.stream()
              .filter(proposal -> proposal.risk() != null)
              .forEach(proposal -> withoutRule.add(topic + ": " + proposal.describeRisk()));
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
        !lines.isEmpty(),
        inputs.stream()
            .map(
                topic ->
                    topic
                        + " differs, and gets no rule because it is an outside input. The bounds"
                        + " therefore also cover what other inputs did; `bag diff` needs --exclude "
                        + topic)
            .toList(),
        withoutRule,
        runs.stream()
            .map(run -> judge(run.excluding(inputs), yaml, topics, types, control))
            .toList());
  }

  private static List<String> lines(String topic, List<Proposal> proposals) {
    List<String> lines = new ArrayList<>();
    proposals.stream()
        .filter(proposal -> !proposal.field().isEmpty())
        .forEach(
            proposal ->
                lines.add("      " + YamlText.key(proposal.field()) + ": " + commented(proposal)));
    if (!lines.isEmpty()) {
      lines.addFirst("    fields:");
    }
    proposals.stream()
        .filter(proposal -> proposal.field().isEmpty())
        .forEach(proposal -> lines.addFirst("    metric: " + commented(proposal)));
    if (!lines.isEmpty()) {
      lines.addFirst("  " + YamlText.key(topic) + ":");
    }
    return lines;
  }

  private static String commented(Proposal proposal) {
    return proposal.rule().yaml()
        + "  # worst observed "
        + Decimals.rounded(proposal.worst())
        + "; "
        + proposal.frames()
        + " frame(s) differ";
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
