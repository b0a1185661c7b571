package dev.reprise.engine.recording.delivery;

import dev.reprise.engine.meaning.Times;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Leaves out the header stamps that both runs took from the wall clock, by giving the replayed
 * message the recorded ones. A stamp in simulated time, or copied from an input, is compared.
 */
public final class WallStamps {
  private static final long SLACK_NS = TimeUnit.SECONDS.toNanos(1);

  private final SteppedRecording baseline;
  private final Decoders decoders;
  private final Map<String, BitSet> levelled = new HashMap<>();

  public WallStamps(SteppedRecording baseline) {
    this.baseline = baseline;
    decoders = Decoders.of(baseline, TypeCatalog.builtIn());
  }

  SteppedRecording baseline() {
    return baseline;
  }

  /** Among the frames that were read so far. */
  public synchronized long frames() {
    return levelled.values().stream().mapToLong(BitSet::cardinality).sum();
  }

  synchronized byte[] levelled(DeliveryLog replay, Channel channel, long index, byte[] data) {
    Frame recorded = baseline.frame(channel.topic(), index).orElse(null);
    MemorySegment replayed = MemorySegment.ofArray(data);
    if (recorded == null
        || recorded.data().mismatch(replayed) < 0
        || !Objects.equals(channel.schema(), recorded.channel().schema())) {
      return data;
    }
    try {
      Decoding decoding = decoders.forChannel(recorded.channel());
      List<Value.Struct> then = stamps(decoding.decode(recorded.data()).fields()).toList();
      List<Value.Struct> now = stamps(decoding.decode(replayed).fields()).toList();
      for (int i = 0; i < then.size() && then.size() == now.size(); i++) {
        long thenNs = Times.nanoseconds(then.get(i)).orElseThrow();
        long nowNs = Times.nanoseconds(now.get(i)).orElseThrow();
        // An added read of the clock moves a stamp on to the callback's next recorded time.
        boolean readInThisStep =
            Math.min(thenNs, nowNs) >= recorded.publishTimeNs()
                && baseline.log().clockReads().hasSystemTime(thenNs)
                && replay.clockReads().hasSystemTime(nowNs);
        // Format 1 has no reads outside rcl, so a replay gives them the time of their step.
        boolean wasNotRecorded =
            baseline.log().threads().scheduling() == Threads.Scheduling.UNRECORDED
                && replay.clockReads().hasOsSystemTime(nowNs);
        if (thenNs != nowNs
            && spans(baseline.log(), thenNs)
            && (readInThisStep
                || wasNotRecorded
                || (ranAt(replay, nowNs, 0) && !ranAt(baseline.log(), nowNs, 0)))) {
          for (int part = 0; part < 2; part++) {
            MemorySegment.copy(
                recorded.data(),
                then.get(i).values().get(part).offset(),
                replayed,
                now.get(i).values().get(part).offset(),
                Integer.BYTES);
          }
          levelled.computeIfAbsent(channel.topic(), _ -> new BitSet()).set((int) index);
        }
      }
    } catch (DecodeException comparedAsBytes) {
      // The comparison says why.
    }
    return data;
  }

  /**
   * A log that was fed or accepted has two spans: that of its clock, and when the process really
   * ran.
   */
  private static boolean spans(DeliveryLog log, long timeNs) {
    return ranAt(log, timeNs, SLACK_NS)
        || (timeNs >= log.steps().getFirst().wallNs() - SLACK_NS
            && timeNs <= log.steps().getLast().wallNs() + SLACK_NS);
  }

  private static boolean ranAt(DeliveryLog log, long timeNs, long slackNs) {
    Event end = log.end();
    return end != null && timeNs >= end.value(0) - slackNs && timeNs <= end.value(1) + slackNs;
  }

  private static Stream<Value.Struct> stamps(Value value) {
    return switch (value) {
      case Value.Struct struct ->
          struct.get("frame_id") != null
                  && struct.get("stamp") instanceof Value.Struct stamp
                  && stamp.names().equals(List.of("sec", "nanosec"))
                  && stamp.values().stream()
                      .allMatch(
                          part -> part instanceof Value.Scalar && part.length() == Integer.BYTES)
              ? Stream.of(stamp)
              : struct.values().stream().flatMap(WallStamps::stamps);
      case Value.Sequence sequence -> sequence.elements().stream().flatMap(WallStamps::stamps);
      default -> Stream.empty();
    };
  }
}
