package dev.reprise.views.model;

import dev.reprise.engine.recording.index.IndexedRecording;
import java.util.Map;

/**
 * The run that is compared with the baseline.
 *
 * @param toBaselineClockNs added to the candidate's times to place them beside the baseline's
 * @param baselineTopics the baseline's name for each topic that the candidate names otherwise
 */
public record Candidate(
    IndexedRecording run, long toBaselineClockNs, Map<String, String> baselineTopics) {
  /** A re-execution, which has the baseline's clock and names. */
  public static Candidate of(IndexedRecording run) {
    return new Candidate(run, 0, Map.of());
  }

  /** The candidate's own name for the topic that is compared with one of the baseline's. */
  public String ownTopic(String baselineTopic) {
    return baselineTopics.entrySet().stream()
        .filter(names -> names.getValue().equals(baselineTopic))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(baselineTopic);
  }
}
