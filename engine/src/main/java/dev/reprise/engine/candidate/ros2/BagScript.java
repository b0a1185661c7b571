package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.recording.WatchedFrames;
import dev.reprise.engine.recording.delivery.Event;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TopicPattern;
import dev.reprise.engine.workspace.binding.FieldBinding;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.mcap.schema.TypeNames;
import dev.reprise.mcap.schema.yaml.Suggestions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Turns a bag into what the tap feeds a process: ROS 2 messages, and a /clock if the bag has none.
 */
final class BagScript {
  private static final String CLOCK = "/clock";
  private static final long CLOCK_PERIOD_NS = TimeUnit.MILLISECONDS.toNanos(10);
  private static final Duration LONGEST_GAP = Duration.ofHours(1);

  /**
   * @param event the take that names its topic and type
   */
  private record Conversion(byte[] event, Function<Frame, byte[]> toCdr) {}

  private final Recording bag;
  private final Map<Integer, Conversion> conversions = new HashMap<>();
  private final Map<String, String> unfit = new HashMap<>();
  private final boolean hasClock;

  /**
   * @param topics names or globs; empty for all
   */
  BagScript(Recording bag, List<String> topics, TypeCatalog types) {
    this.bag = bag;
    Set<String> chosen = TopicPattern.select(topics, bag);
    Decoders decoders = Decoders.of(bag, types);
    List<Channel> channels =
        bag.info().channels().stream()
            .filter(channel -> !Reserved.isReserved(channel) && bag.info().frameCount(channel) > 0)
            .toList();
    for (Channel channel : channels) {
      try {
        if (chosen.contains(channel.topic())) {
          conversions.put(channel.index(), conversion(channel, decoders, types));
        } else {
          unfit.put(rosTopic(channel), "--topics leaves it out");
        }
      } catch (SchemaException noSuchType) {
        unfit.put(
            rosTopic(channel), "it cannot be made a ROS 2 message: " + noSuchType.getMessage());
      }
    }
    hasClock =
        channels.stream()
            .anyMatch(
                channel ->
                    rosTopic(channel).equals(CLOCK) && conversions.containsKey(channel.index()));
  }

  String whyNotFed(String topic) {
    List<String> topics =
        bag.info().channels().stream()
            .filter(channel -> conversions.containsKey(channel.index()))
            .map(BagScript::rosTopic)
            .toList();
    return unfit.getOrDefault(
        topic,
        topics.contains(topic)
            ? "it took none"
            : "the bag has no such topic" + Suggestions.didYouMean(topic, topics));
  }

  void write(Path file, RunControl control) throws IOException {
    Encoder clock =
        new CdrEncoder(MsgText.parse("rosgraph_msgs/msg/Clock", "builtin_interfaces/Time clock\n"));
    byte[] tick = Event.of(Event.Kind.TAKE, CLOCK, "rosgraph_msgs/msg/Clock").encode();
    long clockNs = -1;
    try (Script script = new Script(file);
        FrameCursor frames = new WatchedFrames(bag, control, false)) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        Conversion conversion = conversions.get(frame.channel().index());
        if (conversion == null) {
          continue;
        }
        long timeNs = frame.logTimeNs();
        if (timeNs < 0 || (clockNs >= 0 && timeNs - clockNs > LONGEST_GAP.toNanos())) {
          throw RepriseException.refused(
              "%s jumps from log time %d to %s, and the process's timers would have to fire all through that gap. Cut the bag to one side of it"
                  .formatted(bag.path(), clockNs, Long.toUnsignedString(timeNs)));
        }
        while (clockNs < timeNs) {
          clockNs = clockNs < 0 || hasClock ? timeNs : Math.min(timeNs, clockNs + CLOCK_PERIOD_NS);
          if (!hasClock) {
            script.add(
                clockNs,
                tick,
                clock.encode(
                    new Object[] {
                      new Object[] {(int) (clockNs / 1_000_000_000), clockNs % 1_000_000_000}
                    },
                    0,
                    0));
          }
        }
        script.add(timeNs, conversion.event(), conversion.toCdr().apply(frame));
      }
    } catch (DecodeException | IllegalArgumentException invalid) {
      throw RepriseException.refused(
          bag.path()
              + " has a message that cannot be fed: "
              + invalid.getMessage()
              + ". --topics leaves its topic out");
    }
    if (clockNs < 0) {
      throw RepriseException.refused(
          bag.path() + " has no message that can be fed to a ROS 2 process");
    }
  }

  /** Any other encoding becomes the ROS 2 type of the same name, field by field. */
  private static Conversion conversion(Channel channel, Decoders decoders, TypeCatalog types) {
    Decoding decoding = decoders.forChannel(channel);
    String name = TypeNames.canonical(channel.schema() == null ? "" : channel.schema().name());
    byte[] event =
        Event.of(
                Event.Kind.TAKE,
                rosTopic(channel),
                name.replaceFirst("^([^/]*)/([^/]*)$", "$1/msg/$2"))
            .encode();
    if (channel.messageEncoding().equals(CdrDecoder.MESSAGE_ENCODING)) {
      return new Conversion(event, Frame::bytes);
    }
    if (decoding.decoder() == null) {
      throw new SchemaException(decoding.problem());
    }
    MessageType wanted = types.resolve(name);
    FieldBinding.mismatch(wanted, decoding.decoder().type(), "")
        .ifPresent(
            problem -> {
              throw new SchemaException(problem);
            });
    Encoder encoder = CdrEncoder.forRos(wanted);
    return new Conversion(
        event,
        frame ->
            encoder.encode(
                FieldBinding.bind(wanted, decoding.decode(frame.data()).fields()), 0, 0));
  }

  private static String rosTopic(Channel channel) {
    return channel.topic().startsWith("/") ? channel.topic() : "/" + channel.topic();
  }
}
