package dev.reprise.engine.inspect.trajectory;

import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Times;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Decoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Collects the trajectories of one run from its frames, in bounded memory. */
public final class TrajectoryReader {
  private final PoseBudget budget = new PoseBudget(PoseBudget.USUAL_POSES);
  private final Map<String, PoseBudget.Builder> builders = new TreeMap<>();
  private final Map<Integer, Optional<PoseField>> fieldsByChannel = new HashMap<>();
  private final Map<String, Integer> frameCounts = new HashMap<>();
  private final LocalMetres metres;

  /**
   * @param metres the same for both runs, so that their GPS fixes share an origin
   */
  public TrajectoryReader(LocalMetres metres) {
    this.metres = metres;
  }

  /** One topic of a recording. Empty if it has no poses. */
  public static Optional<Trajectory> read(
      Recording recording, Decoders decoders, String topic, LocalMetres metres) {
    TrajectoryReader reader = new TrajectoryReader(metres);
    try (FrameCursor frames =
        recording.read(FrameOrder.LOG_TIME, channel -> channel.topic().equals(topic))) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        reader.add(frame, decoders.forChannel(frame.channel()));
      }
    }
    return Optional.ofNullable(reader.trajectories().get(topic));
  }

  /** Takes every frame of a topic, in order. One without a pose is only counted. */
  public void add(Frame frame, Decoding decoding) {
    String topic = frame.channel().topic();
    int frameIndex = frameCounts.merge(topic, 1, Integer::sum) - 1;
    PoseField field =
        fieldsByChannel
            .computeIfAbsent(
                frame.channel().index(),
                _ ->
                    Optional.ofNullable(decoding.decoder())
                        .map(Decoder::type)
                        .flatMap(PoseField::of))
            .orElse(null);
    if (field == null) {
      return;
    }
    MessageFields message;
    try {
      message = new MessageFields(decoding.decode(frame.data()).fields());
    } catch (DecodeException noPose) {
      return;
    }
    Pose pose = field.read(message, metres);
    if (pose != null) {
      long stampNs = Times.stampNs(message.message()).orElse(0);
      builders
          .computeIfAbsent(
              topic, _ -> budget.newTrajectory(PoseField.childFrameIdOf(message), stampNs != 0))
          .add(
              frameIndex,
              frame.logTimeNs(),
              stampNs == 0 ? frame.logTimeNs() : stampNs,
              field.kind() == PoseField.Kind.GPS_FIX
                  ? LocalMetres.FRAME_ID
                  : PoseField.frameIdOf(message),
              pose);
    }
  }

  /** By topic. None is empty. */
  public Map<String, Trajectory> trajectories() {
    Map<String, Trajectory> built = new TreeMap<>();
    builders.forEach((topic, builder) -> built.put(topic, builder.build()));
    return built;
  }
}
