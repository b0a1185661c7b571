package dev.reprise.engine.live.foxglove;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.container.Channel;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.Set;
import java.util.regex.Pattern;

/** The frames of a latched topic that a late subscriber still needs. */
final class LatchedFrames {
  record Kept(long logTimeNs, byte[] payload) {}

  private static final Set<String> USUALLY_LATCHED =
      Set.of("tf_static", "robot_description", "map");

  /** rosbag2 stores the policy as a number until Iron, and as a word since. */
  private static final Pattern TRANSIENT_LOCAL =
      Pattern.compile("durability:\\s*(1|transient_local)\\b");

  private static final int MAX_TRANSFORM_FRAMES = 1024;
  private static final long MAX_BYTES = 4 << 20;

  private final int maxFrames;
  private final SequencedMap<ByteBuffer, Kept> byContent = new LinkedHashMap<>();
  private long sizeBytes;

  /** Each publisher of static transforms sends its own, so there the last frame is not enough. */
  LatchedFrames(String topic) {
    maxFrames = lastName(topic).equals("tf_static") ? MAX_TRANSFORM_FRAMES : 1;
  }

  /**
   * @param isLoneFrame whether a recording has just one frame of it, which decides where no policy
   *     is stored
   */
  static boolean suits(Channel channel, boolean isLoneFrame) {
    String profiles = channel.metadata().getOrDefault("offered_qos_profiles", "");
    String latching = channel.metadata().getOrDefault("latching", "");
    return USUALLY_LATCHED.contains(lastName(channel.topic()))
        || TRANSIENT_LOCAL.matcher(profiles).find()
        || latching.equals("1")
        || (isLoneFrame && !profiles.contains("durability") && latching.isEmpty());
  }

  void keep(long logTimeNs, byte[] payload) {
    if (byContent.putLast(ByteBuffer.wrap(payload), new Kept(logTimeNs, payload)) == null) {
      sizeBytes += payload.length;
    }
    while (byContent.size() > maxFrames || (byContent.size() > 1 && sizeBytes > MAX_BYTES)) {
      sizeBytes -= requireNonNull(byContent.pollFirstEntry()).getValue().payload().length;
    }
  }

  /** Oldest first. */
  Collection<Kept> frames() {
    return byContent.values();
  }

  private static String lastName(String topic) {
    return topic.substring(topic.lastIndexOf('/') + 1);
  }
}
