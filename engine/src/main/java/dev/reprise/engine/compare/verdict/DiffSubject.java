package dev.reprise.engine.compare.verdict;

import dev.reprise.engine.recording.trace.RecorderHealth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Two recordings.
 *
 * @param candidate as the user named it
 * @param pairing how frames were paired, in words
 * @param shiftNs what to add to the candidate's log times to put them on the baseline's clock
 * @param topicNames for each renamed topic of the baseline, its name in the candidate
 * @param pairingAdvice what to try if frames find no partner
 * @param flags those of {@code bag diff} that line the two up in this way
 */
public record DiffSubject(
    Subject.Common common,
    String candidate,
    String pairing,
    long shiftNs,
    Map<String, String> topicNames,
    RecorderHealth candidateHealth,
    String pairingAdvice,
    List<String> flags)
    implements Subject {
  @Override
  public String name() {
    return baseline() + " -> " + candidate;
  }

  @Override
  public Map<String, RecorderHealth.Loss> losses() {
    Map<String, RecorderHealth.Loss> losses = Subject.super.losses();
    Map<String, String> baselineNames = baselineNames();
    candidateHealth
        .losses()
        .forEach(
            (topic, loss) -> losses.putIfAbsent(baselineNames.getOrDefault(topic, topic), loss));
    return losses;
  }

  @Override
  public long droppedUnwritten() {
    return health().droppedUnwritten() + candidateHealth.droppedUnwritten();
  }

  /** For each renamed topic of the candidate, its name in the baseline. */
  public Map<String, String> baselineNames() {
    Map<String, String> names = new HashMap<>();
    topicNames.forEach((inBaseline, inCandidate) -> names.put(inCandidate, inBaseline));
    return names;
  }
}
