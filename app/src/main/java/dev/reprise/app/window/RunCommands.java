package dev.reprise.app.window;

import dev.reprise.app.session.Replay;
import dev.reprise.app.session.Session;
import dev.reprise.app.session.SuiteViewModel;
import dev.reprise.views.theme.Controls;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import javafx.beans.property.BooleanProperty;

/**
 * The Run menu. Its commands act on the suite while that is on screen, and else on the recording.
 */
final class RunCommands {
  final Command run;
  final Command cancel;
  final Command backToSuite;
  private final List<Command> all = new ArrayList<>();
  private final Session session;

  RunCommands(Session session, Choosers choosers) {
    this.session = session;
    SuiteViewModel suite = session.suite();
    BooleanProperty watching = session.watch().watchingProperty();
    run = add("Run", () -> either(suite::run, session.checks()::run)).keys("Shortcut+R");
    for (Replay replay : EnumSet.complementOf(EnumSet.of(Replay.POSSIBLE, Replay.TWO_RECORDINGS))) {
      run.onlyIf(() -> isSuite() || replay() != replay, replay.obstacle());
    }
    cancel =
        add("Cancel", () -> either(suite::cancel, session.checks()::cancel))
            .ownKeys("Esc")
            .onlyIf(this::isBusy, "Nothing is running.");
    replaying("Watch the sources", () -> watching.set(!watching.get()))
        .keys("Shortcut+Shift+R")
        .onlyIf(
            () -> !session.watch().unavailableProperty().getValue(), Replay.NO_WORKSPACE.obstacle())
        .onWhile(watching::get);
    replaying("Debug this fire", session.debug()::debug)
        .keys("F5")
        .onlyIf(session.debug()::isSupported, "Cerulion's nodes are debugged with Cerulion.")
        .onlyIf(
            () -> session.debug().fire().isPresent(),
            "Select a fire, or a frame that a node wrote.");
    add("Copy the debugger's command", () -> session.debug().command().ifPresent(Controls::copy))
        .keys("Shift+F5")
        .onlyIf(() -> session.debug().command().isPresent(), "No node waits for a debugger.");
    replaying("Check determinism", session.checks()::checkDeterminism);
    replaying(
            "Accept as new baseline…",
            () ->
                session
                    .runs()
                    .baselinePath()
                    .flatMap(
                        old ->
                            choosers.newFileBeside(old, "_accepted.mcap", "Accept as new baseline"))
                    .ifPresent(session.checks()::accept))
        .onlyIf(
            () -> session.whatIf().overridesProperty().get().isEmpty(),
            "A baseline is made with the workspace's own parameters. Clear What if first.");
    add("Copy as command", () -> session.exports().command().ifPresent(Controls::copy))
        .keys("Shortcut+Shift+C")
        .onlyIf(() -> isSuite() || replay() != Replay.NO_RECORDING, Commands.OPEN_FIRST)
        .onlyIf(() -> replay() != Replay.NO_TRACE, Replay.NO_TRACE.obstacle());
    backToSuite =
        add("Back to the suite", session.opener()::backToSuite)
            .keys("Alt+Home")
            .onlyIf(
                () -> suite.folderProperty().get() != null && !isSuite(),
                "Open a recording from a suite's table first.");
  }

  List<Command> all() {
    return all;
  }

  boolean isBusy() {
    return isSuite()
        ? session.suite().runningProperty().getValue()
        : session.checks().busyProperty().getValue();
  }

  private boolean isSuite() {
    return session.suite().shownProperty().get();
  }

  private Replay replay() {
    return session.checks().replayProperty().getValue();
  }

  private void either(Runnable onSuite, Runnable onRecording) {
    (isSuite() ? onSuite : onRecording).run();
  }

  private Command replaying(String name, Runnable action) {
    Command command = add(name, action);
    for (Replay replay : EnumSet.complementOf(EnumSet.of(Replay.POSSIBLE))) {
      command.onlyIf(() -> replay() != replay, replay.obstacle());
    }
    return command;
  }

  private Command add(String name, Runnable action) {
    Command command = new Command("Run", name, action);
    all.add(command);
    return command;
  }
}
