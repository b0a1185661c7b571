package dev.reprise.engine.check.cut;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.candidate.ros2.BagTopics;
import dev.reprise.engine.candidate.ros2.launch.LaunchRecord;
import dev.reprise.engine.recording.LatchedFrames;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.SteppedRecording;
import dev.reprise.engine.recording.trace.ReplayGrade;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.cdr.RosSchema;
import dev.reprise.mcap.encoding.cerulion.Descriptor;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.mcap.schema.TypeHash;
import dev.reprise.mcap.schema.TypeNames;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How one channel goes into a plain cut.
 *
 * @param written has the index of the source's channel
 * @param conversion null where the bytes stay as they are
 */
record PlainChannel(
    Channel written, boolean latched, @Nullable Function<Frame, byte[]> conversion) {
  private static final String QOS = "offered_qos_profiles";
  private static final String ROS1 = "ros1";

  /** Reliable and transient local. Every release of rosbag2 reads policies as numbers. */
  private static final String LATCHED_QOS =
      """
      - history: 1
        depth: 1
        reliability: 1
        durability: 1
        deadline: {sec: 9223372036, nsec: 854775807}
        lifespan: {sec: 9223372036, nsec: 854775807}
        liveliness: 1
        liveliness_lease_duration: {sec: 9223372036, nsec: 854775807}
        avoid_ros_namespace_conventions: false
      """;

  static boolean isRos(Channel channel) {
    return List.of(CdrDecoder.MESSAGE_ENCODING, ROS1, Descriptor.ENCODING)
        .contains(channel.messageEncoding());
  }

  static PlainChannel asStored(Recording recording, Channel channel, Decoding decoding) {
    boolean latched = isLatched(recording, channel);
    Channel complete = decoding.complete(channel);
    return new PlainChannel(
        channel.messageEncoding().equals(CdrDecoder.MESSAGE_ENCODING)
            ? ofRosbag2(channel, channel.topic(), complete.schema(), latched)
            : complete,
        latched,
        null);
  }

  /**
   * rosbag2 opens a file only if every channel has a schema and all have one encoding.
   *
   * @throws SchemaException with the reason, if it cannot be made a ROS 2 topic
   */
  static PlainChannel forRos2(
      Recording recording, Channel channel, Decoding decoding, TypeCatalog types) {
    Schema schema = decoding.complete(channel).schema();
    if (recording instanceof SteppedRecording stepped && !isTopic(stepped.log(), channel)) {
      throw new SchemaException("it is a timer, a service, or the process's own output read back");
    }
    if (!isRos(channel)) {
      throw new SchemaException("ROS 2 does not read " + channel.messageEncoding() + " messages");
    }
    if (schema == null) {
      throw new SchemaException("it has no type");
    }
    boolean latched = isLatched(recording, channel);
    String topic = BagTopics.rosTopic(channel);
    if (channel.messageEncoding().equals(CdrDecoder.MESSAGE_ENCODING)) {
      return new PlainChannel(ofRosbag2(channel, topic, schema, latched), latched, null);
    }
    Decoder decoder = decoding.decoder();
    if (decoder == null) {
      throw new SchemaException(decoding.problem());
    }
    MessageType type = ros2Type(schema, decoder, types);
    return new PlainChannel(
        ofRosbag2(channel, topic, RosSchema.asRecorded(type), latched),
        latched,
        BagTopics.toCdr(decoding, type));
  }

  PlainChannel renamed(String topic) {
    return new PlainChannel(
        new Channel(
            written.index(),
            topic,
            written.messageEncoding(),
            written.schema(),
            written.metadata()),
        latched,
        conversion);
  }

  Frame convert(Frame frame) {
    try {
      return conversion == null
          ? frame
          : new Frame(
              written,
              frame.sequence(),
              frame.logTimeNs(),
              frame.publishTimeNs(),
              MemorySegment.ofArray(conversion.apply(frame)));
    } catch (DecodeException | IllegalArgumentException unfit) {
      throw RepriseException.refused(
          "the frame of %s at log time %s cannot be made a ROS 2 message: %s. Leave the topic out with --topics"
              .formatted(
                  written.topic(), Seconds.ofUnsigned(frame.logTimeNs()), unfit.getMessage()));
    }
  }

  /** ROS 2's type of the same name where the fields fit it, and else the recorded one. */
  private static MessageType ros2Type(Schema schema, Decoder decoder, TypeCatalog types) {
    try {
      return BagTopics.ros2Type(TypeNames.canonical(schema.name()), decoder, types);
    } catch (SchemaException noSuchType) {
      return decoder.type();
    }
  }

  private static Channel ofRosbag2(
      Channel source, String topic, @Nullable Schema schema, boolean latched) {
    Map<String, String> metadata = new TreeMap<>();
    String profiles = source.metadata().getOrDefault(QOS, "");
    metadata.put(QOS, latched && !profiles.contains("durability") ? LATCHED_QOS : profiles);
    String typeHash = TypeHash.statedIn(source.metadata());
    if (typeHash != null) {
      metadata.put("topic_type_hash", typeHash);
    }
    if (source.messageEncoding().equals(CdrDecoder.MESSAGE_ENCODING)) {
      source.metadata().forEach(metadata::putIfAbsent);
    }
    return new Channel(source.index(), topic, CdrDecoder.MESSAGE_ENCODING, schema, metadata);
  }

  private static boolean isTopic(DeliveryLog log, Channel channel) {
    return log.has(Entity.Role.SUBSCRIPTION, channel.topic())
        || log.has(Entity.Role.PUBLISHER, channel.topic());
  }

  /** Logs and launches keep their policies apart from their channels. */
  private static boolean isLatched(Recording recording, Channel channel) {
    if (recording instanceof SteppedRecording stepped) {
      return stepped.log().entities().values().stream()
          .anyMatch(
              entity ->
                  entity.topic().equals(channel.topic())
                      && !entity.isChatter()
                      && entity.policies().transientLocal());
    }
    if (LaunchRecord.isIn(recording)
        && LaunchRecord.read(recording).offered(channel.topic()).transientLocal()) {
      return true;
    }
    // In a recorded run a lone frame is an event, such as a request, which must not happen again.
    RecordingInfo info = recording.info();
    return LatchedFrames.suits(
        channel, info.frameCount(channel) == 1 && !ReplayGrade.hasTrace(info));
  }
}
