package dev.reprise.engine.candidate.cerulion;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A recording laid out byte by byte as Cerulion's published format has it. Every 10 ms on rank 0,
 * {@code sensor} feeds {@code filter}. On rank 1, {@code planner} fires twice in every other step,
 * holding the latest filtered frame. Under free-run, rank 1 steps every 25 ms instead.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here is a whole array of its own.
final class CerulionBag {
  static final String RAW = "/bot/sensor/raw";
  static final String CLEAN = "/bot/filter/clean";
  static final String PLAN = "/bot/planner/plan";
  static final long MS = 1_000_000;
  private static final long VECTOR3_HASH = 0xd43ee5592039b9dfL;
  private static final String GRAPH =
      """
      prefix: bot
      process_groups: {front: [sensor, filter], back: [planner]}
      nodes:
        - {id: sensor, type: sensor, outputs: [{name: raw, schema: "geometry_msgs::Vector3", history_size: 0}]}
        - id: filter
          type: filter
          inputs: [{name: in, source: sensor/raw}]
          outputs: [{name: clean, schema: geometry_msgs/Vector3}]
        - id: planner
          type: planner
          inputs: [{name: goal, source: /goal}, {name: latest, source: filter/clean}]
          outputs: [{name: plan, schema: geometry_msgs/Vector3}]
        - {id: viewer, ros2: {package: rviz2, executable: rviz2}}
      """;

  int format = 6;
  boolean freeRun;
  boolean capture;
  boolean recordOut;
  int firstStep;
  int endStep = 40;
  long originNs = 5_000 * MS;
  int publisherToken = 1;

  double filterBug = 0.5;

  /** From this step on, the filter adds its bug. */
  int filterBugStep = Integer.MAX_VALUE;

  /** From this one of its own steps on, the planner adds 100. */
  int plannerBugStep = Integer.MAX_VALUE;

  int plannerSkipsStep = -1;
  int plannerLagsStep = -1;
  int holeStep = -1;
  int unloggedStep = -1;
  boolean losesWorker;

  /** They replace the usual ones; an empty one is left out. */
  final Map<String, String> attachments = new LinkedHashMap<>();

  private record Message(String topic, long sequence, long timeNs, byte[] data) {}

  private final List<Message> frames = new ArrayList<>();
  private final List<Message> trace = new ArrayList<>();

