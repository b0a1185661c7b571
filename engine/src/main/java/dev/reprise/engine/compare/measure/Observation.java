package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.requirement.RequirementResult;
import dev.reprise.engine.compare.verdict.Deviation;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.compare.verdict.PlaceDifference;
import dev.reprise.engine.compare.verdict.SampledPair;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that measuring saw. The judge needs nothing else, so a list of these can be re-judged.
 */
public sealed interface Observation {
  String topic();

  /**
   * Two paired frames that differ in their bytes or their step, or that a metric could not compare.
   */
  record Differing(
      String topic,
      FrameRef baseline,
      FrameRef candidate,
      FrameDifference difference,
      boolean moved)
      implements Observation {}

  /** What the whole candidate made of one of the tolerance file's checks. It comes last. */
  record Required(RequirementResult result) implements Observation {
    @Override
    public String topic() {
      return result.topics().getFirst();
    }
  }

  record Unpaired(String topic, Side side, FrameRef frame) implements Observation {}

  /** Comes once both runs have ended. Nothing is judged by it. */
  record Shifted(String topic, Deviation.FlagShift flag) implements Observation {}

  /**
   * Comes once both runs have ended, for a topic in which a field differs. Nothing is judged by it.
   */
  record Sampled(String topic, List<SampledPair> pairs) implements Observation {}

  /**
   * The frames that the observation just before was about, or the baseline of an equal pair that
   * was decoded for a metric. Their bytes are valid during the call only, and nothing is judged by
   * them.
   */
  record Frames(
      String topic,
      @Nullable Lent baseline,
      @Nullable Lent candidate,
      PlaceDifference.Lister places)
      implements Observation {
    /** For a frame that is not compared with another. */
    public Frames(String topic, @Nullable Lent baseline, @Nullable Lent candidate) {
      this(topic, baseline, candidate, _ -> {});
    }

    public record Lent(Frame frame, Decoding decoding) {}
  }

  /**
   * A node of the candidate was served a frame that differs. It follows that frame's own
   * observation.
   */
  record Consumed(String topic, long candidateIndex, String node, long step)
      implements Observation {}
}
