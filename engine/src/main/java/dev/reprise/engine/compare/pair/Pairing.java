package dev.reprise.engine.compare.pair;

import java.util.function.IntFunction;

/** Makes the pairers of one topic. */
@FunctionalInterface
public interface Pairing {
  Pairer ofTopic(Pairer.Sink sink, QueueBudget budget);

  /**
   * A pairer for each stream, by its number.
   *
   * @param pairedFrames how many frames at the start of both runs are paired already
   */
  default IntFunction<Pairer> ofStreams(
      Streams streams, long pairedFrames, Pairer.Sink sink, QueueBudget budget) {
    return _ -> ofTopic(sink, budget);
  }
}
