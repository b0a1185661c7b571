package dev.reprise.views.frame;

import dev.reprise.engine.measure.MeasureOptions;
import dev.reprise.engine.metric.Metric;
import dev.reprise.engine.metric.Rule;
import dev.reprise.engine.verdict.Divergence;
import dev.reprise.engine.verdict.FieldNames;
import dev.reprise.engine.verdict.FrameRef;
import dev.reprise.engine.verdict.RuleResult;
import dev.reprise.engine.verdict.SecondRecording;
import dev.reprise.engine.verdict.TopicResult;
import dev.reprise.engine.verdict.Verdict;
import dev.reprise.views.model.TopicLane;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a verdict says about one pair of frames.
 *
 * @param options those of the comparison that gave the verdict
 * @param samePlace whether both frames have the same index in their topics
 * @param first the topic's first divergence, which need not be this pair
 */
record Grounds(
    MeasureOptions options,
    boolean samePlace,
    boolean diverged,
    List<RuleResult> rules,
    @Nullable Divergence first,
    boolean isFirst) {
  static final Grounds EXACT =
      new Grounds(MeasureOptions.EVERY_BYTE, true, true, List.of(), null, false);

  static Grounds of(
      @Nullable Verdict verdict, TopicLane topic, int recordedIndex, int replayedIndex) {
    TopicResult result = topic.result();
    if (verdict == null || result == null || recordedIndex < 0) {
      return EXACT;
    }
    Divergence first = result.first();
    FrameRef firstFrame = first == null ? null : first.recorded();
    return new Grounds(
        options(verdict.subject().second()),
        recordedIndex == replayedIndex,
        result.marks().diverged().get(recordedIndex),
        result.rules(),
        first,
        firstFrame != null && firstFrame.index() == recordedIndex);
  }

  /** The field's own metric, or else an {@code ignore} on it or around it. */
  Optional<Rule> ruleFor(String field) {
    Optional<Rule> metric =
        rules.stream()
            .filter(result -> result.field().equals(field))
            .map(RuleResult::rule)
            .findFirst();
    // The verdict lists no bit_exact rules, but one inside an ignored message shows by failing.
    boolean knownToFail =
        first != null && first.fields().stream().anyMatch(failed -> failed.field().equals(field));
    if (metric.isPresent() || knownToFail) {
      return metric;
    }
    return rules.stream()
        .filter(
            result ->
                result.rule().metric() == Metric.IGNORE && FieldNames.within(field, result.field()))
        .map(RuleResult::rule)
        .findFirst();
  }

  private static MeasureOptions options(@Nullable SecondRecording second) {
    if (second == null) {
      return MeasureOptions.EVERY_BYTE;
    }
    List<String> flags = second.flags();
    boolean sequences = !flags.contains("--overlap-only");
    Map<String, String> arrayKeys = new HashMap<>();
    for (int i = 1; i < flags.size(); i++) {
      if (flags.get(i - 1).equals("--pair-by")) {
        sequences &= flags.get(i).equals("position");
      } else if (flags.get(i - 1).equals("--match-by")) {
        String[] arrayAndKey = flags.get(i).split("=", 2);
        arrayKeys.put(arrayAndKey[0], arrayAndKey[1]);
      }
    }
    return new MeasureOptions(false, sequences, arrayKeys);
  }
}
