package dev.reprise.engine.workspace.git;

import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.Recording;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a workspace came from the recorded commit to today's.
 *
 * @param log the commits between them that touch the workspace, newest first
 * @param note why the log is missing or incomplete, or empty
 */
public record Commits(
    @Nullable Revision recorded, @Nullable Revision current, List<Entry> log, String note) {
  public static final Commits UNKNOWN = new Commits(null, null, List.of(), "");

  private static final int MAX_ENTRIES = 50;

  public record Entry(String commit, String subject) {}

  public static Commits since(Recording recording, Workspace workspace) {
    Revision recorded = Revision.read(recording).orElse(null);
    Revision current = Revision.of(workspace).orElse(null);
    if (current == null || recorded == null) {
      return new Commits(
          recorded,
          current,
          List.of(),
          current == null
              ? "git knows no commit of the workspace"
              : "the recording does not name the commit that it was made at");
    }
    List<String> lines =
        Git.ask(
                workspace.root(),
                "log",
                "--no-show-signature",
                "--encoding=UTF-8",
                "--format=%H %s",
                "--max-count=" + (MAX_ENTRIES + 1),
                recorded.commit() + ".." + current.commit(),
                "--",
                ".")
            .orElse(null);
    if (lines == null) {
      return new Commits(
          recorded,
          current,
          List.of(),
          "this clone lacks the recorded commit: it is shallow, or the commit was rebased or never"
              + " pushed");
    }
    return new Commits(
        recorded,
        current,
        lines.stream()
            .limit(MAX_ENTRIES)
            .map(line -> line.split(" ", 2))
            .map(parts -> new Entry(parts[0], parts.length > 1 ? parts[1] : ""))
            .toList(),
        lines.size() > MAX_ENTRIES ? "only the newest " + MAX_ENTRIES + " commits are listed" : "");
  }
}
