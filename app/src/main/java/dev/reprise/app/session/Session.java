package dev.reprise.app.session;

import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.model.Inspection;
import java.util.concurrent.Executor;

/**
 * The view models of one window. Each knows only those that {@link #create} makes before it, and
 * only the UI thread calls them.
 */
public record Session(
    WindowThreads threads,
    Inspection inspection,
    FrameViewModel frames,
    ToleranceViewModel tolerances,
    StatusViewModel status,
    RunsViewModel runs,
    ReportViewModel reports,
    CheckViewModel checks,
    SuiteViewModel suite,
    WatchViewModel watch,
    LiningUpViewModel liningUp,
    WhatIfViewModel whatIf,
    DebugViewModel debug,
    OpenViewModel opener,
    ExportViewModel exports) {

  public static Session create(Services services, Executor ui) {
    WindowThreads threads = services.threads;
    Inspection inspection = new Inspection();
    FrameViewModel frames = new FrameViewModel(inspection, threads::read, ui);
    ToleranceViewModel tolerances = new ToleranceViewModel(threads::judge, ui);
    ToleranceChoice toleranceChoice = new ToleranceChoice(tolerances);
    StatusViewModel status = new StatusViewModel(inspection, toleranceChoice::note, ui);
    Jobs jobs = new Jobs(threads::submit, ui, status.log()::append, status::report);
    VerdictViewModel verdicts =
        new VerdictViewModel(inspection, tolerances, status::showJudged, status.log()::append);
    RunsViewModel runs = new RunsViewModel(inspection, verdicts, status.log(), services.store);
    ReportViewModel reports =
        new ReportViewModel(runs, frames, verdicts, toleranceChoice, status, jobs, services.store);
    CheckViewModel checks =
        new CheckViewModel(runs, reports, verdicts, toleranceChoice, status, jobs, services);
    SuiteViewModel suite = new SuiteViewModel(runs, toleranceChoice, status, threads, ui);
    return new Session(
        threads,
        inspection,
        frames,
        tolerances,
        status,
        runs,
        reports,
        checks,
        suite,
        new WatchViewModel(runs, checks::run, ui),
        new LiningUpViewModel(runs, checks, status),
        new WhatIfViewModel(runs, checks),
        new DebugViewModel(runs, checks, status, jobs),
        new OpenViewModel(
            runs, reports, checks, suite, toleranceChoice, status, jobs, services.store),
        new ExportViewModel(runs, reports, suite, verdicts, status, jobs));
  }

  /** Lets go of everything. {@link Services#close} then waits until it is gone. */
  public void close() {
    checks.cancel();
    suite.cancel();
    runs.closeBoth();
    tolerances.close();
  }
}
