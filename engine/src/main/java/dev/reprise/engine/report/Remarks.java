package dev.reprise.engine.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.trace.Change;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a report says beside its result, a sentence each.
 *
 * @param changes to nodes, parameters and the graph since the baseline
 * @param notes whatever was left out or tolerated
 * @param acceptable whether the candidate could become the new baseline
 */
public record Remarks(
    List<String> changes,
    List<String> warnings,
    List<String> notes,
    List<String> notCompared,
    List<String> advice,
    List<Place> sources,
    @JsonInclude(Include.NON_DEFAULT) boolean acceptable) {

  /**
   * A place in the workspace for a code review to annotate.
   *
   * @param line from 1; null for the file as a whole
   */
  public record Place(String path, @Nullable Integer line, String message) {}

  static Remarks of(Verdict verdict, List<String> notCompared, List<Place> sources) {
    return new Remarks(
        verdict.subject().changes().stream().map(Change::describe).toList(),
        verdict.warnings(),
        Stream.concat(verdict.notes().stream(), RequirementReport.caveats(verdict).stream())
            .toList(),
        notCompared,
        verdict.passed() ? List.of() : Advice.hints(verdict),
        sources,
        Advice.canBeAccepted(verdict));
  }

  public static Remarks of(List<String> warnings, List<String> notCompared) {
    return new Remarks(List.of(), warnings, List.of(), notCompared, List.of(), List.of(), false);
  }

  static Remarks of(RepriseException failure) {
    return new Remarks(
        List.of(), List.of(), List.of(), List.of(), List.of(), Sources.of(failure), false);
  }

  Remarks withWarnings(List<String> more) {
    List<String> all = Stream.concat(more.stream(), warnings.stream()).toList();
    return new Remarks(changes, all, notes, notCompared, advice, sources, acceptable);
  }

  /** Whatever qualifies the result: the warnings, and then the notes. */
  public List<String> caveats() {
    return Stream.concat(warnings.stream(), notes.stream()).toList();
  }

  /** The same, as a terminal shows them. */
  public List<String> caveatLines() {
    return Stream.concat(
            warnings.stream().map("WARNING: "::concat), notes.stream().map("NOTE: "::concat))
        .toList();
  }

  public List<String> changeLines() {
    return changes.stream().map("changed since the recording: "::concat).toList();
  }
}
