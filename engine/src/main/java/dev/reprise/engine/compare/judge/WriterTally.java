package dev.reprise.engine.compare.judge;

import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.FrameRef;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The first failing frame of each node that writes a topic, so that one cannot hide another. */
final class WriterTally {
  private final Map<String, Divergence> earliest = new HashMap<>();

  /** Only of pairs that one node wrote in one step of both runs. */
  private final Map<String, Divergence> earliestInSameFire = new HashMap<>();

  /**
   * Returns the divergence if it is the earliest of its node so far.
   *
   * @param partner null for a frame that only one run has
   */
  @Nullable Divergence add(FrameRef frame, @Nullable FrameRef partner, Supplier<Divergence> found) {
    String node = frame.node();
    if (node == null
        || frame.step() == FrameRef.NO_STEP
        || (partner != null && !node.equals(partner.node()))) {
      return null;
    }
    Divergence added = null;
    boolean isSameFire = partner != null && partner.step() == frame.step();
    for (Map<String, Divergence> byNode :
        isSameFire ? List.of(earliest, earliestInSameFire) : List.of(earliest)) {
      Divergence known = byNode.get(node);
      if (known == null || frame.step() < known.frame().step()) {
        added = found.get();
        byNode.put(node, added);
      }
    }
    return added;
  }

  boolean hasSeveral() {
    return earliest.size() > 1;
  }

  /**
   * In the order of their steps.
   *
   * @param isPairedByWriter if not, a frame that one node drops moves the frames of all the others,
   *     and those are not held against them
   */
  List<Divergence> apartFrom(@Nullable String node, boolean isPairedByWriter) {
    return (isPairedByWriter ? earliest : earliestInSameFire)
        .entrySet().stream()
            .filter(entry -> !entry.getKey().equals(node))
            .map(Map.Entry::getValue)
            .sorted(
                Comparator.comparingLong((Divergence each) -> each.frame().step())
                    .thenComparingLong(each -> each.frame().index()))
            .toList();
  }
}
