package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.verdict.FrameTimes;
import dev.reprise.engine.compare.verdict.ReadLog;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.SchemaChange;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known only once both runs have ended.
 *
 * @param topics those with a frame on either side, in the order they are reported in
 * @param steps how many the candidate ran
 */
public record Totals(
    List<Topic> topics, long steps, @Nullable ScheduleDivergence schedule, ReadLog readLog) {
  public static final Totals NOTHING = new Totals(List.of(), 0, null, ReadLog.NOT_EXERCISED);

  /**
   * @param declaredInBaseline whether the baseline has a channel for it, even an empty one
   * @param leftOutBaseline the indexes of frames that the user asked not to compare; likewise for
   *     the candidate
   * @param fieldsSeen in the frames that were decoded, each before those inside it
   * @param undecodable why it has no fields, or empty
   */
  public record Topic(
      String name,
      long baselineFrames,
      long candidateFrames,
      boolean declaredInBaseline,
      BitSet leftOutBaseline,
      BitSet leftOutCandidate,
      List<SchemaChange> schemaChanges,
      List<String> fieldsSeen,
      String undecodable,
      FrameTimes baselineTimes,
      FrameTimes candidateTimes,
      MatchingUsed matchingUsed) {}
}
