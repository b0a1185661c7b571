package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.metric.Distance;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.meaning.Times;
import dev.reprise.mcap.encoding.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Measures the messages of one topic that were found to differ, by what they mean. It reads only
 * values that are decoded already.
 */
final class PartMeasurer {
  private static final Set<String> POSITIONS = Set.of("position", "translation");
  private static final Set<String> ORIENTATIONS = Set.of("orientation", "rotation");

  private record Part(String field, String name, String parent, Meaning meaning) {}

  private record Worst(PartDifference difference, double size) {}

  private final boolean mayTolerate;
  private final IdentityHashMap<FieldPaths, Part> parts = new IdentityHashMap<>();
  private final Map<String, Double> greatestMeasured = new HashMap<>();
  private final Map<String, Worst> inPair = new LinkedHashMap<>();

  /**
   * @param mayTolerate false if whatever differs also fails. Then a cloud or an image needs a pass
   *     only where it is further off than in any earlier frame
   */
  PartMeasurer(boolean mayTolerate) {
    this.mayTolerate = mayTolerate;
  }

  /**
   * @param found what differs in the pair so far
   */
  void differs(
      FieldPaths field,
      boolean inArray,
      Value.Struct baseline,
      Value.Struct candidate,
      Collection<FieldDifference> found) {
    Part part = parts.get(field);
    if (part == null) {
      String path = field.path();
      part =
          new Part(
              path,
              FieldNames.names(path).getLast(),
              FieldNames.parent(path),
              Meaning.of(baseline));
      parts.put(field, part);
    }
    switch (part.meaning()) {
      case TIME -> time(part, baseline, candidate);
      case POINT -> {
        boolean ofPose = POSITIONS.contains(part.name());
        if (ofPose || part.name().equals("point")) {
          position(part.field(), ofPose && !inArray ? part.parent() : null, baseline, candidate);
        }
      }
      case QUATERNION ->
          orientation(
              part.field(),
              ORIENTATIONS.contains(part.name()) && !inArray ? part.parent() : null,
              Quaternion.read(baseline),
              Quaternion.read(candidate));
      case POSE_2D -> {
        String pose = inArray ? null : part.field();
        position(part.field(), pose, baseline, candidate);
        Quaternion one = Pose.read(baseline).orientation();
        Quaternion other = Pose.read(candidate).orientation();
        if (!one.equals(other)) {
          orientation(field.child("theta").path(), pose, one, other);
        }
      }
      case CLOUD, SCAN, RAW_IMAGE, COMPRESSED_IMAGE, GRID ->
          content(part, baseline, candidate, found);
      default -> {}
    }
  }

  /** Ends the pair. */
  List<PartDifference> finish() {
    if (inPair.isEmpty()) {
      return List.of();
    }
    List<PartDifference> found = new ArrayList<>(inPair.size());
    inPair.values().forEach(worst -> found.add(worst.difference()));
    inPair.clear();
    return found;
  }

  private void time(Part part, Value baseline, Value candidate) {
    OptionalLong one = Times.nanoseconds(baseline);
    OptionalLong other = Times.nanoseconds(candidate);
    if (one.isPresent() && other.isPresent() && !one.equals(other)) {
      double seconds = (double) (other.getAsLong() - one.getAsLong()) / 1e9;
      keep(new PartDifference.Time(part.field(), seconds), Math.abs(seconds));
    }
  }

  private void position(String field, @Nullable String pose, Value baseline, Value candidate) {
    double metres = new Distance().measure("", baseline, candidate);
    if (metres != 0) {
      keep(new PartDifference.Position(field, pose, metres), metres);
    }
  }

  private void orientation(String field, @Nullable String pose, Quaternion one, Quaternion other) {
    double radians = one.radiansTo(other);
    boolean headingOnly = one.x() == 0 && one.y() == 0 && other.x() == 0 && other.y() == 0;
    keep(new PartDifference.Orientation(field, pose, radians, headingOnly), radians);
  }

  private void content(
      Part part, Value.Struct baseline, Value.Struct candidate, Collection<FieldDifference> found) {
    String field =
        FieldNames.child(part.field(), part.meaning() == Meaning.SCAN ? "ranges" : Meaning.DATA);
    // The bytes of a compressed image say nothing of how far it is off, so only the first is
    // decoded.
    boolean compressed = part.meaning() == Meaning.COMPRESSED_IMAGE;
    double rank = -1;
    for (FieldDifference difference : found) {
      if (ContentChange.reads(field, difference.field())) {
        rank =
            Math.max(
                rank,
                compressed || !Double.isFinite(difference.worstDelta())
                    ? 0
                    : difference.worstDelta());
      }
    }
    if (rank > (mayTolerate && !compressed ? -1 : greatestMeasured.getOrDefault(field, -1.0))) {
      Optional<PartDifference.Content> change =
          new ContentChange(field, rank)
              .of(part.meaning(), new MessageFields(baseline), new MessageFields(candidate));
      if (change.isPresent()) {
        keep(change.get(), rank);
      }
      if (change.isPresent() || compressed) {
        greatestMeasured.put(field, rank);
      }
    }
  }

  private void keep(PartDifference difference, double size) {
    Worst before = inPair.get(difference.field());
    if (before == null || size > before.size() || Double.isNaN(before.size())) {
      inPair.put(difference.field(), new Worst(difference, size));
    }
  }
}
