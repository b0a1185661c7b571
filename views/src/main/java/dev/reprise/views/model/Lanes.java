package dev.reprise.views.model;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.engine.recording.index.NodeFires;
import dev.reprise.engine.recording.index.TopicFrames;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lines up the topics and nodes of both runs with a verdict. */
final class Lanes {
  private Lanes() {}

  /**
   * Topics in the verdict's order, so causes first, then the other topics, then nodes by rank and
   * level.
   */
  static List<Lane> of(
      FrameIndex baseline,
      @Nullable Candidate candidate,
      @Nullable Verdict verdict,
      List<String> keptOrder) {
    Map<String, TopicFrames> candidateTopics = new LinkedHashMap<>();
    Map<String, NodeFires> candidateNodes =
        candidate == null ? Map.of() : candidate.run().index().nodes();
    long offsetNs = candidate == null ? 0 : candidate.toBaselineClockNs();
    if (candidate != null) {
      Map<String, String> renamed = candidate.baselineTopics();
      candidate
          .run()
          .index()
          .topics()
          .forEach(
              (name, frames) -> {
                String baselineName = renamed.get(name);
                if (baselineName == null) {
                  candidateTopics.putIfAbsent(name, frames);
                } else {
                  candidateTopics.put(baselineName, frames);
                }
              });
    }
    Map<String, TopicResult> results = new LinkedHashMap<>();
    if (verdict != null) {
      verdict.topics().forEach(topic -> results.put(topic.topic(), topic));
    }
    Stream<Lane> topics =
        Stream.of(
                verdict == null ? List.<String>of() : keptOrder,
                results.keySet(),
                baseline.topics().keySet(),
                candidateTopics.keySet())
            .flatMap(Collection::stream)
            .distinct()
            .map(
                name ->
                    new TopicLane(
                        name,
                        baseline.topics().get(name),
                        candidateTopics.get(name),
                        offsetNs,
                        results.get(name),
                        baseline.steps(baseline.rankOf(name))));
    Stream<NodeLane> nodes =
        Stream.of(baseline.nodes().keySet(), candidateNodes.keySet())
            .flatMap(Set::stream)
            .distinct()
            .map(
                id ->
                    new NodeLane(
                        id,
                        baseline.nodes().get(id),
                        candidateNodes.get(id),
                        offsetNs,
                        faultStep(id, verdict),
                        rateChange(
                            baseline.nodes().get(id), candidateNodes.get(id), offsetNs, verdict)))
            .sorted(Comparator.comparingInt(NodeLane::rank).thenComparingInt(NodeLane::level));
    return Stream.<Lane>concat(topics, nodes).toList();
  }

  private static @Nullable RateChange rateChange(
      @Nullable NodeFires baseline,
      @Nullable NodeFires candidate,
      long offsetNs,
      @Nullable Verdict verdict) {
    return baseline == null || candidate == null || verdict == null || verdict.schedule() == null
        ? null
        : RateChange.between(baseline, candidate.shifted(offsetNs));
  }

  /** The earlier of the two fires, which is where the schedules diverged. */
  static ScheduleDivergence.Fire firstDifferingFire(ScheduleDivergence schedule) {
    return Stream.concat(
            Stream.ofNullable(schedule.at().baseline()),
            Stream.ofNullable(schedule.at().candidate()))
        .min(Comparator.comparingLong(ScheduleDivergence.Fire::step))
        .orElseThrow();
  }

  private static OptionalLong faultStep(String nodeId, @Nullable Verdict verdict) {
    if (verdict == null) {
      return OptionalLong.empty();
    }
    return LongStream.concat(
            verdict.subject().nodeFailures().stream()
                .filter(failure -> failure.nodeId().equals(nodeId))
                .mapToLong(NodeFailure::step),
            Stream.ofNullable(verdict.schedule())
                .map(Lanes::firstDifferingFire)
                .filter(fire -> fire.nodeId().equals(nodeId))
                .mapToLong(ScheduleDivergence.Fire::step))
        .findFirst();
  }
}
