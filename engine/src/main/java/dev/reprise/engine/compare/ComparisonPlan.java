package dev.reprise.engine.compare;

import dev.reprise.engine.compare.measure.MeasureOptions;
import dev.reprise.engine.compare.pair.Pairing;
import dev.reprise.engine.compare.pair.PositionPairer;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to compare, and how.
 *
 * @param topics in the order they are to be reported in
 * @param oneClock whether the candidate ran on the baseline's steps, so that steps must agree too
 * @param candidateShiftNs puts its log times on the baseline's clock, to read both runs abreast
 * @param graph the candidate's, by which its reads are traced to topics; null leaves causes unknown
 */
public record ComparisonPlan(
    List<Topic> topics,
    MeasureOptions measuring,
    boolean oneClock,
    long candidateShiftNs,
    @Nullable Graph graph) {

  /** The time by which a frame is paired. */
  @FunctionalInterface
  public interface PairingClock {
    long keyNs(Side side, Frame frame);
  }

  public ComparisonPlan withMeasuring(MeasureOptions other) {
    return new ComparisonPlan(topics, other, oneClock, candidateShiftNs, graph);
  }

  public record Topic(String name, String candidateName, PairingClock clock, Pairing pairing) {}

  /** A plan that pairs frames by position, and compares every byte and every step. */
  public static ComparisonPlan exact(List<String> topics, @Nullable Graph graph) {
    return new ComparisonPlan(
        topics.stream()
            .map(name -> new Topic(name, name, (_, _) -> 0, PositionPairer::new))
            .toList(),
        MeasureOptions.EVERY_BYTE,
        true,
        0,
        graph);
  }
}
