package dev.reprise.engine.compare.verdict;

import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoding;
import java.util.List;
import java.util.Map;

/**
 * Judges any one pair of frames again, as a verdict did, so that a view need not know the rules.
 */
@FunctionalInterface
public interface PairJudge {

  /**
   * @param rules the rule of each differing field that is not judged exactly
   * @param firstByte the first that fails; where none does, the first compared one that differs; or
   *     -1
   * @param uncomparedHeaderParts the names of frame header parts that the comparison passed over
   */
  record Result(
      List<FieldDifference> differing,
      List<FieldDifference> failing,
      boolean fails,
      Map<String, Rule> rules,
      int firstByte,
      List<String> uncomparedHeaderParts) {}

  /**
   * Any thread may call it. It takes as long as decoding both frames.
   *
   * @param samePlace whether both frames have the same index in their topics
   */
  Result judge(
      String topic,
      Frame baseline,
      Decoding baselineDecoding,
      Frame candidate,
      Decoding candidateDecoding,
      boolean samePlace);

  /** Which elements of the topic's arrays were compared with which. */
  default Matching matching(String topic) {
    return Matching.BY_POSITION;
  }
}
