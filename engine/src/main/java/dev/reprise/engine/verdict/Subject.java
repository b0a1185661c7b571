package dev.reprise.engine.verdict;

import dev.reprise.engine.outcome.NodeFailure;
import dev.reprise.engine.trace.RecorderHealth;
import dev.reprise.engine.trace.RecorderStamp;
import java.util.List;

/**
 * What was judged, and what is known about it apart from the comparison.
 *
 * @param baseline the recording, as the user named it
 * @param bounded whether a duration limited the run
 * @param changes what differs in code, graph and parameters since the recording
 * @param notes whatever was left out
 */
public record Subject(
    String baseline,
    RecorderStamp recorder,
    RecorderHealth health,
    boolean bounded,
    List<NodeFailure> nodeFailures,
    List<String> changes,
    List<String> warnings,
    List<String> notes) {}
