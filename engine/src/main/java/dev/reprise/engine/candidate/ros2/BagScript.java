package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.recording.WatchedFrames;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Event;
import dev.reprise.engine.recording.delivery.Qos;
import dev.reprise.engine.recording.delivery.Question;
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
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Turns a bag into what the tap feeds a process: ROS 2 messages, and a /clock if the bag has none.
 */
final class BagScript {
  private static final String CLOCK = Entity.CLOCK;
  private static final byte[] TICK =
      Event.input(Entity.Role.SUBSCRIPTION, CLOCK, "rosgraph_msgs/msg/Clock").encode();
  private static final Encoder CLOCK_ENCODER =
      new CdrEncoder(MsgText.parse("rosgraph_msgs/msg/Clock", "builtin_interfaces/Time clock\n"));
  private static final Pattern POLICY = Pattern.compile("(reliability|durability): *(\\w+)");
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
  private final Map<String, Long> counts = new HashMap<>();
  private final Map<String, Qos> offered = new TreeMap<>();
  private final Path folder;
  private long firstNs = -1;

  /** Added to the bag's times where a lead would otherwise begin before time 0. */
  private long shiftNs;

  /**
   * @param topics names or globs; empty for all
   * @param folder for the scripts
   */
  BagScript(Recording bag, List<String> topics, TypeCatalog types, Path folder) {
    this.folder = folder;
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
    hasClock =
        channels.stream()
            .anyMatch(
                channel ->
                    rosTopic(channel).equals(CLOCK) && conversions.containsKey(channel.index()));
  }

  long count(String topic) {
    return counts.getOrDefault(topic, 0L);
  }

  String whyNotFed(String topic) {
    return unfit.getOrDefault(
        topic,
        "the bag has no such topic" + Suggestions.didYouMean(topic, List.copyOf(offered.keySet())));
  }

  /**
   * Returns two scripts: what comes before the bag, and the bag, which is written only when it has
   * to be.
   *
   * @param leadNs how long before the bag's first message the process starts
   * @param requests made as it starts
   */
  List<Path> write(long leadNs, List<Script.Request> requests, RunControl control)
      throws IOException {
    List<Path> files = List.of(folder.resolve("lead"), folder.resolve("bag"));
    if (firstNs < 0) {
      writeBag(files.getLast(), control);
    }
    if (Math.max(0, leadNs - firstNs) != shiftNs) {
      shiftNs = Math.max(0, leadNs - firstNs);
      writeBag(files.getLast(), control);
    }
    long startNs = firstNs + shiftNs - leadNs;
    try (Script script = new Script(files.getFirst())) {
      script.add(startNs, Event.of(Event.Kind.START).withValues(startNs, startNs));
      for (Map.Entry<String, Qos> topic : offered.entrySet()) {
        script.add(
            startNs, Event.answer(Question.OFFERED_QOS, topic.getKey(), topic.getValue().bits()));
      }
      for (int i = 0; i < requests.size(); i++) {
        script.add(startNs, requests.get(i), i + 1);
      }
      for (long timeNs = startNs;
          !hasClock && timeNs < startNs + leadNs;
          timeNs += CLOCK_PERIOD_NS) {
        tick(script, timeNs);
      }
    }
    return files;
  }

  private static void tick(Script script, long timeNs) throws IOException {
    Object[] time = {(int) (timeNs / 1_000_000_000), timeNs % 1_000_000_000};
    script.add(timeNs, TICK, CLOCK_ENCODER.encode(new Object[] {time}, 0, 0));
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

  private void writeBag(Path file, RunControl control) throws IOException {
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
            tick(script, clockNs + shiftNs);
          }
        }
        firstNs = firstNs < 0 ? timeNs : firstNs;
        script.add(timeNs + shiftNs, conversion.event(), conversion.toCdr().apply(frame));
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
        Event.input(
                Entity.Role.SUBSCRIPTION,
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
