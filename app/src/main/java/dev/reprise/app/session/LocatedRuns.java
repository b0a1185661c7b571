package dev.reprise.app.session;

import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.recording.index.IndexedRecording;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The runs behind a report that could be found and opened.
 *
 * @param compared null unless both runs are here, and judging them again agrees with the report
 * @param pair how they were lined up, where the report is of a diff
 * @param remarks what was not found or not used, and why; each a sentence
 */
record LocatedRuns(
    @Nullable IndexedRecording baseline,
    Workbench.@Nullable Compared compared,
    @Nullable DiffRequest pair,
    List<String> remarks) {
  static final LocatedRuns NOTHING = new LocatedRuns(null, null, null, List.of());

  @Nullable IndexedRecording candidate() {
    return compared == null ? null : compared.candidate();
  }
}
