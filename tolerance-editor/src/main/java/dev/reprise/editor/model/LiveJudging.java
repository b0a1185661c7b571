package dev.reprise.editor.model;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.check.cached.ErrorSeries;
import dev.reprise.engine.compare.tolerance.Problem;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.Verdict;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/**
 * Judges the latest draft in the background. Work that a newer draft has overtaken is skipped, and
 * its results are dropped.
 */
final class LiveJudging {
  final ReadOnlyObjectWrapper<@Nullable Judgement> judgement = new ReadOnlyObjectWrapper<>();
  final ReadOnlyObjectWrapper<List<Problem>> problems = new ReadOnlyObjectWrapper<>(List.of());
  final ReadOnlyObjectWrapper<@Nullable Analysis> analysis = new ReadOnlyObjectWrapper<>();
  final ReadOnlyObjectWrapper<@Nullable ErrorSeries> series = new ReadOnlyObjectWrapper<>();
  final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();

  private final Executor background;
  private final Executor ui;
  private final AtomicLong latestDraft = new AtomicLong();
  private final AtomicLong latestPlot = new AtomicLong();

  LiveJudging(Executor background, Executor ui) {
    this.background = background;
    this.ui = ui;
  }

  /** Forgets all results, and any still to come. */
  void reset() {
    latestDraft.incrementAndGet();
    latestPlot.incrementAndGet();
    busy.set(false);
    analysis.set(null);
    series.set(null);
    judgement.set(null);
  }

  void judge(Draft draft, @Nullable ToleranceAnalyzer examiner) {
    Task task = new Task(latestDraft);
    latestPlot.incrementAndGet();
    busy.set(true);
    if (!draft.loading()) {
      task.inBackground(() -> examine(draft, examiner, task));
    }
  }

  void plot(FieldRef ref, ToleranceAnalyzer examiner, Analysis shown) {
    Task task = new Task(latestPlot);
    task.inBackground(
        () -> {
          ErrorSeries values = examiner.series(ref, shown);
          task.publish(() -> series.set(values));
        });
  }

  private void examine(Draft draft, @Nullable ToleranceAnalyzer examiner, Task task) {
    ToleranceFile checked = draft.check(examiner == null ? null : examiner.comparison);
    List<Problem> found =
        draft.unreadable() != null
            ? List.of(new Problem(Problem.Severity.ERROR, 0, 0, draft.unreadable()))
            : checked.problems().stream()
                .filter(
                    problem ->
                        problem.severity() == Problem.Severity.ERROR
                            || (examiner != null && !draft.text().raw().isEmpty()))
                .toList();
    task.publish(() -> problems.set(found));
    if (examiner == null) {
      task.publish(() -> busy.set(false));
      return;
    }
    Tolerances tolerances = ToleranceAnalyzer.tolerances(draft, checked);
    Verdict verdict = examiner.judge(tolerances);
    task.publish(() -> judgement.set(new Judgement(verdict, null)));
    task.inBackground(
        () -> {
          Analysis made = examiner.analyse(draft, tolerances, verdict);
          task.publish(
              () -> {
                busy.set(false);
                analysis.set(made);
              });
        });
  }

  /** Background work whose result is dropped once a newer task of its kind starts. */
  private final class Task {
    private final AtomicLong latest;
    private final long number;

    Task(AtomicLong latest) {
      this.latest = latest;
      number = latest.incrementAndGet();
    }

    void inBackground(Runnable work) {
      background.execute(
          unlessOvertaken(
              () -> {
                try {
                  work.run();
                } catch (RuntimeException | OutOfMemoryError failure) {
                  publish(
                      () -> {
                        busy.set(false);
                        analysis.set(null);
                        series.set(null);
                        judgement.set(new Judgement(null, RepriseException.from(failure)));
                      });
                }
              }));
    }

    void publish(Runnable result) {
      ui.execute(unlessOvertaken(result));
    }

    private Runnable unlessOvertaken(Runnable step) {
      return () -> {
        if (latest.get() == number) {
          step.run();
        }
      };
    }
  }
}
