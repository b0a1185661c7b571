package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.MessageFields;
import java.util.Set;

/** A metric on the {@code data} of a cloud, an image or a grid. Equal frames pass it unread. */
public sealed interface PackedMetric extends CompoundMetric
    permits CloudShare, ImageMetric, GridDistance {
  /**
   * Takes the two messages that hold the data.
   *
   * @throws UnreadableException with the reason why they are incomparable
   */
  double measure(MessageFields baseline, MessageFields candidate);

  @Override
  default boolean judges(String part) {
    return true;
  }

  /** The fields beside {@code data} that it also takes out of the exact comparison. */
  default Set<String> freedFields() {
    return Set.of();
  }
}
