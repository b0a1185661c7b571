package dev.reprise.engine.report.saved;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.judge.SinglePair;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.measure.MeasureOptions;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.PairJudge;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Marks the fields of a first divergence by what the report says of them, and not by judging again,
 * so that the two cannot disagree.
 */
public record ReportedPair(SavedReport report, ReportedTopic reported) implements PairJudge {
  @Override
  public Result judge(
      String topic,
      Frame baseline,
      Decoding baselineDecoding,
      Frame candidate,
      Decoding candidateDecoding,
      boolean samePlace) {
    MeasureOptions options =
        report.isDiff() ? new MeasureOptions(false, true, Map.of()) : MeasureOptions.EVERY_BYTE;
    Result exact =
        new SinglePair(options, Strictness.EXACT, Tolerances.NONE)
            .judge(topic, baseline, baselineDecoding, candidate, candidateDecoding, samePlace);
    Set<String> failing =
        reported
            .json()
            .at("/first_divergence/fields")
            .valueStream()
            .map(field -> withoutIndexes(field.path("path").asText()))
            .collect(Collectors.toSet());
    Map<String, Rule> rules = new HashMap<>();
    List<FieldDifference> explained = new ArrayList<>();
    for (FieldDifference difference : exact.differing()) {
      JsonNode rule = ruleFor(difference.field());
      Arrays.stream(Metric.values())
          .filter(metric -> metric.spelling().equals(rule.path("metric").asText()))
          .map(
              metric ->
                  new Rule(metric, rule.path("bound").asDouble(Double.POSITIVE_INFINITY), false))
          .forEach(known -> rules.put(difference.field(), known));
      // A report cuts a long list of failing fields, so being absent from it proves nothing.
      if (failing.contains(withoutIndexes(difference.path()))
          || rule.path("failed_frames").asLong(1) == 0) {
        explained.add(difference);
      }
    }
    return new Result(
        explained,
        explained.stream()
            .filter(difference -> failing.contains(withoutIndexes(difference.path())))
            .toList(),
        true,
        rules,
        (int)
            Math.min(
                reported.firstDifferingByte().orElse(-1),
                Math.max(baseline.data().byteSize(), candidate.data().byteSize()) - 1),
        exact.uncomparedHeaderParts());
  }

  private static String withoutIndexes(String path) {
    return path.replaceAll("\\[\\d+]", "");
  }

  private JsonNode ruleFor(String field) {
    return FieldNames.outwards(field)
        .flatMap(
            outer ->
                reported
                    .json()
                    .path("rules")
                    .valueStream()
                    .filter(rule -> rule.path("field").asText().equals(outer)))
        .findFirst()
        .orElse(Json.object());
  }
}
