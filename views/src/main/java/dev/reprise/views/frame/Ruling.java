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
final class Ruling {
  static final Ruling NONE = new Ruling(Map.of(), Map.of(), Spot.NONE);

  private static final Map<String, String> HEADER_ROWS =
      Map.of(
          "(frame sequence)",
          LoadedFrame.HEADER + ".sequence",
          "(frame timestamp_ns)",
          LoadedFrame.HEADER + ".timestamp_ns");

  private final Map<String, Standing> standings;
  private final Map<String, String> reasons;
  private final Spot landing;

  private Ruling(Map<String, Standing> standings, Map<String, String> reasons, Spot landing) {
    this.standings = standings;
    this.reasons = reasons;
    this.landing = landing;
  }

  /** Takes as long as a comparison of both frames. */
  static Ruling of(LoadedFrame recorded, LoadedFrame replayed, Grounds grounds) {
    PairJudge.Result result = grounds.ask(recorded, replayed);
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
    return new Ruling(
        standings,
        reasons,
        spot(
            recorded,
            replayed,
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
      LoadedFrame recorded, LoadedFrame replayed, List<FieldDifference> fields, int frameOffset) {
    if (frameOffset < 0) {
      return Spot.NONE;
    }
    boolean inRecorded = frameOffset < recorded.sizeBytes();
    String path =
        fields.stream()
            .map(field -> rowOf(field.path()))
            .filter(named -> recorded.rangeOf(named) != null || replayed.rangeOf(named) != null)
            .findFirst()
            .orElseGet(() -> (inRecorded ? recorded : replayed).pathAt(frameOffset));
    return new Spot(path, inRecorded ? Side.BASELINE : Side.CANDIDATE, frameOffset);
  }

  private static String rowOf(String verdictPath) {
    return HEADER_ROWS.getOrDefault(verdictPath, verdictPath);
  }
}
