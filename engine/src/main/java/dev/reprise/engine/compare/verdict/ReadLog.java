package dev.reprise.engine.compare.verdict;

import java.util.List;

/**
 * Whether each input was served the same frames in both runs. It explains a verdict, and never
 * changes one.
 *
 * @param diverged the first difference on each edge that has one
 */
public record ReadLog(Status status, int edgesCompared, long divergingSteps, List<Edge> diverged) {
  public static final ReadLog NOT_EXERCISED = new ReadLog(Status.NOT_EXERCISED, 0, 0, List.of());

  public enum Status {
    VERIFIED_CLEAN,
    NOT_EXERCISED,
    INERT,
    DIVERGED
  }

  public record Edge(String nodeId, String input, long step, String baseline, String candidate) {
    public String detail() {
      return "at step "
          + step
          + ", input '"
          + input
          + "' of node '"
          + nodeId
          + "' read "
          + baseline
          + " in the baseline and "
          + candidate
          + " in the candidate";
    }
  }
}
