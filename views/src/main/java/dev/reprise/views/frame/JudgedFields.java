package dev.reprise.views.frame;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FieldMark;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.PairJudge;
import dev.reprise.views.model.FrameLocation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The engine's judgement of one pair, arranged by the rows that show it. */
final class JudgedFields {
  static final JudgedFields NONE = new JudgedFields(Map.of(), Map.of(), FrameLocation.NONE);

  private static final Map<String, String> HEADER_ROWS =
      Map.of(
          "(frame sequence)",
          LoadedFrame.HEADER + ".sequence",
          "(frame timestamp_ns)",
          LoadedFrame.HEADER + ".timestamp_ns");

  private final Map<String, FieldMark> marks;
  private final Map<String, String> reasons;
  private final FrameLocation firstDifference;

  private JudgedFields(
      Map<String, FieldMark> marks, Map<String, String> reasons, FrameLocation firstDifference) {
    this.marks = marks;
    this.reasons = reasons;
    this.firstDifference = firstDifference;
  }

  /** Takes as long as a comparison of both frames. */
  static JudgedFields of(LoadedFrame baseline, LoadedFrame candidate, FrameContext context) {
    PairJudge.Result result = context.ask(baseline, candidate);
    Map<String, FieldMark> marks = new HashMap<>();
    Map<String, String> reasons = new HashMap<>();
    for (String part : result.uncomparedHeaderParts()) {
      marks.put(LoadedFrame.HEADER + "." + part, FieldMark.TOLERATED);
      reasons.put(LoadedFrame.HEADER + "." + part, "not compared");
    }
    result
        .rules()
        .forEach((field, rule) -> reasons.put(rowOf(FieldNames.unescaped(field)), rule.describe()));
    for (FieldDifference difference : result.differing()) {
      FieldNames.outwards(rowOf(difference.field()))
          .forEach(field -> marks.put(FieldNames.unescaped(field), FieldMark.TOLERATED));
    }
    for (FieldDifference difference : result.failing()) {
      FieldNames.outwards(rowOf(difference.field()))
          .forEach(field -> marks.put(FieldNames.unescaped(field), FieldMark.FAILS));
    }
    return new JudgedFields(
        marks,
        reasons,
        location(
            baseline,
            candidate,
            result.fails() ? result.failing() : result.differing(),
            result.firstByte()));
  }

  /** Of a field, without indexes, that is known to differ. */
  FieldMark mark(String field) {
    return marks.getOrDefault(field, FieldMark.DIFFERS);
  }

  /** The rule that applies to a differing field, or empty. */
  String reason(String field) {
    return reasons.getOrDefault(field, "");
  }

  /** The first failing field and byte; where nothing fails, the first compared ones that differ. */
  FrameLocation firstDifference() {
    return firstDifference;
  }

  private static FrameLocation location(
      LoadedFrame baseline, LoadedFrame candidate, List<FieldDifference> fields, int frameOffset) {
    if (frameOffset < 0) {
      return FrameLocation.NONE;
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
      return new FrameLocation(
          candidate.pathAt(first.firstByte()), Side.CANDIDATE, first.firstByte());
    }
    String path =
        first == null
            ? (inBaseline ? baseline : candidate).pathAt(frameOffset)
            : baseline.byKey(rowOf(first.path()));
    return new FrameLocation(path, inBaseline ? Side.BASELINE : Side.CANDIDATE, frameOffset);
  }

  private static String rowOf(String verdictPath) {
    return HEADER_ROWS.getOrDefault(verdictPath, verdictPath);
  }
}
