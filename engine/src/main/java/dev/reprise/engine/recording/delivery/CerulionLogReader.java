package dev.reprise.engine.recording.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.value.DecodeException;
import java.lang.foreign.ValueLayout;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads Cerulion's delivery log, record version 1. It has no times, no types, and of an output only
 * the hash.
 */
final class CerulionLogReader {
  /** Records are drawn this far apart. */
  private static final long RECORD_NS = TimeUnit.MILLISECONDS.toNanos(1);

  private static final Set<String> CHANNELS =
      Set.of("rdl/process", "rdl/waits", "rdl/deliveries", "rdl/outputs");
  private static final Schema DIGEST =
      new Schema(
          "output digest",
          "jsonschema",
          "{\"type\":\"object\",\"properties\":{\"length\":{\"type\":\"integer\"},\"fnv1a64\":{\"type\":\"string\"}}}"
              .getBytes(UTF_8));
  private static final int GUARD = 5;
  private static final int GUID_BYTES = 16;

  private final Set<String> nodes = new LinkedHashSet<>();
  private final Map<Integer, Entity> entities = new LinkedHashMap<>();
  private final Map<List<Object>, Step.Lane> lanes = new HashMap<>();
  private final List<String> refusals = new ArrayList<>();
  private final Steps steps = new Steps(0, 0, 0, null);
  private @Nullable JsonNode header;
  private JsonNode trailer = Json.object();

  private CerulionLogReader() {}

