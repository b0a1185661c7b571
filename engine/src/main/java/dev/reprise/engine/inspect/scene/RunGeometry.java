package dev.reprise.engine.inspect.scene;

import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.inspect.trajectory.LocalMetres;
import dev.reprise.engine.inspect.trajectory.Trajectory;
import dev.reprise.engine.inspect.trajectory.TrajectoryReader;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodeException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What holds for a whole run: its layers, trajectories and TF tree.
 *
 * @param trajectories by topic, each in the frames of its own messages
 * @param remarks on what could not be read, for the user
 */
public record RunGeometry(
    IndexedRecording run,
    Map<String, Layer> layers,
    Map<String, Trajectory> trajectories,
    TransformTree transforms,
    List<String> remarks) {

  /**
   * Reads the topics of poses and transforms once. Damage ends the pass and keeps what came before.
   *
   * @throws CancellationException once it is no longer wanted
   */
  public static RunGeometry read(IndexedRecording run, LocalMetres metres, BooleanSupplier wanted) {
    Map<String, Layer> layers = Layer.allIn(run);
    TrajectoryReader trajectories = new TrajectoryReader(metres);
    TransformReader transforms = new TransformReader();
    List<String> remarks = new ArrayList<>();
    Predicate<Channel> ofWholeRun =
        channel ->
            layers.containsKey(channel.topic()) && !layers.get(channel.topic()).isMomentary();
    try (FrameCursor frames = run.recording().read(FrameOrder.LOG_TIME, ofWholeRun)) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        if (!wanted.getAsBoolean()) {
          throw new CancellationException();
        }
        Decoding decoding = run.decoders().forChannel(frame.channel());
        if (layers.get(frame.channel().topic()) == Layer.TRANSFORMS) {
          transforms.add(frame, decoding);
        } else {
          trajectories.add(frame, decoding);
        }
      }
    } catch (RecordingException damage) {
      remarks.add("Poses end where the recording is damaged.");
    }
    if (transforms.invalidCount() > 0) {
      remarks.add(
          "Invalid transforms are ignored, as in tf2: "
              + Units.count(transforms.invalidCount())
              + ".");
    }
    if (transforms.isFull()) {
      remarks.add(
          "Only the first " + Units.count(TransformReader.MOST_FRAMES) + " TF frames are used.");
    }
    return new RunGeometry(
        run, layers, trajectories.trajectories(), transforms.tree(null), remarks);
  }

  /** Whether it says where anything is. A replay may hold only what its nodes wrote. */
  public boolean placesAnything() {
    return !transforms.isEmpty() || odometryTopic().isPresent();
  }

  /** The odometry with the most poses. */
  public Optional<String> odometryTopic() {
    return trajectories.entrySet().stream()
        .filter(track -> layers.get(track.getKey()) == Layer.ODOMETRY)
        .max(
            Comparator.comparingLong(
                track -> (long) track.getValue().poses().size() * track.getValue().stride()))
        .map(Map.Entry::getKey);
  }

  /**
   * The TF frame that stands for the robot: a base by the names of REP 105 and 120, or odometry's.
   */
  public Optional<String> robotFrame() {
    Set<String> frames = transforms.frames();
    return Stream.concat(
            odometryTopic().map(trajectories::get).map(Trajectory::childFrameId).stream(),
            Stream.of("base_link", "base_footprint")
                .flatMap(
                    base ->
                        frames.stream()
                            .filter(frame -> frame.equals(base) || frame.endsWith("/" + base))))
        .filter(
            frame ->
                transforms.chainFrom(frame).stream().anyMatch(transforms.moving()::containsKey))
        .findFirst();
  }

  /** The frames that a scene can be fixed to, the most suitable first. */
  public List<String> frames() {
    Stream<String> known =
        Stream.of(
                robotFrame().stream(),
                odometryTopic().map(trajectories::get).map(Trajectory::frameId).stream(),
                trajectories.values().stream()
                    .sorted(Comparator.comparingInt(track -> -track.poses().size()))
                    .map(Trajectory::frameId)
                    .filter(frame -> !frame.equals(LocalMetres.FRAME_ID)),
                transforms.frames().stream())
            .flatMap(frames -> frames);
    List<String> named = known.filter(frame -> !frame.isEmpty()).toList();
    return Stream.concat(
            named.stream().map(frame -> transforms.chainFrom(frame).getLast()), named.stream())
        .distinct()
        .toList();
  }

  /**
   * @throws UnreadableException if the frame cannot be decoded
   */
  MessageFields message(Frame frame) {
    try {
      return new MessageFields(
          run.decoders().forChannel(frame.channel()).decode(frame.data()).fields());
    } catch (DecodeException undecodable) {
      throw new UnreadableException("The frame cannot be decoded: " + undecodable.getMessage());
    }
  }
}
