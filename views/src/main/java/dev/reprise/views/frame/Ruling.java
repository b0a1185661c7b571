package dev.reprise.views.frame;

import dev.reprise.engine.measure.FrameDifference;
import dev.reprise.engine.measure.FrameMeasurer;
import dev.reprise.engine.metric.Metric;
import dev.reprise.engine.metric.Rule;
import dev.reprise.engine.pair.Side;
import dev.reprise.engine.verdict.Divergence;
import dev.reprise.engine.verdict.FieldDifference;
import dev.reprise.engine.verdict.FieldNames;
import dev.reprise.engine.verdict.RuleResult;
import dev.reprise.views.model.Spot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Sorts the differing fields of one pair into those that fail and those that pass. A verdict names
 * the failing fields of a topic's first divergence only, so in later failing frames its rules are
 * applied to the engine's measurements of the pair.
 */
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
    FrameDifference measured = measure(recorded, replayed, grounds);
    Divergence named = grounds.isFirst() ? grounds.first() : null;
    List<FieldDifference> failing =
        named != null
            ? named.fields()
            : measured.fields().stream()
                .filter(field -> grounds.diverged() && !passes(field, measured, grounds))
                .toList();
    Map<String, Standing> standings = new HashMap<>();
    Map<String, String> reasons = new HashMap<>();
    for (String part : uncomparedHeaderParts(grounds)) {
      standings.put(LoadedFrame.HEADER + "." + part, Standing.TOLERATED);
      reasons.put(LoadedFrame.HEADER + "." + part, "not compared");
    }
    for (FieldDifference difference : measured.fields()) {
      FieldNames.outwards(rowOf(difference.field()))
          .forEach(field -> standings.put(field, Standing.TOLERATED));
      grounds
          .ruleFor(difference.field())
          .ifPresent(rule -> reasons.put(rowOf(difference.field()), rule.describe()));
    }
    for (FieldDifference difference : failing) {
      FieldNames.outwards(rowOf(difference.field()))
          .forEach(field -> standings.put(field, Standing.FAILS));
    }
    int frameOffset =
        named != null ? named.firstDifferingByte() : firstByte(measured, failing, grounds);
    boolean inEncoding = failing.isEmpty() && grounds.diverged() && measured.encodingByte() >= 0;
    List<FieldDifference> candidates =
        failing.isEmpty() && !inEncoding ? measured.fields() : failing;
    return new Ruling(standings, reasons, spot(recorded, replayed, candidates, frameOffset));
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

  private static FrameDifference measure(
      LoadedFrame recorded, LoadedFrame replayed, Grounds grounds) {
    Map<String, Set<Metric>> metrics = new HashMap<>();
    for (RuleResult result : grounds.rules()) {
      if (grounds.diverged() && result.rule().metric().isMeasured()) {
        metrics.put(result.field(), Set.of(result.rule().metric()));
      }
    }
    return new FrameMeasurer(
            _ -> recorded.decoding(),
            _ -> replayed.decoding(),
            grounds.options(),
            metrics.isEmpty() ? null : field -> metrics.getOrDefault(field, Set.of()))
        .measure(recorded.frame(), replayed.frame(), grounds.samePlace());
  }

  private static boolean passes(
      FieldDifference difference, FrameDifference measured, Grounds grounds) {
    Rule rule = grounds.ruleFor(difference.field()).orElse(Rule.EXACT);
    if (!rule.metric().isMeasured()) {
      return rule.metric() == Metric.IGNORE;
    }
    return difference.numeric()
        && measured.measures().stream()
            .filter(measure -> measure.field().equals(difference.field()))
            .allMatch(measure -> rule.passes(measure.value(rule)));
  }

  private static List<String> uncomparedHeaderParts(Grounds grounds) {
    if (grounds.options().headerTimes()) {
      return List.of();
    }
    return grounds.options().sequences() && grounds.samePlace()
        ? List.of("timestamp_ns", "step_tag")
        : List.of("timestamp_ns", "step_tag", "sequence");
  }

  private static int firstByte(
      FrameDifference measured, List<FieldDifference> failing, Grounds grounds) {
    if (failing.isEmpty()) {
      return grounds.diverged() && measured.encodingByte() >= 0
          ? measured.encodingByte()
          : measured.firstDifferingByte();
    }
    return failing.size() == measured.fields().size() && measured.bytesDiffer()
        ? measured.firstDifferingByte()
        : failing.getFirst().firstByte();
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
