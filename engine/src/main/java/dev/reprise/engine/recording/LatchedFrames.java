package dev.reprise.engine.recording;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Value;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The frames of a latched topic that a late subscriber still needs. */
public final class LatchedFrames {
  public record Kept(long logTimeNs, byte[] payload) {}

  private static final Set<String> USUALLY_LATCHED =
      Set.of("tf_static", "robot_description", "map");

  /** rosbag2 stores the policy as a number until Iron, and as a word since. */
  private static final Pattern TRANSIENT_LOCAL =
      Pattern.compile("durability:\\s*(1|transient_local)\\b");

  private static final int MAX_SUBJECTS = 10_000;
  private static final long MAX_BYTES = 16 << 20;

  private final boolean ofTransforms;
  private final Decoding decoding;

  /** The latest frame about each subject, oldest first. */
  private final SequencedMap<Object, Kept> bySubject = new LinkedHashMap<>();

  /** For how many subjects each frame is the latest. */
  private final IdentityHashMap<Kept, Integer> uses = new IdentityHashMap<>();

  private long sizeBytes;

  /** Each publisher of static transforms sends its own, so there the last frame is not enough. */
  public LatchedFrames(Channel channel, Decoding decoding) {
    ofTransforms = lastName(channel.topic()).equals("tf_static");
    this.decoding = decoding;
  }

  /**
   * @param isLoneFrame whether a recording has just one frame of it, which decides where no policy
   *     is stored
   */
  public static boolean suits(Channel channel, boolean isLoneFrame) {
    String profiles = channel.metadata().getOrDefault("offered_qos_profiles", "");
    String latching = channel.metadata().getOrDefault("latching", "");
    return USUALLY_LATCHED.contains(lastName(channel.topic()))
        || TRANSIENT_LOCAL.matcher(profiles).find()
        || latching.equals("1")
        || (isLoneFrame && !profiles.contains("durability") && latching.isEmpty());
  }

  public void keep(long logTimeNs, byte[] payload) {
    Kept frame = new Kept(logTimeNs, payload);
    Set<Object> subjects = ofTransforms ? childFrames(payload) : Set.of("");
    uses.put(frame, subjects.size());
    sizeBytes += payload.length;
    subjects.forEach(subject -> release(bySubject.putLast(subject, frame)));
    while (uses.size() > 1 && (bySubject.size() > MAX_SUBJECTS || sizeBytes > MAX_BYTES)) {
      release(requireNonNull(bySubject.pollFirstEntry()).getValue());
    }
  }

  /** Oldest first. */
  public List<Kept> frames() {
    return bySubject.values().stream().distinct().toList();
  }

  private void release(@Nullable Kept frame) {
    if (frame != null
        && uses.compute(frame, (_, count) -> count == null || count == 1 ? null : count - 1)
            == null) {
      sizeBytes -= frame.payload().length;
    }
  }

  /** A frame that names none is its own subject. */
  private Set<Object> childFrames(byte[] payload) {
    Set<Object> children = new HashSet<>();
    try {
      if (decoding.decode(MemorySegment.ofArray(payload)).fields().get("transforms")
          instanceof Value.Sequence transforms) {
        for (Value transform : transforms.elements()) {
          if (transform instanceof Value.Struct fields
              && fields.get("child_frame_id") instanceof Value.Text child) {
            children.add(child.text());
          }
        }
      }
    } catch (DecodeException keptByContent) {
      children.clear();
    }
    return children.isEmpty() ? Set.of(ByteBuffer.wrap(payload)) : children;
  }

  private static String lastName(String topic) {
    return topic.substring(topic.lastIndexOf('/') + 1);
  }
}
