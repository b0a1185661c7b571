package dev.reprise.engine.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.match.StreamMatch;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.PlaceDifference;
import dev.reprise.engine.compare.verdict.SampledPair;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads numbers of both runs from a topic's sampled pairs. The candidate's are the baseline's
 * except where the comparison found a difference, so that elements pair as they did for the
 * verdict.
 *
 * @param streams null if the topic is one stream
 */
record SeriesReader(List<SampledPair> samples, @Nullable StreamMatch streams, Lanes lanes) {
  /** An array of more numbers is drawn over its index, since no one element stands for it. */
  private static final int MAX_SEPARATE_ELEMENTS = 32;

  private static final int COLUMNS = 100;
  private static final int MAX_UNTHINNED_POINTS = 4 * COLUMNS;

  /** NaN where a run has no number. */
  private record Point(double x, double baseline, double candidate) {}

  /** A field that lies inside an image or a cloud gets none. */
  List<OverRun.Series> read(
      List<OverRunEvidence.Found> peaks, Function<OverRun.Peak, OverRun.@Nullable Band> bands) {
    Map<String, List<Point>> points = new HashMap<>();
    Map<String, String> streamsByPath = new HashMap<>();
    Map<String, OverRun.Series> ofArrays = new HashMap<>();
    for (OverRunEvidence.Found found : peaks) {
      String path = found.peak().path();
      SampledPair.Copy baseline = requireNonNull(found.pair().baseline());
      Value.Struct fields = baseline.fields();
      if (fields == null || Values.find(fields, path) == null) {
        continue;
      }
      String outer = path.endsWith("]") ? path.substring(0, path.lastIndexOf('[')) : path;
      if (!(Values.find(fields, outer) instanceof Value.Packed array)
          || array.size() <= MAX_SEPARATE_ELEMENTS) {
        points.put(path, new ArrayList<>());
        streamsByPath.put(path, stream(baseline, fields, path));
      } else if (array.primitive().sizeBytes() > 1) {
        ofArrays.put(path, overIndex(found, outer, array, bands.apply(found.peak())));
      }
    }
    if (!points.isEmpty()) {
      samples.forEach(pair -> addPoints(pair, points, streamsByPath));
    }
    List<OverRun.Series> all = new ArrayList<>();
    for (OverRunEvidence.Found found : peaks) {
      OverRun.Peak peak = found.peak();
      List<Point> overTime = points.getOrDefault(peak.path(), List.of());
      // Of large frames only the peaks are kept, and those make no curve.
      if (overTime.size() > 1 && samples.stream().anyMatch(SampledPair::spread)) {
        String stream = streamsByPath.getOrDefault(peak.path(), "");
        all.add(series(peak.field(), peak.path(), stream, null, bands.apply(peak), overTime));
      } else if (ofArrays.containsKey(peak.path())) {
        all.add(ofArrays.get(peak.path()));
      }
    }
    return all;
  }

  private void addPoints(
      SampledPair pair, Map<String, List<Point>> points, Map<String, String> streamsByPath) {
    SampledPair.Copy some =
        requireNonNull(pair.baseline() == null ? pair.candidate() : pair.baseline());
    Value.Struct fields = some.fields();
    if (fields == null) {
      return;
    }
    List<PlaceDifference> places = new ArrayList<>();
    pair.places()
        .forEach(
            place -> {
              if (points.containsKey(place.path()) || place.kind() != FieldDifference.Kind.VALUE) {
                places.add(place);
              }
            });
    points.forEach(
        (path, line) -> {
          if (stream(some, fields, path).equals(streamsByPath.get(path))) {
            double number = number(Values.find(fields, path));
            line.add(
                new Point(
                    lanes.seconds(pair.timeNs()),
                    pair.baseline() == null ? Double.NaN : number,
                    pair.candidate() == null ? Double.NaN : candidate(pair, path, number, places)));
          }
        });
  }

