package dev.reprise.app.session;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.CheckResult;
import dev.reprise.engine.check.suite.Shard;
import dev.reprise.engine.check.suite.Suite;
import dev.reprise.engine.check.suite.SuiteRecording;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.views.verdict.Status;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/**
 * A folder of recordings and the result of its last run. The run goes on while a row is looked at.
 */
public final class SuiteViewModel {
  /**
   * @param exit null until it has been verified
   */
  public record Row(SuiteRecording recording, @Nullable ExitCode exit, String summary) {}

  /** Failures by gravity, then what has not been verified, then passes. */
  private static final Comparator<Row> WORST_FIRST =
      Comparator.comparing((Row row) -> row.exit() == ExitCode.PASS)
          .thenComparing(Row::exit, Comparator.nullsLast(ExitCode.MILDEST_FIRST.reversed()))
          .thenComparing(row -> row.recording().name());

  private final RunsViewModel runs;
  private final ToleranceChoice toleranceChoice;
  private final StatusViewModel status;
  private final Jobs jobs;
  private final ReadOnlyObjectWrapper<@Nullable Path> folder = new ReadOnlyObjectWrapper<>();
  private final ReadOnlyBooleanWrapper shown = new ReadOnlyBooleanWrapper();
  private final ObservableList<Row> rows = FXCollections.observableArrayList();
  private final ObservableList<Row> readOnlyRows = FXCollections.unmodifiableObservableList(rows);
  private Status outcome = StatusViewModel.EMPTY;
  private List<String> caveats = List.of();
  private @Nullable CheckResult finished;

  SuiteViewModel(
      RunsViewModel runs,
      ToleranceChoice toleranceChoice,
      StatusViewModel status,
      WindowThreads threads,
      Executor ui) {
    this.runs = runs;
    this.toleranceChoice = toleranceChoice;
    this.status = status;
    jobs =
        new Jobs(
            threads::submitSuite,
            ui,
            _ -> {},
            failure -> announce(Status.of(RepriseException.from(failure))));
    runs.workspaceProperty()
        .subscribe(
            () -> {
              if (folder.get() != null) {
                jobs.abandon();
                list(rows.stream().map(Row::recording).toList());
              }
            });
  }

  /** Null while no suite is open. */
  public ReadOnlyObjectProperty<@Nullable Path> folderProperty() {
    return folder.getReadOnlyProperty();
  }

  /** Whether the table is on screen, and not one of its recordings. */
  public ReadOnlyBooleanProperty shownProperty() {
    return shown.getReadOnlyProperty();
  }

  public ObservableList<Row> rows() {
    return readOnlyRows;
  }

  public ObservableValue<Boolean> runningProperty() {
    return jobs.runningProperty();
  }

  public ReadOnlyDoubleProperty progressProperty() {
    return jobs.progressProperty();
  }

  /** It looks into the folder again, as the command would. */
  public void run() {
    Path root = requireNonNull(folder.get());
    Path named = toleranceChoice.named();
    Suite suite =
        new Suite(
            root,
            runs.options(named),
            Shard.WHOLE,
            Runtime.getRuntime().availableProcessors(),
            true);
    list(rows.stream().map(Row::recording).toList());
    announceProgress();
    jobs.begin(
        control -> {
          Executor ui = jobs.whileAwaited(control);
          List<SuiteRecording> found = SuiteRecording.in(root, named);
          ui.execute(
              () -> {
                list(found);
                announceProgress();
              });
          return suite.run(control, (name, result) -> ui.execute(() -> record(name, result)));
        },
        result -> {
          finished = result;
          announce(Status.of(result.exitCode(), result.summary()), result.caveats());
        });
  }

  public void cancel() {
    if (jobs.abandon()) {
      announce(Status.neutral("CANCELLED", progress() + " The suite has no verdict."));
    }
  }

  /** Of the run that the table shows; empty until that has ended with a verdict. */
  public Optional<CheckResult> result() {
    return Optional.ofNullable(finished);
  }

  /** The command that runs the suite, from any folder. */
  String command() {
    List<String> words =
        new ArrayList<>(
            List.of("reprise", "suite", requireNonNull(folder.get()).toAbsolutePath().toString()));
    Optional.ofNullable(runs.workspace())
        .ifPresent(workspace -> words.addAll(List.of("--workspace", workspace.root().toString())));
    Optional.ofNullable(toleranceChoice.named())
        .ifPresent(file -> words.addAll(List.of("--tolerance", file.toAbsolutePath().toString())));
    CheckOptions options = runs.options(null);
    if (options.nodeTimeoutNs() != RunPlan.DEFAULT_NODE_TIMEOUT_NS) {
      words.addAll(List.of("--node-timeout", Seconds.text(options.nodeTimeoutNs())));
    }
    if (options.strictState()) {
      words.add("--strict-state");
    }
    words.addAll(options.process().flags());
    return Shell.command(words);
  }

  void open(Path root, List<SuiteRecording> recordings) {
    folder.set(root);
    list(recordings);
    setShown(true);
  }

  void setShown(boolean table) {
    shown.set(table);
    announce(outcome, caveats);
  }

  void close() {
    jobs.abandon();
    toleranceChoice.leaveSuiteRules();
    shown.set(false);
    folder.set(null);
    finished = null;
    rows.clear();
    caveats = List.of();
    status.showOfSuite(caveats);
  }

  private void list(List<SuiteRecording> recordings) {
    finished = null;
    rows.setAll(
        recordings.stream().map(one -> new Row(one, null, "")).sorted(WORST_FIRST).toList());
    announce(
        Status.neutral(
            "NOT JUDGED",
            "A suite of " + rows.size() + " recording(s). Run replays each against today's code."));
  }

  private void record(String name, CheckResult result) {
    rows.stream()
        .filter(row -> row.recording().name().equals(name))
        .findFirst()
        .ifPresent(
            before -> {
              Row row = new Row(before.recording(), result.exitCode(), result.summary());
              rows.remove(before);
              int place = Collections.binarySearch(rows, row, WORST_FIRST);
              rows.add(place < 0 ? -place - 1 : place, row);
            });
    announceProgress();
  }

  private void announceProgress() {
    announce(Status.neutral("RUNNING", progress()));
  }

  private String progress() {
    return rows.stream().filter(row -> row.exit() != null).count()
        + " of "
        + rows.size()
        + " recording(s) verified.";
  }

  private void announce(Status now) {
    announce(now, List.of());
  }

  private void announce(Status now, List<String> ofSuite) {
    outcome = now;
    caveats = ofSuite;
    status.showOfSuite(shown.get() ? caveats : List.of());
    if (shown.get()) {
      status.show(now);
    }
  }
}
