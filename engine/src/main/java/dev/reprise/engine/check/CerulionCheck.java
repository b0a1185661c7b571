package dev.reprise.engine.check;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.base.text.OutputTail;
import dev.reprise.engine.candidate.cerulion.CerulionRun;
import dev.reprise.engine.candidate.recording.Diff;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.judge.Detail;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.cerulion.CerulionReport;
import dev.reprise.engine.report.format.CsvReport;
import dev.reprise.engine.report.format.TextReport;
import dev.reprise.engine.workspace.build.RanCode;
import dev.reprise.engine.workspace.graph.ParamOverride;
import dev.reprise.mcap.container.RecordingException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A recording of Rust nodes, which the {@code cerulion} command replays and judges. */
public final class CerulionCheck extends Check {
  CerulionCheck(Path baseline, CheckOptions options) {
    super(baseline, options);
  }

  static RepriseException cannot(String what) {
    return RepriseException.refused("cerulion runs this workspace's nodes, and it has no " + what);
  }

  /** Has Cerulion replay and judge the recording. */
  public CerulionRun verify(Path replayFile, RunControl control) {
    return call(true, replayFile, control);
  }

  /**
   * @throws RepriseException where Cerulion came to no verdict
   */
  public CheckReport reportOf(CerulionRun run, List<String> output) {
    if (run.report() == null || !run.problem().isEmpty()) {
      throw new RepriseException(run.exitCode(), run.problem());
    }
    return CerulionReport.of(run.report(), run.exitCode(), provenance(output));
  }

  @Override
  public ExitCode runWithoutVerdict(RunControl control) {
    CerulionRun run = call(false, options.recordOut(), control);
    if (!run.problem().isEmpty()) {
      throw new RepriseException(run.exitCode(), run.problem());
    }
    return run.exitCode();
  }

  @Override
  Verdict writeBaseline(Path newBaseline, RunControl control) {
    throw cannot("`bag accept`. Record a new baseline with cerulion");
  }

  @Override
  public Provenance provenance(List<String> output) {
    return new CommandLines(baseline, options).ofGraph(output);
  }

  @Override
  ComparisonSource open(@Nullable Path replayFile, RunControl control) {
    throw cannot("way to hand over frames as they are replayed");
  }

  @Override
  ComparisonSource reopen(Path replayFile, RunControl control) {
    return Diff.open(CerulionRun.diffRequest(baseline, replayFile), options.types(), control);
  }

  /** Our diff only adds detail, so Cerulion's verdict stands where it cannot be made. */
  @Override
  CheckResult result(RunControl control, OutputTail output) {
    try (ScratchFolder scratch = ScratchFolder.create("reprise-cerulion-")) {
      Path replayed =
          Objects.requireNonNullElse(options.recordOut(), scratch.path().resolve("replayed.mcap"));
      CerulionRun run = verify(replayed, control);
      CheckReport theirs = reportOf(run, output.lines());
      boolean passed = run.exitCode() == ExitCode.PASS;
      CsvReport noRows = CsvReport.withoutRows(theirs.exitCode());
      if ((passed && options.detail() != Detail.ROWS) || !run.recordedOut()) {
        return resultOf(theirs, List.of(), noRows);
      }
      try {
        Check diff = Check.of(CerulionRun.diffRequest(baseline, replayed), options);
        Verdict verdict = diff.judgeOnce(null, control);
        CsvReport table = CsvReport.of(verdict, theirs.exitCode());
        return passed
            ? resultOf(theirs, List.of(), table)
            : resultOf(
                CerulionReport.withDiff(theirs, Report.of(verdict, diff.provenance(List.of()))),
                TextReport.linesByField(verdict),
                table);
      } catch (RepriseException | RecordingException noDiff) {
        return resultOf(
            theirs,
            List.of(
                "NOTE: the replayed frames could not be compared by field: " + noDiff.getMessage()),
            noRows);
      }
    }
  }

  private static CheckResult resultOf(CheckReport report, List<String> lines, CsvReport table) {
    return new CheckResult(
        report.exitCode(),
        report.summary(),
        lines,
        report.remarks().caveatLines(),
        "",
        () -> report,
        table,
        RanCode.WHOLE_WORKSPACE);
  }

  private CerulionRun call(boolean verify, @Nullable Path replayFile, RunControl control) {
    if (options.replays() > 1) {
      throw cannot("--repeat");
    }
    if (!options.params().isEmpty()) {
      throw cannot(ParamOverride.FLAG);
    }
    return CerulionRun.run(
        options.resim(baseline, replayFile),
        verify,
        options.tolerance(),
        options.strictState(),
        control);
  }
}
