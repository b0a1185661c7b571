package dev.reprise.engine.inspect.scene;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.inspect.trajectory.TimedPose;
import dev.reprise.engine.inspect.trajectory.Trajectory;
import dev.reprise.engine.meaning.Pose;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Places what one run has in a fixed frame: by TF, or else by odometry. */
final class Placement {
  /** Frames that do not ride on a robot, by REP 105 and by custom. */
  private static final Pattern WORLD_FRAME = Pattern.compile("(.*/)?(map|odom|world|earth|utm)");

  /**
   * @param pose null if the thing cannot be drawn
   */
  record Place(@Nullable Pose pose, Note note) {}

  private final TransformTree tree;
  private final String fixedFrame;
  private final String odometryTopic;
  private final @Nullable Trajectory odometry;
  private final @Nullable Trajectory odometryByStamp;

  /**
   * @param fixedFrame empty if no frame is known
   */
  Placement(RunGeometry run, String fixedFrame) {
    this.fixedFrame = fixedFrame;
    tree = run.transforms();
    odometryTopic = run.odometryTopic().orElse("");
    odometry = run.trajectories().get(odometryTopic);
    odometryByStamp = odometry == null ? null : odometry.sortedByStamp();
  }

  private Placement(Placement other, TransformTree tree) {
    this.tree = tree;
    fixedFrame = other.fixedFrame;
    odometryTopic = other.odometryTopic;
    odometry = other.odometry;
    odometryByStamp = other.odometryByStamp;
  }

  Placement with(TransformTree exact) {
    return new Placement(this, exact);
  }

  TransformTree tree() {
    return tree;
  }

  /**
   * @param nowNs the log time that a drawing with no stamp is placed at
   * @param needed whether to draw it unmoved rather than not at all, if nothing joins the frames
   */
  Place place(Drawing drawing, Layer layer, long logTimeNs, long nowNs, boolean needed) {
    String frame = drawing.frameId();
    Lookup lookup = lookup(fixedFrame, frame, drawing.stampNs(), nowNs);
    if (lookup instanceof Lookup.Found(Pose pose)) {
      return new Place(pose, Note.NONE);
    }
    if (lookup instanceof Lookup.OutOfRange range) {
      return new Place(null, Note.warning("not drawn: " + describe(range)));
    }
    if (odometry != null && layer.isSensed() && !WORLD_FRAME.matcher(frame).matches()) {
      Place onRobot = byOdometry(odometry, drawing, logTimeNs);
      if (onRobot != null) {
        return onRobot;
      }
    }
    if (frame.isEmpty() || fixedFrame.isEmpty()) {
      return new Place(
          Pose.IDENTITY,
          Note.plain(frame.isEmpty() ? "names no frame" : "in its own frame, " + frame));
    }
    return needed || tree.isEmpty()
        ? new Place(Pose.IDENTITY, unmoved(frame))
        : new Place(null, Note.warning("not drawn: " + noTransform(frame)));
  }

  /** Where the frame is at a log time; null if that is not known. */
  @Nullable Pose latest(String frame, long logTimeNs) {
    return tree.latest(fixedFrame, frame, logTimeNs).poseOrNull();
  }

  Note unmoved(String frame) {
    return Note.warning(noTransform(frame) + ", so it is drawn as if they were one frame");
  }

  static String describe(Lookup.OutOfRange range) {
    return "the transform from %s to %s %s %s %s"
        .formatted(
            range.child(),
            range.parent(),
            range.byNs() < 0 ? "starts" : "ended",
            Units.seconds(Math.abs(range.byNs() / 1e9)),
            range.byNs() < 0 ? "later" : "earlier");
  }

  private String noTransform(String frame) {
    return "no transform from " + frame + " to " + fixedFrame;
  }

  private Lookup lookup(String target, String source, long stampNs, long nowNs) {
    return stampNs == 0 ? tree.latest(target, source, nowNs) : tree.lookup(target, source, stampNs);
  }

  /** Null if odometry's own frame is not joined to the fixed one. */
  private @Nullable Place byOdometry(Trajectory track, Drawing drawing, long logTimeNs) {
    TimedPose robot = requireNonNull(odometryByStamp).at(TimedPose::stampNs, drawing.stampNs());
    robot = robot != null ? robot : track.at(TimedPose::logTimeNs, logTimeNs);
    Note note = Note.plain("placed by " + odometryTopic);
    if (robot == null) {
      robot = track.poses().get(Math.max(0, track.lastBy(TimedPose::logTimeNs, logTimeNs)));
      double seconds = Math.abs(robot.logTimeNs() - logTimeNs) / 1e9;
      note =
          new Note(
              note.text() + ", whose nearest pose is " + Units.seconds(seconds) + " away",
              seconds > 1);
    }
    Pose odometryFrame =
        robot.frameId().isEmpty() ? Pose.IDENTITY : latest(robot.frameId(), logTimeNs);
    Pose mount =
        lookup(track.childFrameId(), drawing.frameId(), drawing.stampNs(), logTimeNs).poseOrNull();
    if (odometryFrame == null) {
      return null;
    }
    Pose base = odometryFrame.times(robot.pose());
    return mount == null
        ? new Place(base, note.and(Note.plain("no TF for " + drawing.frameId())))
        : new Place(base.times(mount), note);
  }
}
