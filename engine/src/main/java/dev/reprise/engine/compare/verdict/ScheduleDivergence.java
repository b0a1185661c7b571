package dev.reprise.engine.compare.verdict;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.recording.trace.MissedFire;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first fire at which two schedules differ.
 *
 * @param context that fire's row and up to two on each side
 * @param betweenSteps whether the replayed fire is one that was due where the recording has no step
 */
public record ScheduleDivergence(
    Row at,
    List<Row> context,
    long recordedFires,
    long replayedFires,
    String reason,
    boolean betweenSteps) {
  /** One that its rows explain. A replayed process has a reason instead. */
  public ScheduleDivergence(Row at, List<Row> context, long recordedFires, long replayedFires) {
    this(at, context, recordedFires, replayedFires, "");
  }

  public ScheduleDivergence(
      Row at, List<Row> context, long recordedFires, long replayedFires, String reason) {
    this(at, context, recordedFires, replayedFires, reason, false);
  }

  public static ScheduleDivergence of(MissedFire missed) {
    Row row =
        new Row(
            missed.position(),
            null,
            new Fire(missed.step(), missed.level(), missed.nodeId(), missed.timeNs(), null));
    return new ScheduleDivergence(
        row, List.of(row), missed.position(), missed.position() + 1, "", true);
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

  /** Those of the one or two fires that differ. */
  public List<String> nodeIds() {
    return Stream.concat(Stream.ofNullable(at.recorded()), Stream.ofNullable(at.replayed()))
        .map(Fire::nodeId)
        .toList();
  }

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
    if (betweenSteps) {
      Fire due = requireNonNull(at.replayed());
      how =
          "node '%s' is now due at %s ns, where the recording has no step"
              .formatted(due.nodeId(), Long.toUnsignedString(due.timeNs()));
    } else if (at.replayed() == null) {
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
