package dev.reprise.engine.compare.verdict;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.reprise.engine.base.files.Unsigned;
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
    long baselineFires,
    long candidateFires,
    String reason,
    boolean betweenSteps) {
  /** One that its rows explain. A replayed process has a reason instead. */
  public ScheduleDivergence(Row at, List<Row> context, long baselineFires, long candidateFires) {
    this(at, context, baselineFires, candidateFires, "");
  }

  public ScheduleDivergence(
      Row at, List<Row> context, long baselineFires, long candidateFires, String reason) {
    this(at, context, baselineFires, candidateFires, reason, false);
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
  public record Fire(
      long step,
      @JsonProperty("global_level") int level,
      String nodeId,
      @JsonProperty("fire_time_ns") @Unsigned long timeNs,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Integer rank) {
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

  public record Row(
      long position,
      @JsonProperty("recorded") @Nullable Fire baseline,
      @JsonProperty("replayed") @Nullable Fire candidate) {}

  /** Those of the one or two fires that differ. */
  public List<String> nodeIds() {
    return Stream.concat(Stream.ofNullable(at.baseline()), Stream.ofNullable(at.candidate()))
        .map(Fire::nodeId)
        .toList();
  }

  /** The step in which the schedules part. */
  public long step() {
    return Stream.concat(Stream.ofNullable(at.baseline()), Stream.ofNullable(at.candidate()))
        .mapToLong(Fire::step)
        .min()
        .orElseThrow();
  }

  /** A process's reason, or else Cerulion's words for a graph's resim. */
  public String detail() {
    if (!reason.isEmpty()) {
      return reason;
    }
    String baseline = Fire.describe(at.baseline());
    String candidate = Fire.describe(at.candidate());
    String counts = "-fired: " + baselineFires + " recorded vs " + candidateFires + " replayed)";
    String how;
    if (betweenSteps) {
      Fire due = requireNonNull(at.candidate());
      how =
          "node '%s' is now due at %s ns, where the recording has no step"
              .formatted(due.nodeId(), Long.toUnsignedString(due.timeNs()));
    } else if (at.candidate() == null) {
      how =
          "the recording has "
              + baseline
              + " but replay produced no further fires (replay UNDER"
              + counts;
    } else if (at.baseline() == null) {
      how =
          "replay produced "
              + candidate
              + " but the recording has no further fires (replay OVER"
              + counts;
    } else {
      how = "recorded " + baseline + " but replay produced " + candidate;
    }
    return "the replayed schedule diverged from the recording at fire "
        + at.position()
        + ": "
        + how;
  }
}
