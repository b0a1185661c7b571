package dev.reprise.engine.verdict;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first fire at which two schedules differ.
 *
 * @param context that fire's row and up to two on each side
 */
public record ScheduleDivergence(
    Row at, List<Row> context, long recordedFires, long replayedFires, String reason) {
  /** One that its rows explain. A replayed process has a reason instead. */
  public ScheduleDivergence(Row at, List<Row> context, long recordedFires, long replayedFires) {
    this(at, context, recordedFires, replayedFires, "");
  }

  /**
   * @param rank null where the run has only one
   */
  public record Fire(long step, int level, String nodeId, long timeNs, @Nullable Integer rank) {
    public static String describe(@Nullable Fire fire) {
      if (fire == null) {
        return "<none>";
      }
      return "step "
          + fire.step
          + " level "
          + fire.level
          + " node '"
          + fire.nodeId
          + "' @ "
          + Long.toUnsignedString(fire.timeNs)
          + " ns"
          + (fire.rank == null ? "" : " (rank " + fire.rank + ")");
    }
  }

  public record Row(long position, @Nullable Fire recorded, @Nullable Fire replayed) {}

  /** The step in which the schedules part. */
  public long step() {
    return Stream.concat(Stream.ofNullable(at.recorded()), Stream.ofNullable(at.replayed()))
        .mapToLong(Fire::step)
        .min()
        .orElseThrow();
  }

  public String detail() {
    if (!reason.isEmpty()) {
      return reason;
    }
    String recorded = Fire.describe(at.recorded());
    String replayed = Fire.describe(at.replayed());
    String counts = "-fired: " + recordedFires + " recorded vs " + replayedFires + " replayed)";
    String how;
    if (at.replayed() == null) {
      how =
          "the recording has "
              + recorded
              + " but replay produced no further fires (replay UNDER"
              + counts;
    } else if (at.recorded() == null) {
      how =
          "replay produced "
              + replayed
              + " but the recording has no further fires (replay OVER"
              + counts;
    } else {
      how = "recorded " + recorded + " but replay produced " + replayed;
    }
    return "the replayed schedule diverged from the recording at fire "
        + at.position()
        + ": "
        + how;
  }
}
