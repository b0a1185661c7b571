package dev.reprise.engine.compare.verdict;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.RecorderStamp;
import dev.reprise.engine.recording.trace.Vocabulary;
import dev.reprise.engine.workspace.build.RanCode;
import dev.reprise.engine.workspace.graph.ParamOverride;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What was judged, and what is known about it apart from the comparison. */
public sealed interface Subject
    permits RecordingSubject, GraphSubject, DiffSubject, ProcessSubject {
  /**
   * What every kind of subject has.
   *
   * @param baseline the recording, as the user named it
   * @param changes what differs in code, graph and parameters since the baseline
   * @param notes whatever was left out
   * @param code what the candidate ran, if this check ran any
   * @param overrides the parameters that the candidate got in place of its own
   * @param isOfBase whether the baseline was made for this check, by another revision
   */
  record Common(
      String baseline,
      RecorderStamp recorder,
      RecorderHealth health,
      List<NodeFailure> nodeFailures,
      List<Change> changes,
      List<String> warnings,
      List<String> notes,
      RanCode code,
      List<ParamOverride> overrides,
      boolean isOfBase) {
    public Common(
        String baseline,
        RecorderStamp recorder,
        RecorderHealth health,
        List<NodeFailure> nodeFailures,
        List<Change> changes,
        List<String> warnings,
        List<String> notes,
        RanCode code) {
      this(baseline, recorder, health, nodeFailures, changes, warnings, notes, code, List.of());
    }

    public Common(
        String baseline,
        RecorderStamp recorder,
        RecorderHealth health,
        List<NodeFailure> nodeFailures,
        List<Change> changes,
        List<String> warnings,
        List<String> notes,
        RanCode code,
        List<ParamOverride> overrides) {
      this(
          baseline,
          recorder,
          health,
          nodeFailures,
          changes,
          warnings,
          notes,
          code,
          overrides,
          false);
    }

    /** For a baseline that another revision has just made from this bag. */
    public Common ofBase(String bag, String revision, List<String> moreWarnings) {
      return new Common(
          bag,
          recorder,
          health,
          nodeFailures,
          changes,
          Stream.concat(warnings.stream(), moreWarnings.stream()).toList(),
          Stream.concat(
                  Stream.of("the baseline is what " + revision + " does on this bag"),
                  notes.stream())
              .toList(),
          code,
          overrides,
          true);
    }
  }

  Common common();

  default String baseline() {
    return common().baseline();
  }

  default RecorderStamp recorder() {
    return common().recorder();
  }

  default RecorderHealth health() {
    return common().health();
  }

  default List<NodeFailure> nodeFailures() {
    return common().nodeFailures();
  }

  default List<Change> changes() {
    return common().changes();
  }

  default List<String> warnings() {
    return Stream.concat(
            common().overrides().stream()
                .map(
                    override ->
                        ParamOverride.FLAG
                            + " "
                            + override.shown()
                            + " was in force, so this is a what-if"),
            common().warnings().stream())
        .toList();
  }

  default List<String> notes() {
    return common().notes();
  }

  default Vocabulary words() {
    return Vocabulary.GRAPH;
  }

  /** The recording, or both. */
  default String name() {
    return baseline();
  }

  /** What any recorder lost, by the baseline's topic names. The caller may change the map. */
  default Map<String, RecorderHealth.Loss> losses() {
    return new LinkedHashMap<>(health().losses());
  }

  default long droppedUnwritten() {
    return health().droppedUnwritten();
  }
}
