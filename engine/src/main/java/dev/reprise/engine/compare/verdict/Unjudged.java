package dev.reprise.engine.compare.verdict;

import java.util.ArrayList;
import java.util.List;

/**
 * The differences that may come from state that was not restored, in a replay from the middle of a
 * run. They neither pass nor fail.
 *
 * @param nodes the ids of the nodes that started afresh, and whose outputs differ or that failed
 * @param schedule whether a node that they feed fired differently
 * @param failure whether the replay ended because one of them, or a node that they feed, failed
 */
public record Unjudged(List<String> nodes, List<String> topics, boolean schedule, boolean failure) {
  public static final Unjudged NOTHING = new Unjudged(List.of(), List.of(), false, false);

  public boolean any() {
    return !topics.isEmpty() || schedule || failure;
  }

  /** What could not be judged, why, and the remedy. */
  public String describe() {
    List<String> what = new ArrayList<>(topics);
    if (schedule) {
      what.add("the schedule");
    }
    if (failure) {
      what.add("a node's failure");
    }
    return "the recording starts in the middle of a run, and the state of node(s) "
        + String.join(", ", nodes)
        + " was not restored, which may be all that made these differ: "
        + String.join(", ", what)
        + ". Give each such node save and restore methods (in Java, implement Stateful) and record"
        + " again, or record from the start with `reprise graph run GRAPH --record`";
  }
}
