package dev.reprise.engine.compare.judge;

import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.measure.FrameDifference;
import dev.reprise.engine.compare.measure.FrameMeasurer;
import dev.reprise.engine.compare.measure.MeasureOptions;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.tolerance.TopicRules;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.compare.verdict.PairJudge;
import dev.reprise.engine.report.Result;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Passes one pair through the same measuring and judging as a whole comparison. */
public record SinglePair(MeasureOptions options, Strictness strictness, Tolerances tolerances)
    implements PairJudge {
  public static final PairJudge EXACT =
      new SinglePair(MeasureOptions.EVERY_BYTE, Strictness.EXACT, Tolerances.NONE);

  @Override
  public Matching matching(String topic) {
    return options.matching(topic).and(tolerances.matching(topic));
  }

  @Override
  public Result judge(
      String topic,
      Frame baseline,
      Decoding baselineDecoding,
      Frame candidate,
      Decoding candidateDecoding,
      boolean samePlace) {
    FrameDifference difference =
        new FrameMeasurer(
                _ -> baselineDecoding,
                _ -> candidateDecoding,
                options,
                tolerances.of(topic),
                topic,
                tolerances.matching(topic))
            .measure(baseline, candidate, samePlace);
    TopicRules rules = tolerances.rules(topic);
    TopicJudge judge = new TopicJudge(topic, strictness, rules, new FrameSamples.Budget(), null);
    FrameRef anywhere = new FrameRef(0, FrameRef.NO_STEP, 0, 0, null);
    judge.differing(new Observation.Differing(topic, anywhere, anywhere, difference, false));
    Divergence failure = judge.first(false);
    Map<String, Rule> relaxed = new HashMap<>();
    difference.fields().stream()
        .filter(rules::covers)
        .forEach(field -> relaxed.put(field.field(), rules.ruleFor(field.field())));
    List<String> uncompared =
        new ArrayList<>(options.headerTimes() ? List.of() : List.of("timestamp_ns", "step_tag"));
    if (!options.sequences() || !samePlace) {
      uncompared.add("sequence");
    }
    return new Result(
        difference.fields(),
        failure == null ? List.of() : failure.fields(),
        failure != null,
        relaxed,
        failure == null ? difference.firstDifferingByte() : failure.firstDifferingByte(),
        uncompared);
  }
}
