package dev.reprise.engine.check;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.recording.SingleRecording;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.Provenance;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One recording, judged by the {@code checks} of a tolerance file. It runs no code. */
public final class RecordingCheck extends Check {
  RecordingCheck(Path recording, CheckOptions options) {
    super(recording, options);
  }

  @Override
  Verdict writeBaseline(Path newBaseline, RunControl control) {
    throw RepriseException.refused("checks have no baseline, so there is nothing to accept");
  }

  @Override
  public Provenance provenance(List<String> output) {
    return new CommandLines(baseline, options).ofRecording();
  }

  @Override
  ComparisonSource open(@Nullable Path replayFile, RunControl control) {
    return SingleRecording.open(baseline, options.types(), control);
  }

  @Override
  ComparisonSource reopen(Path replayFile, RunControl control) {
    return open(null, control);
  }
}
