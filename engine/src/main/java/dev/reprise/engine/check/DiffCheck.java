package dev.reprise.engine.check;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.recording.Diff;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.Provenance;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Two recordings. It runs no code, and writes no replay. */
public final class DiffCheck extends Check {
  private final DiffRequest pair;

  DiffCheck(DiffRequest pair, CheckOptions options) {
    super(pair.baseline(), options);
    this.pair = pair;
  }

  @Override
  Verdict writeBaseline(Path newBaseline, RunControl control) {
    throw RepriseException.refused(
        pair.candidate() + " is a recording already. To accept it, use it as the baseline");
  }

  @Override
  public Provenance provenance(List<String> output) {
    return new CommandLines(baseline, options).ofDiff(pair);
  }

  @Override
  ComparisonSource open(@Nullable Path replayFile, RunControl control) {
    return Diff.open(pair, options.types(), control);
  }

  @Override
  ComparisonSource reopen(Path replayFile, RunControl control) {
    return open(null, control);
  }
}