  Path write(Path file) {
    runFront();
    runBack();
    if (losesWorker) {
      log(endStep - 1, 0, 0, 1, 0, 2, -1);
    }
    String library =
        recordOut ? "cerulion_resim_record_out" : capture ? "cerulion-flashback" : "cerulion_bagd";
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("cerulion", library, Compression.NONE, 4096))) {
      Map<String, Integer> ids = new HashMap<>();
      for (String topic :
          recordOut ? List.of(CLEAN, PLAN, RAW) : List.of(CLEAN, PLAN, RAW, "/goal")) {
        ids.put(
            topic,
            channel(
                writer,
                topic,
                topic.equals(PLAN) ? "unknown" : "geometry_msgs/Vector3",
                VECTOR3_HASH,
                24));
      }
      for (String topic :
          List.of(
              Reserved.FRAME_PRODUCERS, Reserved.NONDETERMINISM, Reserved.TRACE, Reserved.STATE)) {
        ids.put(topic, channel(writer, topic, "cerulion.Reserved", 0, 0));
      }
      inFileOrder()
          .filter(message -> ids.containsKey(message.topic()))
          .forEach(
              message ->
                  writer.write(
                      ids.get(message.topic()),
                      message.sequence(),
                      message.timeNs(),
                      message.timeNs(),
                      MemorySegment.ofArray(message.data())));
      Map<String, String> all = recordOut ? new HashMap<>() : usualAttachments();
      all.putAll(attachments);
      all.values().removeIf(String::isEmpty);
      all.forEach((name, text) -> writer.attach(name, "application/json", 0, text.getBytes(UTF_8)));
      writer.finish();
    }
    return file;
  }

  long frontClockNs(int step) {
    return originNs + (step + 1L) * 10 * MS;
  }

  long backClockNs(int step) {
    return freeRun ? originNs + 3 * MS + (step + 1L) * 25 * MS : frontClockNs(step);
  }

  /** State, trace and then frames by topic: nothing lies in time order. */
  private Stream<Message> inFileOrder() {
    Stream<Message> byTopic = frames.stream().sorted(Comparator.comparing(Message::topic));
    if (recordOut) {
      return byTopic;
    }
    ByteBuffer state =
        bytes(512).putLong(77).putLong(firstStep - 1L).putInt(1).putInt(0).putInt(2).putInt(8);
    Stream<Message> checkpoint =
        capture
            ? Stream.of(new Message(Reserved.STATE, 0, 1_790_000_000_000L * MS, state.array()))
            : Stream.of();
    return Stream.of(checkpoint, trace.stream(), byTopic).flatMap(messages -> messages);
  }

  private void runFront() {
    for (int step = firstStep; step < endStep; step++) {
      long clockNs = frontClockNs(step);
      if (step != unloggedStep) {
        log(step, clockNs, 0, 0, 0, 3, 0);
        log(step, clockNs - MS, 2 * MS + publisherToken, 0, 0, 1, 0);
        if (format >= 8) {
          read(step, 0, 0x1234_5678_0000_0000L + publisherToken, 1, 0, 1, 7, 0);
        }
        read(step, step, 1, 1, 0, 1, 4, 0);
        log(step, clockNs, 3 * MS, 1, 1, 1, 0);
      }
      publish(RAW, step, clockNs, step);
      publish(CLEAN, step, clockNs, filtered(step));
    }
    publish("/goal", 0, frontClockNs(firstStep), 9);
  }

  private void runBack() {
    long sequence = 0;
    for (int step = 0; backClockNs(step) <= frontClockNs(endStep - 1); step++) {
      long clockNs = backClockNs(step);
      boolean fires = step % 2 == 1 && step != plannerSkipsStep;
      sequence += fires ? 2 : 0;
      if (clockNs < frontClockNs(firstStep)) {
        continue;
      }
      log(step, clockNs, 0, 0, 0, 3, 1);
      if (format >= 7) {
        read(step, -1, 0, 0, 0, 1, 3, 1);
      }
      if (fires) {
        int latest =
            (int) ((clockNs - originNs - 1) / (10 * MS)) - (step == plannerLagsStep ? 2 : 1);
        plannerReads(step, latest);
        for (int fire = 2; fire > 0; fire--) {
          log(step, clockNs, MS, 0, 0, 1, 1);
          publish(
              PLAN,
              sequence - fire,
              clockNs,
              filtered(latest) + (step >= plannerBugStep ? 100 : 0));
        }
      }
    }
  }

  private void plannerReads(int step, int latest) {
    if (step == holeStep) {
      read(step, -1, 2, 0, 1, 2, 6, 1);
    } else {
      read(step, latest, 2, 0, 1, 2, 1, 1);
      read(step, latest, 0, 0, 1, 2, 2, 1);
    }
    if (firstStep == 0 && format >= 6) {
      read(step, 0, 2L << 32, 0, 0, 2, 2, 1);
    } else if (firstStep == 0) {
      read(step, 0, 0, 0, 0, 2, 2, 1);
      read(step, 0, 0, 0, 0, 2, 2, 1);
    }
  }

  private double filtered(int step) {
    return step + (step >= filterBugStep ? filterBug : 0);
  }

  private void read(
      long step, long sequence, long counts, int node, int input, int role, int outcome, int rank) {
    if (format >= 3) {
      log(
          step,
          sequence,
          counts,
          node,
          (input << 16) | (format >= 5 ? role << 14 : 0) | outcome,
          6,
          rank);
    }
  }

  private void log(long step, long first, long second, int node, int detail, int kind, int rank) {
    byte[] record =
        bytes(40)
            .putLong(step)
            .putLong(first)
            .putLong(second)
            .putInt(node)
            .putInt(detail)
            .putInt(kind)
            .putInt(rank)
            .array();
    trace.add(new Message(Reserved.TRACE, trace.size(), first, record));
  }

  private void publish(String topic, long sequence, long timeNs, double x) {
    int header = format >= 7 ? 40 : 32;
    ByteBuffer frame =
        bytes(header + 24)
            .putLong(VECTOR3_HASH)
            .putInt(header + 24)
            .putInt(header + 24)
            .putInt(0)
            .putInt((int) sequence)
            .putLong(timeNs);
    frames.add(new Message(topic, sequence, timeNs, frame.putDouble(header, x).array()));
  }

  private int channel(McapWriter writer, String topic, String type, long hash, int fixedBytes) {
    ByteBuffer descriptor =
        bytes(format >= 7 ? 20 : 18)
            .putShort((short) (format >= 7 ? 2 : 1))
            .putInt(3)
            .putLong(hash)
            .putInt(fixedBytes);
    if (format >= 7) {
      descriptor.putShort((short) 2);
    }
    return writer.addChannel(
        topic, "cerulion", new Schema(type, "cerulion", descriptor.array()), Map.of());
  }

  private Map<String, String> usualAttachments() {
    Map<String, String> all = new LinkedHashMap<>();
    all.put(
        "graph.yaml",
        format < 7
            ? GRAPH
            : GRAPH.replace("type: planner", "type: planner\n    isolate: true")
                + "args: {robot: a}\n");
    all.put("env.json", "{\"RUST_LOG\": \"info\"}");
    all.put(
        "__cerulion/recorder.json",
        """
        {"arch": "x86_64", "os": "linux", "cerulion_version": "1.0.0", "trace_format": %d, "coordination": "%s"}\
        """
            .formatted(format, freeRun ? "free_run" : "lockstep"));
    all.put(
        "__cerulion/trace_manifest_rank0.json",
        "{\"rank\": 0, \"node_ids\": [\"sensor\", \"filter\"]"
            + (format < 3 ? "}" : ", \"inputs\": {\"filter\": [\"in\"]}}"));
    all.put(
        "__cerulion/trace_manifest_rank1.json",
        "{\"rank\": 1, \"node_ids\": [\"planner\"]"
            + (format < 3 ? "}" : ", \"inputs\": {\"planner\": [\"goal\", \"latest\"]}}"));
    all.put(
        "__cerulion/trace_manifest_rank4294967295.json",
        "{\"rank\": 4294967295, \"node_ids\": []}");
    all.put(
        capture ? "__cerulion/capture_recorder_health.json" : "__cerulion/record_health.json",
        health("\"frames_lost\": 0"));
    if (capture) {
      all.put(
          "__cerulion/flashback.json",
          """
          {"causes": [{"detail": "planner missed its deadline"}], "span_ms": 45000, "achieved_span_ms": 300,
           "anchor": {"resimmable": true}}\
          """);
    }
    return all;
  }

  /** With these keys for the sensor's topic. It counts the whole run, from step 0. */
  String health(String keys) {
    return "{\"version\": 2, \"dropped_unwritten\": 0, \"topics\": {\"%s\": {\"frames_recorded\": %d, %s}}}"
        .formatted(RAW, endStep, keys);
  }

  private static ByteBuffer bytes(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }
}
