package dev.reprise.engine.compare.verdict;

import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.encoding.Decoding;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a report shows of a comparison. No result depends on it.
 *
 * @param toleranceText empty where there was no file
 * @param rows null unless they were asked for
 */
public record Evidence(
    String toleranceText, Map<String, Topic> topics, @Nullable DifferenceRows rows) {
  public static final Evidence NONE = new Evidence("", Map.of(), null);

  /**
   * @param baseline the first diverging frame of that run; null also where the verdict was made
   *     from kept observations
   * @param curves by field
   * @param samples by time; none where no field differs, or the verdict was made from kept
   *     observations
   * @param notes what its result left out or let pass
   */
  public record Topic(
      FrameTimes baselineTimes,
      FrameTimes candidateTimes,
      @Nullable Sample baseline,
      @Nullable Sample candidate,
      Map<String, ErrorCurve> curves,
      List<SampledPair> samples,
      List<Deviation> deviations,
      List<String> notes) {}

  /**
   * A copy of a frame.
   *
   * @param whole null where the frame was too large to keep
   * @param stretch the bytes around the first that differs
   */
  public record Sample(
      Channel channel,
      Decoding decoding,
      byte @Nullable [] whole,
      int stretchOffset,
      byte[] stretch) {}

  /**
   * A field's error over a whole topic.
   *
   * @param rule null where the field is judged exactly or ignored, and the error is its absolute
   *     difference
   * @param worst for each run of {@code framesPerPoint} recorded frames; NaN where one is
   *     incomparable. Frames past the end are perfect
   */
  public record ErrorCurve(@Nullable Rule rule, long framesPerPoint, double[] worst) {}
}
