package dev.reprise.engine.recording.delivery;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.schema.TypeCatalog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads a delivery log that the tap wrote. */
final class LogReader {
  private static final CdrEncoder TIME =
      new CdrEncoder(TypeCatalog.builtIn().resolve("builtin_interfaces/Time"));

  private final Recording recording;
  private final @Nullable DeliveryLog baseline;
  private final ThreadKinds threads;
  private final Map<String, byte[]> launchFiles = new LinkedHashMap<>();
  private final Map<String, Long> launchSources = new LinkedHashMap<>();
  private final Map<String, Long> code = new LinkedHashMap<>();
  private final Map<Integer, Qos> offered = new HashMap<>();
  private final Map<String, byte[]> files = new LinkedHashMap<>();
  private final Set<String> nodes = new LinkedHashSet<>();
  private final Map<Integer, Entity> entities = new LinkedHashMap<>();
  private final Map<List<Integer>, Step.Lane> lanes = new HashMap<>();
  private final List<String> refusals = new ArrayList<>();
  private final LongStream.Builder systemTimesNs = LongStream.builder();
  private final LongStream.Builder osSystemTimesNs = LongStream.builder();
  private final Map<Integer, Integer> waiterByEntity = new HashMap<>();
  private Threads.Scheduling scheduling = Threads.Scheduling.UNRECORDED;
  private @Nullable Event start;
  private String workingFolder = "";
  private List<String> launchWords = List.of();
  private @Nullable Steps steps;
  private @Nullable Event awaitingMessage;
  private @Nullable Event end;
  private long overlaps;
  private long firstOverlap = Long.MAX_VALUE;
  private long clockReads;

  private LogReader(Recording recording, @Nullable DeliveryLog baseline) {
    this.recording = recording;
    this.baseline = baseline;
    threads = ThreadKinds.of(recording);
    if (baseline != null) {
      // A replay that stops early must not take a thread for one that never waits.
      threads.waiting().addAll(baseline.threads().waiting());
    }
  }

  static DeliveryLog read(Recording recording, @Nullable DeliveryLog baseline) {
    return new LogReader(recording, baseline).read();
  }

