package dev.reprise.engine.compare.verdict;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.RecorderStamp;
import dev.reprise.engine.recording.trace.Vocabulary;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What was judged, and what is known about it apart from the comparison.
 *
 * @param baseline the recording, as the user named it
 * @param second null for a resim
 * @param bounded whether a duration limited the run
 * @param changes what differs in code, graph and parameters since the recording
 * @param notes whatever was left out
 * @param firstStep where a resim began
 * @param ros2EntriesSkipped the ids of the ROS 2 processes that a resim did not launch
 */
public record Subject(
    String baseline,
    @Nullable SecondRecording second,
    RecorderStamp recorder,
    RecorderHealth health,
    boolean bounded,
    List<NodeFailure> nodeFailures,
    List<String> changes,
    List<String> warnings,
    List<String> notes,
    @Nullable ReplayedProcess process,
    long firstStep,
    List<String> ros2EntriesSkipped) {
  /** Of a graph's run, or of two recordings. */
  public Subject(
      String baseline,
      @Nullable SecondRecording second,
      RecorderStamp recorder,
      RecorderHealth health,
      boolean bounded,
      List<NodeFailure> nodeFailures,
      List<String> changes,
      List<String> warnings,
      List<String> notes) {
    this(
        baseline,
        second,
        recorder,
        health,
        bounded,
        nodeFailures,
        changes,
        warnings,
        notes,
        null,
        0,
        List.of());
  }

  public Vocabulary words() {
    return process == null ? Vocabulary.GRAPH : Vocabulary.PROCESS;
  }

  /** The recording, or both. */
  public String name() {
    return second == null ? baseline : baseline + " -> " + second.name();
  }

  /** What either recorder lost, by the baseline's topic names. */
  public Map<String, RecorderHealth.Loss> losses() {
    Map<String, RecorderHealth.Loss> losses = new LinkedHashMap<>(health.losses());
    if (second != null) {
      Map<String, String> baselineNames = new HashMap<>();
      second
          .topicNames()
          .forEach((inBaseline, inCandidate) -> baselineNames.put(inCandidate, inBaseline));
      second
          .health()
          .losses()
          .forEach(
              (topic, loss) -> losses.putIfAbsent(baselineNames.getOrDefault(topic, topic), loss));
    }
    return losses;
  }

  public long droppedUnwritten() {
    return health.droppedUnwritten() + (second == null ? 0 : second.health().droppedUnwritten());
  }
}
