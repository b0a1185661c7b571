package dev.reprise.engine.report;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.match.RosPort;
import dev.reprise.engine.compare.metric.Close;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.Scalars;
import dev.reprise.engine.compare.verdict.Deviation;
import dev.reprise.engine.compare.verdict.Evidence;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.FieldSummary;
import dev.reprise.engine.compare.verdict.PlaceDifference;
import dev.reprise.engine.compare.verdict.RuleResult;
import dev.reprise.engine.compare.verdict.SampledPair;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.meaning.Times;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds one topic's peaks, worst frame and curves in the pairs that its comparison kept. */
final class OverRunEvidence {
  private static final int FIELDS_KEPT = 64;

  /** A peak, with the pair that has it. */
  record Found(OverRun.Peak peak, SampledPair pair) {}

  private final TopicResult topic;
  private final Evidence.Topic evidence;
  private final Lanes lanes;
  private final SeriesReader series;

  /** By field. */
  private final Map<String, Found> peaks = new LinkedHashMap<>();

  OverRunEvidence(TopicResult topic, Evidence.Topic evidence, Matching matching, Lanes lanes) {
    this.topic = topic;
    this.evidence = evidence;
    this.lanes = lanes;
    series = new SeriesReader(evidence.samples(), matching.streams(), lanes);
    for (SampledPair pair : evidence.samples()) {
      if (pair.peak()) {
        pair.places().forEach(place -> notePeak(pair, place));
      }
    }
  }

  /**
   * @param mostPlots of series and errors together
   * @param draw makes the pictures of a pair
   */
  OverRun result(
      boolean finalOutput,
      int mostPlots,
      Function<SampledPair, List<FirstDivergence.Picture>> draw) {
    List<String> fields = plottedFields();
    List<Found> shown =
        fields.stream()
            .flatMap(field -> Stream.ofNullable(peaks.get(field)))
            .limit(mostPlots)
            .toList();
    List<OverRun.Series> both = series.read(shown, this::band);
    Set<String> told =
        both.stream()
            .filter(
                one -> one.frame() == null && (one.band() != null || ruleOf(one.field()) == null))
            .map(OverRun.Series::field)
            .collect(Collectors.toSet());
    List<FirstDivergence.Curve> errors = new ArrayList<>();
    for (String field : fields) {
      Evidence.ErrorCurve curve = evidence.curves().get(field);
      // A rule's curve is always shown, since only it says how near the field came to its bound.
      if (curve != null
          && !told.contains(field)
          && (curve.rule() == null ? both.size() : 0) + errors.size() < mostPlots) {
        errors.add(FirstDivergence.Curve.of(field, curve, topic.baselineFrames()));
      }
    }
    return new OverRun(
        finalOutput,
        worstFrame(fields, draw),
        Stream.concat(fields.stream(), peaks.keySet().stream())
            .distinct()
            .flatMap(field -> Stream.ofNullable(peaks.get(field)))
            .map(Found::peak)
            .toList(),
        both,
        errors);
  }

  private void notePeak(SampledPair pair, PlaceDifference place) {
    if (place.kind() == FieldDifference.Kind.VALUE
        && place.baseline() instanceof Value.Scalar baseline
        && place.candidate() instanceof Value.Scalar candidate) {
      double size = Scalars.distance(baseline, candidate);
      Found known = peaks.get(place.field());
      if (Double.isFinite(size)
          && size > (known == null ? 0 : Math.abs(known.peak().difference()))) {
        OverRun.Peak peak =
            new OverRun.Peak(
                place.field(),
                place.path(),
                requireNonNull(pair.baseline()).ref().index(),
                lanes.seconds(pair.timeNs()),
                Values.show(baseline),
                Values.show(candidate),
                Scalars.isLess(candidate, baseline) ? -size : size);
        peaks.put(place.field(), new Found(peak, pair));
      }
    }
  }

