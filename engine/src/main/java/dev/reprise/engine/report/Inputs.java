package dev.reprise.engine.report;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.ProcessSubject;
import dev.reprise.engine.compare.verdict.RecordingSubject;
import dev.reprise.engine.compare.verdict.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What was compared, and by which rules.
 *
 * @param baseline as the user named it; null where the check ended before it had one
 * @param candidate the second recording of a diff
 * @param diffFlags those of {@code bag diff} that lined the runs up
 * @param process only for a delivery log
 */
public record Inputs(
    @JsonSetter(nulls = Nulls.SET) @Nullable String toleranceFile,
    @JsonSetter(nulls = Nulls.SET) @Nullable String toleranceText,
    @JsonSetter(nulls = Nulls.SET) @Nullable String baseline,
    @JsonSetter(nulls = Nulls.SET) @Nullable String candidate,
    String pairing,
    List<String> diffFlags,
    @JsonInclude(Include.NON_NULL) @Nullable RosProcess process) {
  private static final String BY_POSITION = "by position";
  private static final String NO_PAIRING = "none";

  public enum Kind {
    GRAPH,
    DIFF,
    PROCESS,
    /** One recording, judged by checks alone. */
    RECORDING
  }

  public record RosProcess(String name, boolean logComplete, boolean stuck) {}

  static Inputs of(Provenance provenance) {
    return new Inputs(
        Objects.toString(provenance.tolerance(), null),
        null,
        Objects.toString(provenance.baseline(), null),
        null,
        BY_POSITION,
        List.of(),
        null);
  }

  static Inputs of(Verdict verdict, @Nullable Path tolerance) {
    boolean exact = verdict.toleranceFile().isEmpty();
    String file = exact ? Objects.toString(tolerance, null) : verdict.toleranceFile();
    String text = exact ? null : verdict.evidence().toleranceText();
    return switch (verdict.subject()) {
      case GraphSubject graph ->
          new Inputs(file, text, graph.baseline(), null, BY_POSITION, List.of(), null);
      case RecordingSubject recording ->
          new Inputs(file, text, recording.baseline(), null, NO_PAIRING, List.of(), null);
      case DiffSubject diff ->
          new Inputs(
              file, text, diff.baseline(), diff.candidate(), diff.pairing(), diff.flags(), null);
      case ProcessSubject log ->
          new Inputs(
              file,
              text,
              log.baseline(),
              null,
              BY_POSITION,
              List.of(),
              new RosProcess(log.process(), log.incomplete().isEmpty(), log.stuck()));
    };
  }

  public Kind kind() {
    if (process != null) {
      return Kind.PROCESS;
    }
    if (pairing.equals(NO_PAIRING)) {
      return Kind.RECORDING;
    }
    return candidate == null ? Kind.GRAPH : Kind.DIFF;
  }

  /** The recording, or both; empty where there was none. */
  public String name() {
    return requireNonNullElse(baseline, "") + (candidate == null ? "" : " -> " + candidate);
  }
}
