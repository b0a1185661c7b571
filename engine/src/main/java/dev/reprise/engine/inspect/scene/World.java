package dev.reprise.engine.inspect.scene;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.trajectory.LocalMetres;
import dev.reprise.engine.inspect.trajectory.TimedPose;
import dev.reprise.engine.inspect.trajectory.Trajectory;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Quaternion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One or two runs in one fixed frame, with all their trajectories placed in it. */
public final class World {
  private final List<SceneRun> runs;
  private final String fixedFrame;
  private final Map<Side, Placement> placements = new EnumMap<>(Side.class);
  private final List<Track> tracks = new ArrayList<>();

  /**
   * @param runs the baseline first
   * @param chosenFrame null for the most suitable
   */
  public World(List<SceneRun> runs, @Nullable String chosenFrame) {
    this.runs = runs;
    fixedFrame = chosenFrame != null ? chosenFrame : frames().stream().findFirst().orElse("");
    for (SceneRun run : runs) {
      placements.put(run.side(), new Placement(placing(run).geometry(), fixedFrame));
      run.geometry().trajectories().forEach((topic, poses) -> tracks.add(place(run, topic, poses)));
      run.geometry().robotFrame().ifPresent(frame -> tracks.add(throughTree(run, frame)));
    }
  }

  public List<SceneRun> runs() {
    return runs;
  }

  /** Empty if nothing names a frame. */
  public String fixedFrame() {
    return fixedFrame;
  }

  public List<String> frames() {
    return runs.stream().flatMap(run -> run.geometry().frames().stream()).distinct().toList();
  }

  public List<Track> tracks() {
    return tracks;
  }

  public Optional<Track> track(Track.Key key) {
    return tracks.stream().filter(track -> track.key().equals(key)).findFirst();
  }

  /** Both runs' layers, by the names that the scene shows. */
  public Map<String, Layer> layers() {
    return SceneRun.layersOf(runs);
  }

  /** The run whose transforms and odometry place this one's things. */
  SceneRun placing(SceneRun run) {
    return run.geometry().placesAnything() ? run : runs.getFirst();
  }

  Placement placement(SceneRun run) {
    return requireNonNull(placements.get(run.side()));
  }

  private Track place(SceneRun run, String topic, Trajectory poses) {
    Layer layer = requireNonNull(run.geometry().layers().get(topic));
    String frame = poses.frameId();
    TransformTree tree = placement(run).tree();
    Function<TimedPose, Lookup> toFixed = _ -> new Lookup.Found(Pose.IDENTITY);
    Note note = Note.NONE;
    Pose anchor = layer == Layer.ODOMETRY && !frame.equals(fixedFrame) ? anchor(run, poses) : null;
    if (frame.isEmpty()) {
      note = Note.plain("names no frame");
    } else if (frame.equals(LocalMetres.FRAME_ID)) {
      note = Note.plain("metres from the first fix, with x east and y north");
    } else if (anchor != null) {
      toFixed = _ -> new Lookup.Found(anchor);
      note = Note.plain("placed in " + fixedFrame + " at its start only, so its drift shows");
    } else if (tree.lookup(fixedFrame, frame, poses.poses().getFirst().stampNs())
        instanceof Lookup.Unconnected) {
      note = placement(run).unmoved(frame);
    } else {
      toFixed =
          pose ->
              poses.stamped()
                  ? tree.lookup(fixedFrame, pose.frameId(), pose.stampNs())
                  : tree.latest(fixedFrame, pose.frameId(), pose.logTimeNs());
    }
    return track(
        run,
        new Track(
            new Track.Key(run.side(), run.nameOf(topic)), run.nameOf(topic), layer, poses, note),
        toFixed);
  }

  /**
   * Where odometry's frame was when the run began. Following the transform's later corrections
   * would draw the localizer's path and call it odometry. Both runs take the baseline's, so that
   * equal odometry is drawn equal.
   */
  private @Nullable Pose anchor(SceneRun run, Trajectory odometry) {
    return Stream.of(runs.getFirst(), run)
        .map(this::placement)
        .filter(placement -> placement.tree().chainFrom(odometry.frameId()).contains(fixedFrame))
        .flatMap(
            placement -> Stream.ofNullable(placement.latest(odometry.frameId(), Long.MIN_VALUE)))
        .findFirst()
        .orElse(null);
  }

  private Track throughTree(SceneRun run, String robotFrame) {
    TransformTree tree = run.geometry().transforms();
    Trajectory densest =
        tree.chainFrom(robotFrame).stream()
            .flatMap(frame -> Stream.ofNullable(tree.moving().get(frame)))
            .max(Comparator.comparingInt(link -> link.poses().size()))
            .orElseThrow();
    List<TimedPose> origins =
        densest.poses().stream()
            .map(
                link ->
                    new TimedPose(-1, link.logTimeNs(), link.stampNs(), robotFrame, Pose.IDENTITY))
            .sorted(Comparator.comparingLong(TimedPose::logTimeNs))
            .toList();
    String topic =
        run.geometry().layers().entrySet().stream()
            .filter(layer -> layer.getValue() == Layer.TRANSFORMS)
            .map(Map.Entry::getKey)
            .min(Comparator.comparing(TransformReader::isStatic))
            .orElseThrow();
    return track(
        run,
        new Track(
            new Track.Key(run.side(), "TF " + robotFrame),
            run.nameOf(topic),
            Layer.TRANSFORMS,
            densest.with(origins),
            Note.NONE),
        pose -> tree.lookup(fixedFrame, robotFrame, pose.stampNs()));
  }

  private static Track track(SceneRun run, Track own, Function<TimedPose, Lookup> toFixed) {
    List<TimedPose> placed = new ArrayList<>();
    for (TimedPose pose : own.trajectory().poses()) {
      if (toFixed.apply(pose) instanceof Lookup.Found(Pose frame)) {
        Pose moved = frame.times(pose.pose());
        placed.add(
            new TimedPose(
                pose.frameIndex(),
                pose.logTimeNs() + run.toBaselineClockNs(),
                pose.stampNs(),
                pose.frameId(),
                pose.pose().orientation().isZero()
                    ? new Pose(moved.position(), Quaternion.UNSET)
                    : moved));
      }
    }
    Note note = own.note();
    int count = own.trajectory().poses().size();
    if (placed.size() < count) {
      note =
          note.and(
              new Note(
                  "%s of %s poses have no transform at their time"
                      .formatted(Units.count(count - placed.size()), Units.count(count)),
                  placed.size() < 0.9 * count));
    }
    if (own.trajectory().stride() > 1) {
      note = note.and(Note.plain("one pose in " + own.trajectory().stride() + " is used"));
    }
    return new Track(own.key(), own.topic(), own.layer(), own.trajectory().with(placed), note);
  }
}
