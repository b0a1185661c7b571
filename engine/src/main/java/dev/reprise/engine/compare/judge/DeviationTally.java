package dev.reprise.engine.compare.judge;

import dev.reprise.engine.compare.measure.PartDifference;
import dev.reprise.engine.compare.tolerance.TopicRules;
import dev.reprise.engine.compare.verdict.Deviation;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Times;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sums up how one topic's failing parts differ, in constant space for each part. */
final class DeviationTally {
  private static final int MAX_PARTS = 64;

  private static final class Running {
    PartDifference shown;
    FrameRef shownAt;
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    double squares;
    long frames;
    boolean headingOnly = true;

    Running(PartDifference first, FrameRef at) {
      shown = first;
      shownAt = at;
    }

    void add(PartDifference part, FrameRef at, double size) {
      frames++;
      squares += size * size;
      least = size < least ? size : least;
      if (size > most && Double.isFinite(size)) {
        most = size;
        shown = part;
        shownAt = at;
      }
    }
  }

  private final TopicRules rules;
  private final boolean relaxed;
  private final Map<String, Running> byField = new LinkedHashMap<>();
  private final List<Deviation.FlagShift> flags = new ArrayList<>();

  DeviationTally(TopicRules rules) {
    this.rules = rules;
    relaxed = rules.relaxesAnything();
  }

  void add(FailedPair failed) {
    FrameRef at = failed.pair().baseline();
    for (PartDifference part : failed.pair().difference().parts()) {
      Running running = byField.get(part.field());
      if ((running == null && byField.size() == MAX_PARTS)
          || (relaxed && !fails(failed, part.field()))) {
        continue;
      }
      if (running == null) {
        running = new Running(part, at);
        byField.put(part.field(), running);
      }
      switch (part) {
        case PartDifference.Position position -> running.add(part, at, position.metres());
        case PartDifference.Orientation orientation -> {
          running.add(part, at, orientation.radians());
          running.headingOnly &= orientation.headingOnly();
        }
        case PartDifference.Time time -> running.add(part, at, time.seconds());
        case PartDifference.Content content -> running.add(part, at, content.rank());
      }
    }
  }

  void add(Deviation.FlagShift flag) {
    if (rules.ruleFor(flag.field()).isExact()) {
      flags.add(flag);
    }
  }

  /**
   * @param startNs the time of the baseline's first compared frame, on any topic
   */
  List<Deviation> result(long pairs, long startNs) {
    List<Deviation> found = new ArrayList<>();
    for (Running part : byField.values()) {
      if (Double.isFinite(part.most)) {
        found.add(deviation(part, (double) (part.shownAt.timeNs() - startNs) / 1e9));
      }
    }
    for (Running part : byField.values()) {
      if (pairs > 1
          && part.shown instanceof PartDifference.Position position
          && position.pose() != null) {
        trajectory(position.pose(), part, pairs).ifPresent(found::add);
      }
    }
    found.addAll(flags);
    return found;
  }

  private static Deviation deviation(Running part, double atSeconds) {
    String field = part.shown.field();
    long frame = part.shownAt.index();
    return switch (part.shown) {
      case PartDifference.Position _ -> new Deviation.Position(field, part.most, frame, atSeconds);
      case PartDifference.Orientation _ ->
          new Deviation.Orientation(field, part.most, part.headingOnly, frame, atSeconds);
      case PartDifference.Time _ ->
          new Deviation.TimeShift(
              field,
              Times.isStampName(FieldNames.names(field).getLast()),
              part.frames,
              part.least,
              part.most);
      case PartDifference.Content content ->
          new Deviation.Content(
              field,
              content.element(),
              content.changed(),
              content.total(),
              content.worst(),
              frame,
              atSeconds);
    };
  }

  /**
   * Only a part with no rule fails in every frame in which it differs, so that its sum is whole.
   */
  private Optional<Deviation> trajectory(String pose, Running position, long pairs) {
    if (!Double.isFinite(position.squares) || isRelaxed(pose, Pose.POSITION_FIELDS)) {
      return Optional.empty();
    }
    double turns =
        byField.values().stream()
            .filter(
                part ->
                    part.shown instanceof PartDifference.Orientation turn
                        && pose.equals(turn.pose()))
            .mapToDouble(part -> part.squares)
            .sum();
    return Optional.of(
        new Deviation.Trajectory(
            pose,
            pairs,
            Math.sqrt(position.squares / (double) pairs),
            Double.isFinite(turns) && !isRelaxed(pose, Pose.ORIENTATION_FIELDS)
                ? Math.sqrt(turns / (double) pairs)
                : null));
  }

  private boolean isRelaxed(String pose, Set<String> parts) {
    return parts.stream()
        .anyMatch(part -> !rules.ruleFor(pose.isEmpty() ? part : pose + "." + part).isExact());
  }

  private boolean fails(FailedPair failed, String part) {
    return failed.failedMetrics().stream().anyMatch(field -> FieldNames.within(field, part))
        || failed.pair().difference().fields().stream()
            .anyMatch(field -> FieldNames.within(field.field(), part) && !rules.covers(field));
  }
}
