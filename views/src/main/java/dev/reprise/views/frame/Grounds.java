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
record Grounds(PairJudge judge, String topic, boolean samePlace, boolean isFirst) {
  static final Grounds EXACT = new Grounds(SinglePair.EXACT, "", true, false);

  static Grounds of(
      @Nullable Verdict verdict, TopicLane topic, int recordedIndex, int replayedIndex) {
    TopicResult result = topic.result();
    if (verdict == null || result == null || recordedIndex < 0) {
      return EXACT;
    }
    FrameRef first = result.first() == null ? null : result.first().recorded();
    return new Grounds(
        verdict.pairs(),
        topic.name(),
        recordedIndex == replayedIndex,
        first != null && first.index() == recordedIndex);
  }

  PairJudge.Result ask(LoadedFrame recorded, LoadedFrame replayed) {
    return judge.judge(
        topic,
        recorded.frame(),
        recorded.decoding(),
        replayed.frame(),
        replayed.decoding(),
        samePlace);
  }
}
