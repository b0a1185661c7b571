package dev.reprise.engine.check.revision;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.workspace.git.Repository;
import java.util.List;
import java.util.Optional;

/**
 * The revision that today's code is judged against, checked out and built once for all its bags.
 */
public final class Base implements AutoCloseable {
  private final String typed;
  private final String commit;
  private final Revisions revisions;
  private final RevisionTree tree;

  private Base(String typed, String commit, Revisions revisions, RevisionTree tree) {
    this.typed = typed;
    this.commit = commit;
    this.revisions = revisions;
    this.tree = tree;
  }

  /** Builds the working tree too, and last, so that what both builds install ends up as today's. */
  public static Base of(Revisions revisions, String revision, RunControl control) {
    String commit = revisions.repository().resolve(revision);
    control.log(
        (revisions.build() == null ? "checking out" : "building the working tree, and")
            + " the base, "
            + revisions.repository().describe(commit));
    RevisionTree tree = RevisionTree.of(revisions, commit, control);
    try {
      tree.buildToday(control);
    } catch (RuntimeException failure) {
      tree.close();
      throw failure;
    }
    return new Base(revision, commit, revisions, tree);
  }

  public RevisionTree tree() {
    return tree;
  }

  public String commit() {
    return commit;
  }

  /** Such as "main (1a2b3c4d5e)". */
  public String name() {
    String hash = Repository.abbreviate(commit);
    return commit.startsWith(typed) ? hash : typed + " (" + hash + ")";
  }

  /** That repeat it, also after the branch has moved. */
  public List<String> flags() {
    String build = revisions.build();
    return build == null
        ? List.of("--base", commit)
        : List.of("--base", commit, "--build", Secrets.maskWritten(build));
  }

  /** Says so if a difference may come from commits that only the base has, or if none can come. */
  public Optional<String> warning() {
    Repository repository = revisions.repository();
    Optional<String> today = repository.commit("HEAD");
    if (today.equals(Optional.of(commit)) && !repository.isModified()) {
      return Optional.of(
          name()
              + " is checked out and has no edits, so its code is compared with itself. For the"
              + " last commit's change, use --base HEAD~1");
    }
    return today
        .flatMap(head -> repository.mergeBase(commit, head))
        .filter(fork -> !fork.equals(commit))
        .map(
            _ ->
                name()
                    + " has commits that this branch lacks, and their changes count too. To leave"
                    + " them out, use --base "
                    + typed
                    + "...");
  }

  /**
   * Runs Reprise in it.
   *
   * @throws RepriseException with no verdict if that fails, since today's code is not to blame
   */
  public void run(List<String> arguments, RunControl control) {
    Commands.Ended ended = tree.reprise(arguments, control);
    if (ended.status() != 0) {
      throw RepriseException.refused(
          "the base, "
              + name()
              + ", cannot run on this bag, so there is nothing to compare with. It has only"
              + " committed files, and what --build makes\n"
              + ended.lastLines());
    }
  }

  @Override
  public void close() {
    tree.close();
  }
}
