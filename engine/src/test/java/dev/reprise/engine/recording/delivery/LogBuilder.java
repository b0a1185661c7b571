package dev.reprise.engine.recording.delivery;

import dev.reprise.engine.recording.trace.Vocabulary;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Writes a delivery log as the tap would: one node with a subscription to /in and a publisher of
 * /out.
 */
final class LogBuilder {
  static final long START_NS = 1_700_000_000_000_000_000L;
  static final int IN = 0;
  static final int OUT = 1;
  private static final CdrEncoder POINT =
      new CdrEncoder(TypeCatalog.builtIn().resolve("geometry_msgs/PointStamped"));
  private static final long[] NONE = {};

  private final Path file;
  private final McapWriter writer;
  private final long ranAtNs;
  private long timeNs = START_NS;
  private int thread;
  private long[] running = NONE;

  LogBuilder(Path file, long ranAtNs, String executable, String node) {
    this.file = file;
    this.ranAtNs = ranAtNs;
    writer =
        McapWriter.create(
            file, new WriterOptions("", Vocabulary.REPRISE_LOG_LIBRARY, Compression.NONE, 1));
    writer.addChannel(Event.TOPIC, "cdr", null, Map.of());
    writer.addChannel("/in", "cdr", POINT.schema(), Map.of());
    writer.addChannel("/out", "cdr", POINT.schema(), Map.of());
    event(
        Event.Kind.START,
        1,
        Event.NONE,
        new long[] {0, START_NS, 1},
        "pkg",
        executable,
        "humble",
        "rmw");
    event(Event.Kind.NODE, 0, Event.NONE, NONE, node);
    event(Event.Kind.ENTITY, 1, IN, new long[2], "in#0", node, "/in", "reliable");
    event(Event.Kind.ENTITY, 2, OUT, new long[2], "out#0", node, "/out", "reliable");
  }

  /** What follows is of this thread, while the others are busy. */
  LogBuilder on(int thread, long... busy) {
    this.thread = thread;
    running = busy;
    return this;
  }

  /** A second later, it wakes and takes a message. */
  LogBuilder take() {
    timeNs += 1_000_000_000;
    event(Event.Kind.WAIT, 0, Event.NONE, new long[] {0, timeNs});
    event(Event.Kind.TAKE, 1, IN, NONE);
    return message(1, 0, 0);
  }

  /** Stamped with what it reads from the system clock. */
  LogBuilder sendNow(long nowNs) {
    return event(Event.Kind.ANSWER, 2, Event.NONE, new long[] {nowNs}).send(nowNs, 1);
  }

  LogBuilder send(long stampNs, double x) {
    event(Event.Kind.OUTPUT, 0, OUT, NONE);
    return message(2, stampNs, x);
  }

  /** A type of one byte, and then three bytes of padding that its header does not declare. */
  LogBuilder sendPadded(byte padding) {
    Schema flag =
        new Schema("custom/msg/Flag", "ros2msg", "uint8 value\n".getBytes(StandardCharsets.UTF_8));
    event(Event.Kind.OUTPUT, 0, OUT, NONE);
    writer.write(
        writer.addChannel("/flag", "cdr", flag, Map.of()),
        0,
        timeNs,
        timeNs,
        MemorySegment.ofArray(new byte[] {0, 1, 0, 0, 1, padding, padding, padding}));
    return this;
  }

  LogBuilder sendOn(int entity) {
    event(Event.Kind.OUTPUT, 0, entity, NONE);
    return message(1, 0, 0);
  }

  Path end(Event.Ending ending, int entity) {
    event(
        Event.Kind.END,
        Event.numberOf(ending),
        entity,
        new long[] {ranAtNs, ranAtNs + timeNs - START_NS + 1000, 1, 1});
    writer.finish();
    return file;
  }

  Path end() {
    return end(Event.Ending.SERVED, Event.NONE);
  }

  Path kill() {
    writer.close();
    return file;
  }

  LogBuilder event(Event.Kind kind, int detail, int entity, long[] values, String... texts) {
    Event event =
        new Event(
            kind,
            detail,
            thread,
            entity,
            running,
            NONE,
            NONE,
            NONE,
            values,
            new byte[0],
            List.of(texts));
    writer.write(0, 0, timeNs, timeNs, MemorySegment.ofArray(event.encode()));
    return this;
  }

  private LogBuilder message(int channel, long stampNs, double x) {
    Object[] header = {
      new Object[] {(int) (stampNs / 1_000_000_000), stampNs % 1_000_000_000}, "map"
    };
    writer.write(
        channel,
        0,
        timeNs,
        timeNs,
        MemorySegment.ofArray(
            POINT.encode(new Object[] {header, new Object[] {x, 0.0, 0.0}}, 0, 0)));
    return this;
  }
}
