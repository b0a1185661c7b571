package dev.reprise.engine.inspect.scene;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.inspect.trajectory.TimedPose;
import dev.reprise.engine.inspect.trajectory.Trajectory;
import dev.reprise.engine.meaning.Pose;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run's TF tree over time. It answers as tf2's buffer does, but forgets nothing that is old.
 *
 * @param fixed by child frame, the latest static transform
 * @param moving by child frame, sorted by stamp
 * @param behind answers for the links that this tree has no transform of at a time
 */
public record TransformTree(
    Map<String, TimedPose> fixed, Map<String, Trajectory> moving, @Nullable TransformTree behind) {
  public static final TransformTree EMPTY = new TransformTree(Map.of(), Map.of(), null);

  /** A longer chain is a loop. */
  private static final int MOST_LINKS = 1000;

  public boolean isEmpty() {
    return fixed.isEmpty() && moving.isEmpty();
  }

  public boolean isThinned() {
    return moving.values().stream().anyMatch(link -> link.stride() > 1);
  }

  /** Every frame that is a child or a parent, sorted. */
  public Set<String> frames() {
    Set<String> frames = new TreeSet<>(fixed.keySet());
    frames.addAll(moving.keySet());
    List.copyOf(frames).forEach(child -> frames.add(requireNonNull(parentOf(child))));
    return frames;
  }

  /** The parent in the frame's first transform. Null for a root. */
  public @Nullable String parentOf(String child) {
    TimedPose still = fixed.get(child);
    Trajectory link = moving.get(child);
    if (still != null || link != null) {
      return link != null ? link.frameId() : requireNonNull(still).frameId();
    }
    return behind == null ? null : behind.parentOf(child);
  }

  /** The frame, then its parent, and so on to the root. */
  public List<String> chainFrom(String frame) {
    return Stream.iterate(frame, Objects::nonNull, this::parentOf)
        .limit(MOST_LINKS)
        .distinct()
        .toList();
  }

  /** The source frame's pose in the target frame. */
  public Lookup lookup(String target, String source, long stampNs) {
    Map<String, Pose> sourceIn = ancestors(source, stampNs);
    Map<String, Pose> targetIn = ancestors(target, stampNs);
    for (Map.Entry<String, Pose> ancestor : targetIn.entrySet()) {
      Pose common = sourceIn.get(ancestor.getKey());
      if (common != null) {
        return new Lookup.Found(ancestor.getValue().inverse().times(common));
      }
    }
    List<String> aboveSource = chainFrom(source);
    List<String> aboveTarget = chainFrom(target);
    if (!Collections.disjoint(aboveSource, aboveTarget)) {
      for (String child : Stream.concat(aboveSource.stream(), aboveTarget.stream()).toList()) {
        if (aboveSource.contains(child) != aboveTarget.contains(child)
            && linkAt(child, stampNs) == null) {
          return outOfRange(child, stampNs);
        }
      }
    }
    return new Lookup.Unconnected();
  }

  /**
   * As {@link #lookup} at time 0 in tf2, for a listener that has heard all that was logged by the
   * time: at the latest stamp that every link between the two frames has reached.
   */
  public Lookup latest(String target, String source, long logTimeNs) {
    List<String> aboveSource = chainFrom(source);
    List<String> aboveTarget = chainFrom(target);
    long latestNs = Long.MAX_VALUE;
    long earliestNs = Long.MIN_VALUE;
    for (String child : Stream.concat(aboveSource.stream(), aboveTarget.stream()).toList()) {
      Trajectory link = moving.get(child);
      if (link != null && aboveSource.contains(child) != aboveTarget.contains(child)) {
        int heard = Math.max(0, link.lastBy(TimedPose::logTimeNs, logTimeNs));
        latestNs = Math.min(latestNs, link.poses().get(heard).stampNs());
        earliestNs = Math.max(earliestNs, link.poses().getFirst().stampNs());
      }
    }
    // Until the links have a stamp in common, their first common stamp stands in.
    return lookup(target, source, Math.max(earliestNs, latestNs));
  }

  private Lookup outOfRange(String child, long stampNs) {
    if (behind != null) {
      return behind.outOfRange(child, stampNs);
    }
    Trajectory link = moving.get(child);
    if (link == null) {
      return new Lookup.Unconnected();
    }
    long firstNs = link.poses().getFirst().stampNs();
    return new Lookup.OutOfRange(
        link.frameId(),
        child,
        stampNs - (stampNs < firstNs ? firstNs : link.poses().getLast().stampNs()));
  }

  /** The frame's pose in itself and in each frame above it, nearest first. */
  private Map<String, Pose> ancestors(String frame, long stampNs) {
    Map<String, Pose> found = new LinkedHashMap<>();
    Pose pose = Pose.IDENTITY;
    for (String at = frame; found.size() < MOST_LINKS && found.putIfAbsent(at, pose) == null; ) {
      TimedPose link = linkAt(at, stampNs);
      if (link != null) {
        pose = link.pose().times(pose);
        at = link.frameId();
      }
    }
    return found;
  }

  private @Nullable TimedPose linkAt(String child, long stampNs) {
    Trajectory link = moving.get(child);
    TimedPose own = link == null ? fixed.get(child) : link.at(TimedPose::stampNs, stampNs);
    return own != null || behind == null ? own : behind.linkAt(child, stampNs);
  }
}
