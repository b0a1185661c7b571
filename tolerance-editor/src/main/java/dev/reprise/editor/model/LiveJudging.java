package dev.reprise.editor.model;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.check.cached.ErrorSeries;
import dev.reprise.engine.compare.tolerance.Problem;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.views.model.Requests;
import java.util.List;
import java.util.concurrent.Executor;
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

  private final Requests drafts;
  private final Requests plots;

  LiveJudging(Executor background, Executor ui) {
    drafts = new Requests(background, ui);
    plots = new Requests(background, ui);
  }

  /** Forgets all results, and any still to come. */
  void reset() {
    drafts.dropAll();
    plots.dropAll();
    busy.set(false);
    analysis.set(null);
    series.set(null);
    judgement.set(null);
  }

  void judge(Draft draft, @Nullable ToleranceAnalyzer examiner) {
    Requests.Request request = drafts.next();
    plots.dropAll();
    busy.set(true);
    if (!draft.loading()) {
      request.execute(() -> examine(draft, examiner, request), this::fail);
    }
  }

  void plot(FieldRef ref, ToleranceAnalyzer examiner, Analysis shown) {
    Requests.Request request = plots.next();
    request.execute(
        () -> {
          ErrorSeries values = examiner.series(ref, shown);
          request.deliver(() -> series.set(values));
        },
        this::fail);
  }

  private void examine(
      Draft draft, @Nullable ToleranceAnalyzer examiner, Requests.Request request) {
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
    request.deliver(() -> problems.set(found));
    if (examiner == null) {
      request.deliver(() -> busy.set(false));
      return;
    }
    Tolerances tolerances = ToleranceAnalyzer.tolerances(draft, checked);
    Verdict verdict = examiner.judge(tolerances);
    request.deliver(() -> judgement.set(new Judgement(verdict, null)));
    request.execute(
        () -> {
          Analysis made = examiner.analyse(draft, tolerances, verdict);
          request.deliver(
              () -> {
                busy.set(false);
                analysis.set(made);
              });
          examiner.warmUp(draft, made);
        },
        this::fail);
  }

  private void fail(RepriseException failure) {
    busy.set(false);
    analysis.set(null);
    series.set(null);
    judgement.set(new Judgement(null, failure));
  }
}
