package dev.reprise.engine.compare.verdict;

import dev.reprise.engine.recording.trace.Vocabulary;
import java.util.OptionalLong;

/**
 * A ROS 2 process, replayed from its delivery log. In such a verdict a node failure's reason, and a
 * schedule divergence's, is a whole sentence.
 *
 * @param process its name
 * @param deliveries the recorded messages and timer firings, without logging and parameter events
 * @param incomplete why the log is not whole, or empty
 * @param stampedFrames those that matched only once their wall-clock stamps were left out
 * @param firstOverlap the step from which threads that ran at once may explain a difference
 */
public record ProcessSubject(
    Subject.Common common,
    String process,
    long deliveries,
    String incomplete,
    boolean stuck,
    long stampedFrames,
    OptionalLong firstOverlap)
    implements Subject {
  @Override
  public Vocabulary words() {
    return Vocabulary.PROCESS;
  }
}
