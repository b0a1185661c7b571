package dev.reprise.app.session;

import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.CheckOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the window starts with.
 *
 * @param workspace null for the nearest one, if there is any
 * @param runAtOnce whether to replay without waiting for Run; only when the user chose the
 *     workspace
 * @param against compares the recording with a second one, in place of a replay
 * @param tolerance a file to judge by and to edit; it need not exist yet. With none, a recording is
 *     judged by its own
 * @param exact whether a recording's own tolerance file is left unused
 */
public record WindowRequest(
    @Nullable Path recording,
    @Nullable Path workspace,
    boolean runAtOnce,
    @Nullable DiffRequest against,
    @Nullable Path tolerance,
    boolean exact,
    Flags flags) {

  /** How the command line asked for replays to be run. */
  @FunctionalInterface
  public interface Flags {
    Flags NONE = workspace -> CheckOptions.of(workspace, null);

    CheckOptions optionsIn(@Nullable Path workspace);
  }

  public WindowRequest(@Nullable Path recording, @Nullable Path workspace, boolean runAtOnce) {
    this(recording, workspace, runAtOnce, null, null, false, Flags.NONE);
  }
}