  /**
   * Those that fail come first, and then those that a rule lets pass. A time's parts and ignored
   * fields say nothing as curves.
   */
  private List<String> plottedFields() {
    List<String> ignored =
        topic.rules().stream()
            .filter(rule -> rule.rule().ignores())
            .map(RuleResult::field)
            .toList();
    List<String> changed = topic.fields().changed().stream().map(FieldSummary::field).toList();
    return Stream.of(
            Optional.ofNullable(topic.first()).stream()
                .flatMap(first -> first.fields().stream())
                .map(FieldDifference::field),
            topic.rules().stream().filter(rule -> rule.failedFrames() > 0).map(RuleResult::field),
            changed.stream().filter(field -> ruleOf(field) == null),
            topic.rules().stream().filter(rule -> rule.absorbedFrames() > 0).map(RuleResult::field))
        .flatMap(fields -> fields)
        .distinct()
        .filter(field -> !isTime(field))
        .filter(
            field ->
                ruleOf(field) != null
                    || ignored.stream().noneMatch(outer -> FieldNames.within(field, outer)))
        .toList();
  }

  private static boolean isTime(String field) {
    String name = field.isEmpty() ? "" : FieldNames.names(field).getLast();
    return Times.isPart(name) || Times.isStampName(name) || name.equals(RosPort.COUNTER);
  }

  private @Nullable Rule ruleOf(String field) {
    Evidence.ErrorCurve curve = evidence.curves().get(field);
    return curve == null ? null : curve.rule();
  }

  /** Null unless the field's rule bounds each of its numbers. */
  private OverRun.@Nullable Band band(OverRun.Peak peak) {
    Rule rule = ruleOf(peak.field());
    if (rule == null || !Double.isFinite(rule.bound())) {
      return null;
    }
    return switch (rule.metric()) {
      case ErrorSize.MAX_ABS -> new OverRun.Band(rule.bound(), 0);
      case ErrorSize.MAX_REL -> new OverRun.Band(0, rule.bound());
      case ErrorSize.RMSE -> peak.path().contains("[") ? null : new OverRun.Band(rule.bound(), 0);
      case Close close -> new OverRun.Band(rule.bound(), close.rel());
      default -> null;
    };
  }

  /** Where a pose, an image or a cloud is furthest off, and else where the first field is. */
  private OverRun.@Nullable WorstFrame worstFrame(
      List<String> fields, Function<SampledPair, List<FirstDivergence.Picture>> draw) {
    return Stream.concat(
            evidence.deviations().stream().flatMap(OverRunEvidence::worstOf),
            fields.stream()
                .flatMap(field -> Stream.ofNullable(peaks.get(field)))
                .map(found -> Map.entry(found.peak().field(), found.peak().frame())))
        .flatMap(
            worst ->
                evidence.samples().stream()
                    .filter(
                        pair ->
                            pair.baseline() != null
                                && pair.baseline().ref().index() == worst.getValue())
                    .limit(1)
                    .map(pair -> describe(worst.getKey(), worst.getValue(), pair, draw)))
        .findFirst()
        .orElse(null);
  }

  private static Stream<Map.Entry<String, Long>> worstOf(Deviation deviation) {
    return switch (deviation) {
      case Deviation.Position moved -> Stream.of(Map.entry(moved.field(), moved.frame()));
      case Deviation.Orientation turned -> Stream.of(Map.entry(turned.field(), turned.frame()));
      case Deviation.Content content -> Stream.of(Map.entry(content.field(), content.frame()));
      default -> Stream.empty();
    };
  }

  /** Of an array, only the element that differs most is listed. */
  private OverRun.WorstFrame describe(
      String by,
      long frame,
      SampledPair pair,
      Function<SampledPair, List<FirstDivergence.Picture>> draw) {
    Map<List<Object>, PlaceDifference> byField = new LinkedHashMap<>();
    pair.places()
        .forEach(
            place ->
                byField.merge(
                    List.of(place.field(), place.kind()),
                    place,
                    (known, next) -> size(next) > size(known) ? next : known));
    boolean isFirst =
        topic.first() != null
            && topic.first().baseline() != null
            && topic.first().baseline().index() == frame;
    return new OverRun.WorstFrame(
        by,
        frame,
        lanes.seconds(pair.timeNs()),
        byField.values().stream()
            .limit(FIELDS_KEPT)
            .map(place -> FirstDivergence.Field.of(place.asField()))
            .toList(),
        Math.max(0, byField.size() - FIELDS_KEPT),
        isFirst ? List.of() : draw.apply(pair));
  }

  private static double size(PlaceDifference place) {
    double size =
        place.baseline() instanceof Value.Scalar baseline
                && place.candidate() instanceof Value.Scalar candidate
            ? Scalars.distance(baseline, candidate)
            : 0;
    return Double.isFinite(size) ? size : 0;
  }
}
