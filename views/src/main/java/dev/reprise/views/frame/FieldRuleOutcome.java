package dev.reprise.views.frame;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FieldMark;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.PairJudge;
import dev.reprise.views.model.Spot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The engine's judgement of one pair, arranged by the rows that show it. */
final class FieldRuleOutcome {
  static final FieldRuleOutcome NONE = new FieldRuleOutcome(Map.of(), Map.of(), Spot.NONE);

  private static final Map<String, String> HEADER_ROWS =
      Map.of(
          "(frame sequence)",
          LoadedFrame.HEADER + ".sequence",
          "(frame timestamp_ns)",
          LoadedFrame.HEADER + ".timestamp_ns");

  private final Map<String, FieldMark> outcomes;
  private final Map<String, String> reasons;
  private final Spot landing;

  private FieldRuleOutcome(
      Map<String, FieldMark> outcomes, Map<String, String> reasons, Spot landing) {
    this.outcomes = outcomes;
    this.reasons = reasons;
    this.landing = landing;
  }

  /** Takes as long as a comparison of both frames. */
  static FieldRuleOutcome of(LoadedFrame baseline, LoadedFrame candidate, FrameContext context) {
    PairJudge.Result result = context.ask(baseline, candidate);
    Map<String, FieldMark> outcomes = new HashMap<>();
    Map<String, String> reasons = new HashMap<>();
    for (String part : result.uncomparedHeaderParts()) {
      outcomes.put(LoadedFrame.HEADER + "." + part, FieldMark.TOLERATED);
      reasons.put(LoadedFrame.HEADER + "." + part, "not compared");
    }
    result
        .rules()
        .forEach((field, rule) -> reasons.put(rowOf(FieldNames.unescaped(field)), rule.describe()));
    for (FieldDifference difference : result.differing()) {
      FieldNames.outwards(rowOf(difference.field()))
          .forEach(field -> outcomes.put(FieldNames.unescaped(field), FieldMark.TOLERATED));
    }
    for (FieldDifference difference : result.failing()) {
      FieldNames.outwards(rowOf(difference.field()))
          .forEach(field -> outcomes.put(FieldNames.unescaped(field), FieldMark.FAILS));
    }
    return new FieldRuleOutcome(
        outcomes,
        reasons,
        spot(
            baseline,
            candidate,
            result.fails() ? result.failing() : result.differing(),
            result.firstByte()));
  }

  /** Of a field, without indexes, that is known to differ. */
  FieldMark outcome(String field) {
    return outcomes.getOrDefault(field, FieldMark.DIFFERS);
  }

  /** The rule that applies to a differing field, or empty. */
  String reason(String field) {
    return reasons.getOrDefault(field, "");
  }

  /** The first failing field and byte; where nothing fails, the first compared ones that differ. */
  Spot landing() {
    return landing;
  }

  private static Spot spot(
      LoadedFrame baseline, LoadedFrame candidate, List<FieldDifference> fields, int frameOffset) {
    if (frameOffset < 0) {
      return Spot.NONE;
    }
    boolean inBaseline = frameOffset < baseline.sizeBytes();
    FieldDifference first =
        fields.stream()
            .filter(
                field ->
                    baseline.rangeOf(rowOf(field.path())) != null
                        || candidate.rangeOf(rowOf(field.path())) != null)
            .findFirst()
            .orElse(null);
    if (first != null
        && first.baseline() == null
        && !candidate.byKey(first.path()).equals(first.path())) {
      // Only the candidate has it, and the indexes in its path may be either side's.
      return new Spot(candidate.pathAt(first.firstByte()), Side.CANDIDATE, first.firstByte());
    }
    String path =
        first == null
            ? (inBaseline ? baseline : candidate).pathAt(frameOffset)
            : baseline.byKey(rowOf(first.path()));
    return new Spot(path, inBaseline ? Side.BASELINE : Side.CANDIDATE, frameOffset);
  }

  private static String rowOf(String verdictPath) {
    return HEADER_ROWS.getOrDefault(verdictPath, verdictPath);
  }
}
