package dev.reprise.views.frame;

import dev.reprise.engine.compare.judge.SinglePair;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.compare.verdict.PairJudge;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.views.model.TopicLane;
import org.jspecify.annotations.Nullable;

/**
 * How to ask the engine about one pair of frames.
 *
 * @param samePlace whether both frames have the same index in their topics
 * @param isFirst whether the pair is its topic's first divergence
 */
record FrameContext(PairJudge judge, String topic, boolean samePlace, boolean isFirst) {
  static final FrameContext EXACT = new FrameContext(SinglePair.EXACT, "", true, false);

  static FrameContext of(
      @Nullable Verdict verdict, TopicLane topic, int baselineIndex, int candidateIndex) {
    TopicResult result = topic.result();
    if (verdict == null || result == null || baselineIndex < 0) {
      return EXACT;
    }
    FrameRef first = result.first() == null ? null : result.first().baseline();
    return new FrameContext(
        verdict.pairs(),
        topic.name(),
        baselineIndex == candidateIndex,
        first != null && first.index() == baselineIndex);
  }

  PairJudge.Result ask(LoadedFrame baseline, LoadedFrame candidate) {
    return judge.judge(
        topic,
        baseline.frame(),
        baseline.decoding(),
        candidate.frame(),
        candidate.decoding(),
        samePlace);
  }
}
