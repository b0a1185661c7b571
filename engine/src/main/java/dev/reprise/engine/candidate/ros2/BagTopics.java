package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Event;
import dev.reprise.engine.recording.delivery.Qos;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TopicPattern;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.binding.FieldBinding;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.mcap.schema.TypeNames;
import dev.reprise.mcap.schema.yaml.Suggestions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A bag's topics, as ROS 2 processes are fed them. */
public final class BagTopics {
  /** Of the /clock that a bag without one gets. */
  public static final long CLOCK_PERIOD_NS = TimeUnit.MILLISECONDS.toNanos(10);

  private static final Encoder CLOCK_ENCODER =
      new CdrEncoder(MsgText.parse("rosgraph_msgs/msg/Clock", "builtin_interfaces/Time clock\n"));
  private static final Pattern POLICY = Pattern.compile("(reliability|durability): *(\\w+)");
  private static final Duration LONGEST_GAP = Duration.ofHours(1);

  /**
   * One channel of the bag.
   *
   * @param take the event that names its topic and type in a script
   */
  public record Topic(String name, String type, byte[] take, Function<Frame, byte[]> toCdr) {}

  private final Map<Integer, Topic> byChannel = new HashMap<>();
  private final Map<String, String> unfit = new HashMap<>();
  private final Map<String, Long> counts = new HashMap<>();
  private final Map<String, Qos> offered = new TreeMap<>();

  /**
   * @param topics names or globs; empty for all
   * @param isInput false for a channel that is no part of the bag
   */
  public BagTopics(Recording bag, List<String> topics, Predicate<Channel> isInput) {
    Set<String> chosen = TopicPattern.select(topics, bag);
    TypeCatalog types = Workspace.types(null);
    Decoders decoders = Decoders.of(bag, types);
    for (Channel channel : bag.info().channels()) {
      if (Reserved.isReserved(channel)
          || bag.info().frameCount(channel) == 0
          || !isInput.test(channel)) {
        continue;
      }
      try {
        if (chosen.contains(channel.topic())) {
          byChannel.put(channel.index(), convert(channel, decoders, types));
          counts.merge(rosTopic(channel), bag.info().frameCount(channel), Long::sum);
          offered.merge(rosTopic(channel), offeredBy(channel), Qos::and);
        } else {
          unfit.put(rosTopic(channel), "--topics leaves it out");
        }
      } catch (SchemaException noSuchType) {
        unfit.put(
            rosTopic(channel), "it cannot be made a ROS 2 message: " + noSuchType.getMessage());
      }
    }
  }

  public static byte[] clockAt(long timeNs) {
    Object[] time = {(int) (timeNs / 1_000_000_000), timeNs % 1_000_000_000};
    return CLOCK_ENCODER.encode(new Object[] {time}, 0, 0);
  }

  public static void refuseLongGap(Recording bag, long fromNs, long toNs) {
    if (toNs < 0 || toNs - fromNs > LONGEST_GAP.toNanos()) {
      throw RepriseException.refused(
          "%s jumps from log time %s to %s, and timers would have to fire all through that gap. Cut the bag to one side of it"
              .formatted(bag.path(), Long.toUnsignedString(fromNs), Long.toUnsignedString(toNs)));
    }
  }

  public static RepriseException cannotFeed(Recording bag, RuntimeException invalid) {
    return RepriseException.refused(
        bag.path()
            + " has a message that cannot be fed: "
            + invalid.getMessage()
            + ". --topics leaves its topic out");
  }

  /** Of those that can be fed, in order. */
  public Set<String> names() {
    return offered.keySet();
  }

  /** Empty for one that is not fed. */
  public Optional<Topic> of(Channel channel) {
    return Optional.ofNullable(byChannel.get(channel.index()));
  }

  /** Of those that can be fed, by name. */
  public SortedMap<String, String> types() {
    SortedMap<String, String> types = new TreeMap<>();
    byChannel.values().forEach(topic -> types.put(topic.name(), topic.type()));
    return types;
  }

  long count(String topic) {
    return counts.getOrDefault(topic, 0L);
  }

  /** What the bag says that all of the topic's publishers offered. */
  public Qos offered(String topic) {
    return offered.getOrDefault(topic, Qos.LEAST);
  }

  public String whyNotFed(String topic) {
    return unfit.getOrDefault(
        topic, "the bag has no such topic" + Suggestions.didYouMean(topic, List.copyOf(names())));
  }

  /**
   * A ROS 1 connection is reliable. rosbag2 lists each publisher's policies, as numbers or words.
   */
  private static Qos offeredBy(Channel channel) {
    if (!channel.messageEncoding().equals(CdrDecoder.MESSAGE_ENCODING)) {
      return new Qos(
          channel.messageEncoding().equals("ros1"), "1".equals(channel.metadata().get("latching")));
    }
    Map<String, Boolean> byPolicy = new HashMap<>();
    POLICY
        .matcher(channel.metadata().getOrDefault("offered_qos_profiles", ""))
        .results()
        .forEach(
            policy ->
                byPolicy.merge(
                    policy.group(1),
                    policy.group(2).matches("1|reliable|transient_local"),
                    Boolean::logicalAnd));
    return new Qos(
        byPolicy.getOrDefault("reliability", false), byPolicy.getOrDefault("durability", false));
  }

  /** Any other encoding becomes the ROS 2 type of the same name, field by field. */
  private static Topic convert(Channel channel, Decoders decoders, TypeCatalog types) {
    Decoding decoding = decoders.forChannel(channel);
    String name = TypeNames.canonical(channel.schema() == null ? "" : channel.schema().name());
    String type = name.replaceFirst("^([^/]*)/([^/]*)$", "$1/msg/$2");
    byte[] take = Event.input(Entity.Role.SUBSCRIPTION, rosTopic(channel), type).encode();
    if (channel.messageEncoding().equals(CdrDecoder.MESSAGE_ENCODING)) {
      return new Topic(rosTopic(channel), type, take, Frame::bytes);
    }
    if (decoding.decoder() == null) {
      throw new SchemaException(decoding.problem());
    }
    return new Topic(
        rosTopic(channel), type, take, toCdr(decoding, ros2Type(name, decoding.decoder(), types)));
  }

  /**
   * @throws SchemaException unless the recorded fields fit the ROS 2 type of that name
   */
  public static MessageType ros2Type(String name, Decoder recorded, TypeCatalog types) {
    MessageType wanted = types.resolve(name);
    FieldBinding.mismatch(wanted, recorded.type(), "")
        .ifPresent(
            problem -> {
              throw new SchemaException(problem);
            });
    return wanted;
  }

  public static Function<Frame, byte[]> toCdr(Decoding decoding, MessageType wanted) {
    Encoder encoder = CdrEncoder.forRos(wanted);
    return frame ->
        encoder.encode(FieldBinding.bind(wanted, decoding.decode(frame.data()).fields()), 0, 0);
  }

  public static String rosTopic(Channel channel) {
    return channel.topic().startsWith("/") ? channel.topic() : "/" + channel.topic();
  }
}
