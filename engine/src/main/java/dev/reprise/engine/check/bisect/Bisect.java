package dev.reprise.engine.check.bisect;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.revision.Commands;
import dev.reprise.engine.check.revision.RevisionTree;
import dev.reprise.engine.check.revision.Revisions;
import dev.reprise.engine.compare.tolerance.NearbyTolerances;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.git.Repository;
import dev.reprise.engine.workspace.git.Revision;
import dev.reprise.engine.workspace.graph.ParamOverride;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Bisects with one recording. Every commit is judged against today's copy of it, by today's
 * tolerances.
 *
 * @param workspace null for a delivery log or a launch
 * @param launch what follows {@code ros2 launch}, or empty for what the recording names
 */
public record Bisect(
    Path recording,
    @Nullable Workspace workspace,
    List<String> launch,
    CheckOptions options,
    Revisions revisions,
    RunControl control)
    implements Bisection.Replays {
  /** Uncommitted edits are looked for in this many commits after the recording's. */
  private static final int LATER_STARTS = 3;

  /**
   * @param good null for the recording's own commit
   */
  public Bisection.Found run(@Nullable String good, String bad) {
    Repository repository = revisions.repository();
    String failing = repository.resolve(bad);
    List<String> starts = good == null ? starts(failing) : List.of(repository.resolve(good));
    return new Bisection(repository, failing, this, control::log).run(starts);
  }

  /**
   * The recorded commit, and then those that may hold the recorded code if that one was edited or
   * has been rebased away.
   */
  private List<String> starts(String bad) {
    Repository repository = revisions.repository();
    Revision recorded;
    try (Recording file = Recordings.open(recording)) {
      recorded = Revision.read(file).orElse(null);
    }
    Optional<String> own =
        Optional.ofNullable(recorded).flatMap(revision -> repository.commit(revision.commit()));
    List<String> starts = new ArrayList<>(own.stream().toList());
    repository.lastChange(recording, bad).ifPresent(starts::add);
    if (recorded != null && recorded.modified()) {
      control.log("the recording was made with uncommitted edits, so its own commit may not pass");
      own.filter(commit -> repository.mergeBase(commit, bad).equals(own))
          .ifPresent(
              commit ->
                  repository.line(commit, bad).stream()
                      .skip(1)
                      .limit(LATER_STARTS)
                      .forEach(starts::add));
    }
    if (starts.isEmpty()) {
      throw RepriseException.refused(
          (recorded == null
                  ? recording + " does not name the commit that it was made at"
                  : "this clone lacks "
                      + Repository.abbreviate(recorded.commit())
                      + ", at which "
                      + recording
                      + " was made")
              + ". Name a commit that passes with --good REV"
              + repository.shallowAdvice());
    }
    return starts;
  }

  @Override
  public List<Trial> at(String commit, int times) {
    try (RevisionTree tree = RevisionTree.of(revisions, commit, control)) {
      if (workspace == null) {
        tree.requireOwnRosPackages();
      }
      Workspace own = workspace == null ? null : tree.workspace(workspace);
      return replay(
          own, tree.ownFiles(launch), times, arguments -> tree.reprise(arguments, control));
    } catch (RepriseException unbuilt) {
      return List.of(Trial.withoutVerdict(unbuilt));
    }
  }

  @Override
  public Trial inWorkingTree() {
    Commands here = new Commands(Path.of("").toAbsolutePath(), System.getenv());
    return replay(
            workspace,
            launch,
            1,
            arguments ->
                here.run(
                    Stream.concat(revisions.reprise().stream(), arguments.stream()).toList(),
                    control))
        .getFirst();
  }

  private List<Trial> replay(
      @Nullable Workspace nodes,
      List<String> launchWords,
      int times,
      Function<List<String>, Commands.Ended> reprise) {
    try (ScratchFolder scratch = ScratchFolder.create("reprise-bisect-")) {
      Path file = scratch.path().resolve("trials.json");
      List<String> arguments =
          new ArrayList<>(List.of("bisect", "--trials=" + times, "--trials-file=" + file));
      if (nodes != null) {
        arguments.add("--workspace=" + nodes.root());
      }
      arguments.addAll(flags());
      arguments.addAll(List.of("--", recording.toAbsolutePath().toString()));
      arguments.addAll(launchWords);
      Commands.Ended ended = reprise.apply(arguments);
      return ended.status() == 0
          ? Trial.read(file)
          : List.of(
              Trial.withoutVerdict(
                  RepriseException.refused(
                      "the replay ended with status "
                          + ended.status()
                          + ":\n"
                          + ended.lastLines())));
    }
  }

  private List<String> flags() {
    Path tolerance = options.tolerance();
    List<String> flags =
        new ArrayList<>(
            List.of(
                tolerance == null
                    ? NearbyTolerances.EXACT
                    : "--tolerance=" + tolerance.toAbsolutePath(),
                "--node-timeout=" + Seconds.text(options.nodeTimeoutNs()),
                "--repeat=" + options.replays()));
    if (options.durationNs() != RunPlan.UNLIMITED) {
      flags.add("--duration=" + Seconds.text(options.durationNs()));
    }
    if (options.strictState()) {
      flags.add("--strict-state");
    }
    flags.addAll(options.process().flags());
    options.params().forEach(override -> flags.add(ParamOverride.FLAG + "=" + override.typed()));
    return flags;
  }
}