  private DeliveryLog read() {

    String damage = "";
    long records = 0;
    try (FrameCursor frames = recording.readAll(FrameOrder.FILE)) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next(), records++) {
        if (frame.channel().topic().equals(Event.TOPIC)) {
          if (steps != null) {
            steps.event++;
          }
          follow(Event.decode(frame.data()), frame.logTimeNs());
        } else {
          addMessage(frame);
        }
      }
    } catch (RecordingException cut) {
      damage = String.valueOf(cut.getMessage());
    } catch (DecodeException invalid) {
      throw RepriseException.refused(
          recording.path() + " is damaged at message " + records + ": " + invalid.getMessage());
    }
    if (start == null || steps == null) {
      throw RepriseException.refused(
          recording.path() + " ends before it says which process it is of");
    }
    String incomplete =
        end == null
            ? "it has no last record, as when a process crashes or is killed, or the disk is full"
            : damage;
    return new DeliveryLog(
        recording.path(),
        false,
        new RosProcess(
            start.text(0),
            start.text(1),
            start.text(2),
            start.text(3),
            start.texts().subList(4, start.texts().size()),
            files,
            launchFiles,
            workingFolder,
            launchWords,
            launchSources,
            code),
        nodes,
        entities,
        steps.byNumber(),
        refusals,
        end,
        incomplete,
        new Threads(
            scheduling,
            threads.waiting(),
            overlaps,
            overlaps == 0 ? OptionalLong.empty() : OptionalLong.of(firstOverlap)),
        offered,
        new ClockReads(
            clockReads,
            systemTimesNs.build().sorted().toArray(),
            osSystemTimesNs.build().sorted().toArray()));
  }

  private void follow(Event event, long timeNs) {
    if (awaitingMessage != null
        || end != null
        || (steps == null) != (event.kind() == Event.Kind.START)) {
      throw new DecodeException(
          awaitingMessage == null
              ? "the record is out of place"
              : "the message before it is missing");
    }
    switch (event.kind()) {
      case START -> start(event, timeNs);
      case FILE -> addFile(event);
      case NODE -> nodes.add(event.text(0));
      case ENTITY ->
          entities.put(
              event.entity(),
              new Entity(
                  event.text(0),
                  Event.stored(Entity.Role.values(), event.detail()),
                  event.text(1),
                  event.text(2),
                  event.text(3),
                  event.value(1),
                  event.value(0)));
      case WAIT, SLEEP -> woke(event, timeNs);
      case TAKE, FIRE -> taken(event, timeNs);
      case OUTPUT -> {
        if (!threads.waiting().contains(event.thread()) && !entity(event).isChatter()) {
          requireNonNull(steps).begin(event.thread(), timeNs, timeNs);
        }
        awaitingMessage = event;
      }
      case ANSWER -> answered(event);
      case REFUSAL -> refusals.add(event.text(0));
      case END -> {
        Event.Ending _ = event.ending();
        long _ = event.value(1);
        end = event;
      }
    }
  }

  private void start(Event event, long timeNs) {
    if (event.detail() > Event.FORMAT_VERSION) {
      throw RepriseException.refused(
          "%s has format version %d, and this Reprise reads up to %d. Update Reprise"
              .formatted(recording.path(), event.detail(), Event.FORMAT_VERSION));
    }
    String _ = event.text(3);
    start = event;
    if (event.detail() > 1) {
      scheduling = event.value(3) == 0 ? Threads.Scheduling.LIVE : Threads.Scheduling.EXACT;
    }
    steps = new Steps(1, timeNs, event.value(1), baseline == null ? null : baseline.steps());
  }

  private void addFile(Event event) {
    Event.FileKind kind = event.fileKind();
    switch (kind) {
      case PARAMETERS -> files.put(event.text(0), event.info());
      case READ_BY_LAUNCH -> launchFiles.put(event.text(0), event.info());
      case LAUNCH_SOURCE -> launchSources.put(event.text(0), event.value(0));
      case LAUNCH_COMMAND -> launchWords = event.texts();
      case CODE -> code.putAll(event.valuesByText());
    }
    if (kind != Event.FileKind.LAUNCH_COMMAND && kind != Event.FileKind.CODE) {
      workingFolder = event.texts().size() > 1 ? event.text(1) : "";
    }
  }

  private void answered(Event event) {
    switch (event.question()) {
      case OFFERED_QOS -> offered.merge(event.entity(), Qos.ofBits(event.value(0)), Qos::and);
      case OS_SYSTEM_TIME -> osSystemTimesNs.add(event.value(0));
      case STEADY_TIME, SYSTEM_TIME, SIM_TIME -> {
        if (event.entity() == Event.NONE) {
          clockReads++;
          if (event.question() == Question.SYSTEM_TIME) {
            systemTimesNs.add(event.value(0));
          }
        }
      }
      default -> {}
    }
  }

  private void woke(Event event, long timeNs) {
    requireNonNull(steps).begin(event.thread(), timeNs, event.value(1));
    Arrays.stream(event.ready())
        .forEach(entity -> waiterByEntity.put((int) entity, event.thread()));
    // Work that a guard condition announces, such as an intra-process message, needs no take.
    if (event.kind() == Event.Kind.SLEEP
        || (scheduling == Threads.Scheduling.LIVE
            && event.guards().length > 0
            && !threads.clockOnly().contains(event.thread()))) {
      noteOverlap(event);
    }
  }

  private void taken(Event event, long timeNs) {
    // In a multi-threaded executor, one thread waits and another runs the callback.
    if (waiterByEntity.getOrDefault(event.entity(), event.thread()) != event.thread()) {
      requireNonNull(steps).begin(event.thread(), timeNs, timeNs);
    }
    Entity entity = entity(event);
    if (!entity.isChatter() && !entity.topic().equals(Entity.CLOCK)) {
      noteOverlap(event);
    }
    if (event.kind() == Event.Kind.FIRE) {
      long nowNs = event.value(0);
      add(
          event,
          entity.timerName(),
          TIME.messageEncoding(),
          TIME.schema(),
          _ ->
              TIME.encode(
                  new Object[] {
                    (int) Math.floorDiv(nowNs, 1_000_000_000),
                    (long) Math.floorMod(nowNs, 1_000_000_000)
                  },
                  0,
                  0));
    } else if (event.detail() != 0 && entity.role() == Entity.Role.QOS_EVENT) {
      byte[] status = event.info();
      add(event, entity.topic(), "", null, _ -> status);
    } else if (event.detail() != 0) {
      awaitingMessage = event;
    }
  }

  private void noteOverlap(Event event) {
    int[] busy =
        Arrays.stream(event.running())
            .mapToInt(thread -> (int) thread)
            .filter(thread -> !threads.clockOnly().contains(thread))
            // Format 1 cannot tell whether a thread that never waits for ROS is busy.
            .filter(
                thread ->
                    scheduling == Threads.Scheduling.LIVE || threads.waiting().contains(thread))
            .toArray();
    overlaps += Math.min(1, busy.length);
    for (int thread : busy) {
      long step = Math.min(requireNonNull(steps).current(thread), steps.current(event.thread()));
      firstOverlap = Math.min(firstOverlap, step);
    }
  }

  private void addMessage(Frame frame) {
    if (awaitingMessage == null) {
      throw new DecodeException(
          "no record says who took or sent this message of " + frame.channel().topic());
    }
    long locator = frame.locator();
    Channel channel = frame.channel();
    add(
        awaitingMessage,
        channel.topic(),
        channel.messageEncoding(),
        channel.schema(),
        source -> source.frameAt(locator).bytes());
    awaitingMessage = null;
  }

  private void add(
      Event event,
      String topic,
      String encoding,
      @Nullable Schema schema,
      Function<Recording, byte[]> data) {
    Step.Lane lane =
        lanes.computeIfAbsent(
            List.of(event.entity(), Event.numberOf(event.kind())),
            _ ->
                new Step.Lane(
                    entity(event), event.kind() == Event.Kind.OUTPUT, topic, encoding, schema));
    requireNonNull(steps).add(event.thread(), new Step.Item(lane, data, steps.event));
  }

  private Entity entity(Event event) {
    Entity entity = entities.get(event.entity());
    if (entity == null) {
      throw new DecodeException(
          "entity " + Integer.toUnsignedString(event.entity()) + " was never declared");
    }
    return entity;
  }
}
