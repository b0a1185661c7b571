package dev.reprise.views.frame;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FieldDifference;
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

  private final Map<String, Standing> standings;
  private final Map<String, String> reasons;
  private final Spot landing;

  private FieldRuleOutcome(
      Map<String, Standing> standings, Map<String, String> reasons, Spot landing) {
    this.standings = standings;
    this.reasons = reasons;
    this.landing = landing;
  }

  /** Takes as long as a comparison of both frames. */
  static FieldRuleOutcome of(LoadedFrame baseline, LoadedFrame candidate, FrameContext grounds) {
    PairJudge.Result result = grounds.ask(baseline, candidate);
    Map<String, Standing> standings = new HashMap<>();
    Map<String, String> reasons = new HashMap<>();
    for (String part : result.uncomparedHeaderParts()) {
      standings.put(LoadedFrame.HEADER + "." + part, Standing.TOLERATED);
      reasons.put(LoadedFrame.HEADER + "." + part, "not compared");
    }
    result
        .rules()
        .forEach((field, rule) -> reasons.put(rowOf(FieldNames.unescaped(field)), rule.describe()));
    for (FieldDifference difference : result.differing()) {
      FieldNames.outwards(rowOf(difference.field()))
          .forEach(field -> standings.put(FieldNames.unescaped(field), Standing.TOLERATED));
    }
    for (FieldDifference difference : result.failing()) {
      FieldNames.outwards(rowOf(difference.field()))
          .forEach(field -> standings.put(FieldNames.unescaped(field), Standing.FAILS));
    }
    return new FieldRuleOutcome(
        standings,
        reasons,
        spot(
            baseline,
            candidate,
            result.fails() ? result.failing() : result.differing(),
            result.firstByte()));
  }

  /** Of a field, without indexes, that is known to differ. */
  Standing standing(String field) {
    return standings.getOrDefault(field, Standing.DIFFERS);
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
    String path =
        fields.stream()
            .map(field -> rowOf(field.path()))
            .filter(named -> baseline.rangeOf(named) != null || candidate.rangeOf(named) != null)
            .findFirst()
            .orElseGet(() -> (inBaseline ? baseline : candidate).pathAt(frameOffset));
    return new Spot(path, inBaseline ? Side.BASELINE : Side.CANDIDATE, frameOffset);
  }

  private static String rowOf(String verdictPath) {
    return HEADER_ROWS.getOrDefault(verdictPath, verdictPath);
  }
}
