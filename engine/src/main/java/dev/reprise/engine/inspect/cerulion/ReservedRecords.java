package dev.reprise.engine.inspect.cerulion;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.recording.cerulion.StateRecord;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.mcap.container.Frame;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The fields of the records on Cerulion's reserved channels, which have no schema to decode them
 * by.
 */
public final class ReservedRecords {
  private static final List<String> OUTCOMES =
      List.of(
          "served",
          "held",
          "none",
          "drained_batch",
          "decimated",
          "truncated",
          "producer",
          "batch_frame");
  private static final List<String> ROLES = List.of("unstamped", "drain", "body", "peek");
  private static final int PRODUCER_RECORD_BYTES = 28;

  private ReservedRecords() {}

  /** Empty for any other frame, and for a record that is not as the format has it. */
  public static Optional<ObjectNode> fields(Frame frame) {
    return switch (frame.channel().topic()) {
      case Reserved.TRACE -> trace(TraceRecord.decode(frame.data()));
      case Reserved.STATE -> StateRecord.decode(frame.data()).map(ReservedRecords::state);
      case Reserved.FRAME_PRODUCERS -> producer(frame.data());
      case Reserved.NONDETERMINISM -> Json.parseObject(frame.bytes());
      default -> Optional.empty();
    };
  }

  private static Optional<ObjectNode> trace(TraceRecord record) {
    return switch (record) {
      case TraceRecord.Boundary boundary ->
          Optional.of(start("boundary", record).put("clock_ns", Json.unsigned(boundary.clockNs())));
      case TraceRecord.Fire fire ->
          Optional.of(
              start("fire", record)
                  .put("node", fire.node())
                  .put("level", fire.level())
                  .put("time_ns", Json.unsigned(fire.timeNs()))
                  .put("duration_ns", Json.unsigned(fire.durationNs()))
                  .put("discarded", fire.discarded()));
      case TraceRecord.Read read -> Optional.of(read(read));
      case TraceRecord.Other other ->
          other.kind() == TraceRecord.Other.DEPARTURE
              ? Optional.of(start("departure", record))
              : Optional.empty();
    };
  }

  private static ObjectNode read(TraceRecord.Read read) {
    int outcome = read.outcome();
    ObjectNode fields =
        start("read", read)
            .put("node", read.node())
            .put("input", read.input())
            .put("role", ROLES.get(read.role()))
            .put(
                "outcome",
                outcome >= 1 && outcome <= OUTCOMES.size()
                    ? OUTCOMES.get(outcome - 1)
                    : String.valueOf(outcome));
    if (outcome == TraceRecord.Read.PRODUCER) {
      return fields.put("token", "%08x%08x".formatted(read.repeats(), read.popped()));
    }
    return fields
        .put(
            "sequence",
            read.sequence() == TraceRecord.Read.NO_FRAME ? null : Json.unsigned(read.sequence()))
        .put("popped", Integer.toUnsignedLong(read.popped()))
        .put("repeats", Math.max(1, Integer.toUnsignedLong(read.repeats())));
  }

  private static ObjectNode start(String kind, TraceRecord record) {
    return Json.object()
        .put("kind", kind)
        .put("step", Json.unsigned(record.step()))
        .put("rank", Integer.toUnsignedLong(record.rank()));
  }

  private static ObjectNode state(StateRecord state) {
    ObjectNode fields =
        Json.object()
            .put("kind", state.kind().name().toLowerCase(Locale.ROOT))
            .put("step", Json.unsigned(state.step()))
            .put("rank", state.rank())
            .put("node", state.node())
            .put("part", state.part())
            .put("length_bytes", state.lengthBytes());
    return state.kind() == StateRecord.Kind.SKIPPED
        ? fields.put("reason", state.skipReason())
        : fields;
  }

  private static Optional<ObjectNode> producer(MemorySegment data) {
    ByteBuffer record = data.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    if (data.byteSize() != PRODUCER_RECORD_BYTES
        || record.get(0) != 1
        || (record.get(1) & ~1) != 0) {
      return Optional.empty();
    }
    return Optional.of(
        Json.object()
            .put("channel_id", Short.toUnsignedInt(record.getShort(2)))
            .put(record.get(1) == 0 ? "frame" : "first_frames", Json.unsigned(record.getLong(4)))
            .put("publisher", "%016x%016x".formatted(record.getLong(20), record.getLong(12))));
  }
}