  private static double candidate(
      SampledPair pair, String path, double baseline, List<PlaceDifference> places) {
    boolean reshaped = false;
    for (PlaceDifference place : places) {
      if (place.path().equals(path) && place.kind() != FieldDifference.Kind.LENGTH) {
        return number(place.candidate());
      }
      reshaped |= path.startsWith(place.path());
    }
    Value.Struct fields = reshaped ? requireNonNull(pair.candidate()).fields() : null;
    Value own = fields == null ? null : Values.find(fields, path);
    return reshaped && (own == null || Double.isNaN(baseline)) ? number(own) : baseline;
  }

  private static OverRun.Series overIndex(
      OverRunEvidence.Found found, String path, Value.Packed array, OverRun.@Nullable Band band) {
    Map<String, Double> differing = new HashMap<>();
    found.pair().places().forEach(place -> differing.put(place.path(), number(place.candidate())));
    // For unequal lengths, the array's own path holds the candidate's.
    double common = differing.getOrDefault(path, (double) array.size());
    List<Point> points = new ArrayList<>();
    for (int i = 0; i < array.size(); i++) {
      double baseline = array.get(i).asDouble();
      points.add(
          new Point(
              i,
              baseline,
              i < common ? differing.getOrDefault(path + "[" + i + "]", baseline) : Double.NaN));
    }
    return series(found.peak().field(), path, "", found.peak().frame(), band, points);
  }

  /** The values that tell the frame's stream, or the element's, from the topic's others. */
  private String stream(SampledPair.Copy frame, Value.Struct fields, String path) {
    return switch (streams) {
      case null -> "";
      case StreamMatch.ByWriter _ ->
          frame.frame().channel().metadata().getOrDefault(StreamMatch.ByWriter.NODE_KEY, "");
      case StreamMatch.ByFields match -> shown(fields, "", match.fields());
      case StreamMatch.ByElements match ->
          shown(fields, path.substring(0, path.indexOf(']') + 1) + ".", match.keys());
    };
  }

  private static String shown(Value.Struct fields, String prefix, List<String> keys) {
    return keys.stream()
        .flatMap(key -> Stream.ofNullable(Values.find(fields, prefix + key)))
        .map(Values::show)
        .collect(joining(", "));
  }

  private static double number(@Nullable Value value) {
    return value instanceof Value.Scalar scalar ? scalar.asDouble() : Double.NaN;
  }

  private static OverRun.Series series(
      String field,
      String path,
      String stream,
      @Nullable Long frame,
      OverRun.@Nullable Band band,
      List<Point> points) {
    List<Double> x = new ArrayList<>();
    List<@Nullable Double> baseline = new ArrayList<>();
    List<@Nullable Double> candidate = new ArrayList<>();
    for (Point point : thinned(points)) {
      x.add(point.x());
      baseline.add(Json.finite(point.baseline()));
      candidate.add(Json.finite(point.candidate()));
    }
    return new OverRun.Series(field, path, stream, frame, band, x, baseline, candidate);
  }

  /** Keeps in each column the extremes of both runs and of their difference, and any gap. */
  private static List<Point> thinned(List<Point> points) {
    if (points.size() <= MAX_UNTHINNED_POINTS) {
      return points;
    }
    List<ToDoubleFunction<Point>> measures =
        List.of(Point::baseline, Point::candidate, point -> point.candidate() - point.baseline());
    BitSet kept = new BitSet();
    kept.set(0);
    kept.set(points.size() - 1);
    for (int column = 0; column < COLUMNS; column++) {
      int from = column * points.size() / COLUMNS;
      int to = (column + 1) * points.size() / COLUMNS;
      for (ToDoubleFunction<Point> measure : measures) {
        List<Integer> finite =
            IntStream.range(from, to)
                .filter(i -> Double.isFinite(measure.applyAsDouble(points.get(i))))
                .boxed()
                .sorted(Comparator.comparingDouble(i -> measure.applyAsDouble(points.get(i))))
                .toList();
        kept.set(finite.isEmpty() ? from : finite.getFirst());
        kept.set(finite.isEmpty() ? from : finite.getLast());
      }
    }
    return kept.stream().mapToObj(points::get).toList();
  }
}
