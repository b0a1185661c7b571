package dev.reprise.engine.workspace.git;

import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.Recording;
import java.io.Serializable;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The commit that a workspace is at. It is stored as {@link #ATTACHMENT}, so component names are
 * format.
 *
 * @param modified whether any of its files, recordings and reports aside, differs from that
 *     commit's
 */
public record Revision(String commit, boolean modified) implements Serializable {
  public static final String ATTACHMENT = "__reprise/revision.json";

  private static final Pattern COMMIT = Pattern.compile("[0-9a-f]{40,64}");

  public static Optional<Revision> of(Workspace workspace) {
    return Git.ask(workspace.root(), "rev-parse", "--verify", "HEAD")
        .flatMap(lines -> lines.stream().findFirst())
        .map(commit -> new Revision(commit, Checkout.isModified(workspace.root())));
  }

  /** Commits a scratch folder's files to a new repository in it. Without git it does nothing. */
  public static void startIn(Workspace scratch) {
    Git.ask(scratch.root(), "init", "--quiet", "--template=")
        .flatMap(_ -> Git.ask(scratch.root(), "--git-dir=.git", "add", "graphs", "nodes"))
        .ifPresent(
            _ ->
                Git.ask(
                    scratch.root(),
                    "--git-dir=.git",
                    "-c",
                    "user.name=Reprise",
                    "-c",
                    "user.email=",
                    "-c",
                    "core.hooksPath=.git/hooks",
                    "commit",
                    "--quiet",
                    "--no-gpg-sign",
                    "--message=Start"));
  }

  /** A commit from a recording is handed to git, so anything but a hash counts as none. */
  public static Optional<Revision> read(Recording recording) {
    return Json.attachment(recording, ATTACHMENT)
        .map(json -> new Revision(json.path("commit").asText(), json.path("modified").asBoolean()))
        .filter(revision -> COMMIT.matcher(revision.commit()).matches());
  }
}
