package dev.reprise.app.session;

import dev.reprise.engine.check.debug.AttachHelp;
import dev.reprise.engine.check.debug.Debugging;
import dev.reprise.engine.check.debug.Fire;
import dev.reprise.engine.recording.index.NodeFires;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.FrameLink;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.verdict.Status;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Replays up to the selected fire, and says how to attach a debugger to the node that waits there.
 */
public final class DebugViewModel {
  private final RunsViewModel runs;
  private final CheckViewModel checks;
  private final StatusViewModel status;
  private final Jobs jobs;
  private @Nullable AttachHelp waiting;

  DebugViewModel(RunsViewModel runs, CheckViewModel checks, StatusViewModel status, Jobs jobs) {
    this.runs = runs;
    this.checks = checks;
    this.status = status;
    this.jobs = jobs;
    jobs.awaitedProperty()
        .subscribe(
            () -> {
              if (waiting != null) {
                waiting = null;
                status.showCaveats();
              }
            });
  }

  /** The selected fire, or the one that wrote the selected frame. */
  public Optional<Fire> fire() {
    EventRef selected = runs.inspection().selection().event();
    EventRef event = selected == null ? null : FrameLink.fireOf(runs.inspection(), selected);
    if (event == null || !(event.lane() instanceof NodeLane lane)) {
      return Optional.empty();
    }
    NodeFires fires = lane.fires(event.side());
    return Optional.ofNullable(fires).map(all -> Fire.of(lane.name(), all, event.index()));
  }

  public boolean isSupported() {
    return Debugging.supports(runs.replay(runs.options(null)));
  }

  /** The shell command that attaches, while a node waits. */
  public Optional<String> command() {
    return Optional.ofNullable(waiting).map(AttachHelp::command);
  }

  /** The verdict on screen stays, since a debugged run gives none. */
  public void debug() {
    fire()
        .ifPresent(
            fire ->
                checks.replayAside(
                    runs.options(null),
                    Status.neutral("DEBUGGING", "Replaying up to " + fire.describe()),
                    (check, control) -> {
                      new Debugging(
                              check,
                              0,
                              control,
                              help -> jobs.whileAwaited(control).execute(() -> explain(help)))
                          .at(fire);
                      return List.of("The debugged replay has ended. It was not judged.");
                    }));
  }

  private void explain(AttachHelp help) {
    waiting = help;
    status.log().append(help.headline());
    help.lines().forEach(status.log()::append);
    status.show("DEBUGGING", help.headline() + " Cancel ends the replay.");
    status.hint(String.join("\n", help.lines()));
  }
}
