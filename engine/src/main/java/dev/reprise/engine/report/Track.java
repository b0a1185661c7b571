package dev.reprise.engine.report;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where something was in both runs, seen from above, in metres. Seconds count from the start of the
 * timeline.
 *
 * @param frameId the coordinate frame; empty if the messages name none
 * @param candidate empty where the topic is an input that both runs share
 * @param parting where the runs begin to move apart, if they were close before
 */
public record Track(
    String topic,
    String frameId,
    @JsonProperty("recorded") List<Point> baseline,
    @JsonProperty("replayed") List<Point> candidate,
    @Nullable Gap parting,
    @Nullable Gap widest) {

  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  @JsonPropertyOrder({"seconds", "x", "y"})
  public record Point(double seconds, double x, double y) {}

  /**
   * @param metres between the two, with the height
   */
  public record Gap(
      @JsonProperty("recorded") Point baseline,
      @JsonProperty("replayed") Point candidate,
      double metres) {}

  long sizeBytes() {
    return 3L * OverRun.NUMBER_BYTES * (baseline.size() + candidate.size());
  }
}
