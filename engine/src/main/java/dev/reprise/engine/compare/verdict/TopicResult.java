package dev.reprise.engine.compare.verdict;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One compared topic.
 *
 * @param first null where no frame fails; a topic can still fail through recorder loss or its
 *     schema
 * @param ofOtherNodes where several nodes write the topic, the first failing frame of each further
 *     one. Causes come first, so {@code first} is one if any is
 * @param downstreamFromStep from this step on its node had received diverged input; else the
 *     greatest long
 * @param rules every {@code ignore}, and every metric on a field that was not always perfect
 */
public record TopicResult(
    String topic,
    long baselineFrames,
    long candidateFrames,
    List<Violation> violations,
    @Nullable Divergence first,
    List<Divergence> ofOtherNodes,
    long downstreamFromStep,
    FrameMarks marks,
    TopicFields fields,
    List<RuleResult> rules,
    boolean everyFieldIgnored) {

  /** The first failing frame of each node that has one. */
  public Stream<Divergence> divergences() {
    return Stream.concat(Stream.ofNullable(first), ofOtherNodes.stream());
  }

  public boolean passed() {
    return violations.isEmpty();
  }

  /** Whether it passed with every frame paired and every compared byte equal. */
  public boolean passedExactly() {
    return passed() && marks.tolerated().isEmpty() && marks.unpairedFrames() == 0;
  }

  /** The same with none of its frames as a cause. It must have a {@link #first} one. */
  public TopicResult asUnjudged() {
    Divergence divergence = requireNonNull(first);
    return new TopicResult(
        topic,
        baselineFrames,
        candidateFrames,
        violations,
        divergence.withUnknownRole(true),
        ofOtherNodes.stream().map(other -> other.withUnknownRole(true)).toList(),
        Math.min(downstreamFromStep, divergence.frame().step()),
        marks,
        fields,
        rules,
        everyFieldIgnored);
  }

  public long pairedFrames() {
    return baselineFrames - marks.missing().cardinality() - marks.leftOutBaseline().cardinality();
  }

  public long divergedFrames() {
    return marks.diverged().cardinality();
  }
}
