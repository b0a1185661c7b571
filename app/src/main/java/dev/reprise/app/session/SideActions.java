package dev.reprise.app.session;

import static java.util.Objects.requireNonNull;

import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.views.verdict.Status;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** What can be done with the open recording that leaves the verdict on screen as it stands. */
public final class SideActions {
  private final WindowViewModel model;
  private final Jobs jobs;
  private final Judging judging;

  SideActions(WindowViewModel model, Jobs jobs, Judging judging) {
    this.model = model;
    this.jobs = jobs;
    this.judging = judging;
  }

  /** Replays twice, and says which nodes are flaky and which changed. */
  public void checkDeterminism() {
    withNodes("CHECKING", "Replaying twice", (check, control) -> check.repeat(control).findings());
  }

  public void accept(Path newBaseline) {
    withNodes(
        "ACCEPTING",
        "Writing " + newBaseline,
        (check, control) -> {
          Verdict _ = check.accept(newBaseline, control);
          return List.of("New baseline written to " + newBaseline + ". The open one is unchanged.");
        });
  }

  /** The headless line for what is on screen. The notice shows it, and what it lacks. */
  public Optional<String> command() {
    if (model.reports().fileProperty().get() != null) {
      model.messages().hint("Nothing was copied. If the report names its command, Log shows it.");
      return Optional.empty();
    }
    ToleranceViewModel tolerances = model.tolerances();
    Optional<String> command = model.recording().map(path -> commandFor(path));
    command.ifPresent(
        line ->
            model
                .messages()
                .hint(
                    (tolerances.isUnsaved()
                            ? "Save the tolerances first: the command reads the file, not the"
                                + " editor.\n"
                            : "")
                        + "Copied: "
                        + line));
    return command;
  }

  /** With absolute paths, so that it works from any folder. */
  private String commandFor(Path recording) {
    DiffRequest pair = model.againstProperty().get();
    Path rules = model.tolerances().fileProperty().get();
    CheckOptions options =
        model.options().withFiles(rules == null ? null : rules.toAbsolutePath(), null);
    Check check =
        pair == null
            ? Check.of(recording.toAbsolutePath(), options)
            : Check.of(pair.absolute(), options);
    return check.provenance(List.of()).commands().reproduce();
  }

  private void withNodes(
      String badge, String sentence, BiFunction<Check, RunControl, List<String>> work) {
    Messages messages = model.messages();
    Path recording = model.recording().orElse(null);
    if (recording == null || model.busyProperty().getValue()) {
      messages.hint(
          recording == null ? "Open a recording first." : "Wait for the run to end, or cancel it.");
      return;
    }
    Workspace workspace = model.isOfProcess() ? null : model.requireWorkspace().orElse(null);
    if (workspace == null && !model.isOfProcess()) {
      return;
    }
    Check check =
        Check.of(
            requireNonNull(model.inspection().baseline()).recording(),
            CheckOptions.of(workspace == null ? null : workspace.root(), null).withReplays(2));
    Status before = messages.statusProperty().get();
    messages.show(badge, sentence);
    jobs.begin(
        control -> work.apply(check, control),
        lines -> {
          lines.forEach(messages.log()::append);
          messages.hint(String.join("\n", lines));
          messages.show(model.inspection().verdict() == null ? before : judging.status());
        },
        _ -> {});
  }
}