  static DeliveryLog read(Recording recording) {
    CerulionLogReader reader = new CerulionLogReader();
    String damage = "";
    long key = 0;
    try (FrameCursor frames = recording.readAll(FrameOrder.LOG_TIME)) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        key = frame.logTimeNs();
        if (!CHANNELS.contains(frame.channel().topic())) {
          throw new DecodeException("it is on the unknown channel " + frame.channel().topic());
        }
        reader.follow(frame);
      }
    } catch (RecordingException cut) {
      damage = String.valueOf(cut.getMessage());
    } catch (DecodeException | BufferUnderflowException invalid) {
      throw RepriseException.refused(
          recording.path()
              + " is damaged at record "
              + key
              + ": "
              + Objects.toString(invalid.getMessage(), "it is too short"));
    }
    return reader.log(recording.path(), damage);
  }

  private DeliveryLog log(Path path, String damage) {
    if (header == null) {
      throw RepriseException.refused(
          path + " has no header record, so it does not say which process it is of");
    }
    List<String> words = Json.texts(header.path("cmdline"));
    RosProcess process =
        new RosProcess(
            "",
            String.join(" ", words),
            header.path("ros_distro").asText(),
            "rmw_cerulion",
            List.of(),
            Map.of(),
            Map.of(),
            "");
    boolean whole = trailer.path("complete").asBoolean() && trailer.path("dropped").asLong() == 0;
    return new DeliveryLog(
        path,
        true,
        process,
        nodes,
        entities,
        steps.byNumber(),
        refusals,
        null,
        whole || !damage.isEmpty()
            ? damage
            : "it has no trailer that says that nothing was dropped",
        Threads.UNKNOWN,
        Map.of(),
        ClockReads.NONE);
  }

  private void follow(Frame frame) {
    ByteBuffer record = ByteBuffer.wrap(frame.bytes()).order(ByteOrder.LITTLE_ENDIAN);
    int version = record.get();
    if (version != 1) {
      throw new DecodeException("its version is " + version + ", and only 1 is known");
    }
    int tag = record.get();
    if (tag != 1 && tag != 5) {
      long _ = record.getLong();
    }
    switch (tag) {
      case 1 -> {
        if (header != null) {
          throw new DecodeException("it is a second header");
        }
        header = json(record);
      }
      case 2 -> {
        String name = text(record);
        nodes.add(text(record).replaceFirst("/$", "") + "/" + name);
      }
      case 3 -> entity(record);
      case 4 -> refusals.add(text(record));
      case 5 -> trailer = json(record);
      case 10 -> {
        steps.begin(record.getInt(), frame.logTimeNs() * RECORD_NS, 0);
        skip(record, Integer.BYTES + Long.BYTES);
        skip(record, Integer.toUnsignedLong(record.getInt()) * Integer.BYTES);
        skip(record, Integer.toUnsignedLong(record.getInt()) * Integer.BYTES);
      }
      case 11 -> take(record, frame.locator());
      case 12 -> output(record);
      case 13 -> {
        skip(record, Integer.BYTES + 1);
        String _ = text(record);
        skip(record, Integer.BYTES + Long.BYTES);
      }
      default -> throw new DecodeException("its tag " + tag + " is unknown");
    }
    if (record.hasRemaining()) {
      throw new DecodeException("it has " + record.remaining() + " byte(s) too many");
    }
  }

  private void entity(ByteBuffer record) {
    int id = record.getInt();
    int kind = record.get();
    String name = text(record);
    String topic = text(record);
    String node = text(record);
    if (kind != GUARD) {
      entities.put(
          id,
          new Entity(
              name,
              Event.stored(Arrays.copyOf(Entity.Role.values(), GUARD - 1), kind),
              node,
              topic,
              "",
              0,
              0));
    }
  }

  private void take(ByteBuffer record, long locator) {
    int thread = record.getInt();
    Step.Lane lane = lane(record, false);
    boolean taken = flag(record);
    skip(record, 3 * Long.BYTES + GUID_BYTES);
    int bodyOffset = record.position() + Integer.BYTES;
    skip(record, Integer.toUnsignedLong(record.getInt()));
    if (taken) {
      steps.add(
          thread,
          new Step.Item(
              lane,
              source ->
                  source.frameAt(locator).data().asSlice(bodyOffset).toArray(ValueLayout.JAVA_BYTE),
              0));
    }
  }

  private void output(ByteBuffer record) {
    int thread = record.getInt();
    Step.Lane lane = lane(record, true);
    boolean _ = flag(record);
    long lengthBytes = Integer.toUnsignedLong(record.getInt());
    long hash = record.getLong();
    steps.add(
        thread,
        new Step.Item(
            lane,
            _ ->
                "{\"length\":%d,\"fnv1a64\":\"%016x\"}"
                    .formatted(lengthBytes, hash)
                    .getBytes(UTF_8),
            0));
  }

  /** Reads the entity, the kind of message and the return code. */
  private Step.Lane lane(ByteBuffer record, boolean isOutput) {
    int id = record.getInt();
    String part =
        switch (record.get()) {
          case 1 -> "";
          case 2 -> "/_request";
          case 3 -> "/_response";
          default -> throw new DecodeException("its kind of message is unknown");
        };
    skip(record, Integer.BYTES);
    Entity entity =
        entities.getOrDefault(
            id,
            new Entity(
                "unknown",
                isOutput ? Entity.Role.PUBLISHER : Entity.Role.SUBSCRIPTION,
                "",
                "(unknown)",
                "",
                0,
                0));
    return lanes.computeIfAbsent(
        List.of(id, isOutput),
        _ ->
            new Step.Lane(
                entity,
                isOutput,
                entity.topic() + part,
                isOutput ? "json" : "",
                isOutput ? DIGEST : null));
  }

  private static boolean flag(ByteBuffer record) {
    int flag = record.get();
    if (flag != 0 && flag != 1) {
      throw new DecodeException("a flag is " + flag);
    }
    return flag == 1;
  }

  private static JsonNode json(ByteBuffer record) {
    return Json.parseObject(text(record).getBytes(UTF_8))
        .orElseThrow(() -> new DecodeException("it holds no JSON object"));
  }

  private static String text(ByteBuffer record) {
    long lengthBytes = Integer.toUnsignedLong(record.getInt());
    skip(record, lengthBytes);
    return UTF_8
        .decode(record.slice(record.position() - (int) lengthBytes, (int) lengthBytes))
        .toString();
  }

  private static void skip(ByteBuffer record, long bytes) {
    if (bytes > record.remaining()) {
      throw new BufferUnderflowException();
    }
    record.position(record.position() + (int) bytes);
  }
}
