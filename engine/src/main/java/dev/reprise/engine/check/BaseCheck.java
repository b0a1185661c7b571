package dev.reprise.engine.check;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.ReplayOutput;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.candidate.graph.Resim;
import dev.reprise.engine.candidate.graph.StoredReplay;
import dev.reprise.engine.candidate.ros2.ProcessReplay;
import dev.reprise.engine.check.revision.Base;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.measure.Measured;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.Probes;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.ProcessSubject;
import dev.reprise.engine.compare.verdict.RecordingSubject;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.Provenance;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Today's code against another revision's, both on one plain bag. The base's run is recorded, and
 * is then the baseline of an ordinary check. Close it once its report is made.
 */
public final class BaseCheck extends Check implements AutoCloseable {
  private final BagRun run;
  private final Base base;
  private final ScratchFolder scratch = ScratchFolder.create("reprise-base-");
  private @Nullable Path recorded;

  public BaseCheck(Path bag, BagRun run, Base base, CheckOptions options) {
    super(bag, options);
    this.run = run;
    this.base = base;
  }

  /** Where the base's run is kept, if today's is. */
  public static Path baseFileBeside(Path replayFile) {
    return replayFile.resolveSibling(
        String.valueOf(replayFile.getFileName())
            .replaceFirst("(\\.replayed)?(\\.mcap)?$", ".base.mcap"));
  }

  @Override
  Verdict writeBaseline(Path newBaseline, RunControl control) {
    throw RepriseException.refused(
        "the baseline is a revision, so a change is accepted by merging it");
  }

  @Override
  public Provenance provenance(List<String> output) {
    return new CommandLines(baseline, options).ofBase(run, base, recorded, output);
  }

  @Override
  ComparisonSource open(@Nullable Path replayFile, RunControl control) {
    ComparisonSource source = run.open(recorded(control), baseline, options, replayFile, control);
    return new Named(source instanceof Resim resim ? resim.reportingTo(suite) : source);
  }

  @Override
  ComparisonSource reopen(Path replayFile, RunControl control) {
    return new Named(replayPair().open(recorded(control), replayFile, control));
  }

  Determinism.ReplayPair replayPair() {
    return run instanceof BagRun.OfProcess ? ProcessReplay::stored : StoredReplay::between;
  }

  @Override
  public void close() {
    scratch.close();
  }

  private Path recorded(RunControl control) {
    if (recorded == null) {
      Path recordOut = options.recordOut();
      Path kept = recordOut == null ? null : baseFileBeside(recordOut);
      recorded =
          ReplayOutput.replacing(
              kept,
              baseline,
              () -> keep(run.record(base, baseline, scratch.path(), options, control), kept));
    }
    return recorded;
  }

  private static Path keep(Path file, @Nullable Path kept) {
    if (kept == null) {
      return file;
    }
    try {
      OutputFiles.copyToNew(file, kept);
      return kept;
    } catch (IOException failure) {
      throw RepriseException.cannot("write " + kept, failure);
    }
  }

  /** Makes the verdict speak of the bag and the revision, and not of a temporary file. */
  private final class Named implements ComparisonSource {
    private final ComparisonSource source;

    Named(ComparisonSource source) {
      this.source = source;
    }

    @Override
    public Strictness strictness() {
      return source.strictness();
    }

    @Override
    public Map<String, TopicType> topicTypes() {
      return source.topicTypes();
    }

    @Override
    public Measured measure(Probes probes, Consumer<Observation> sink) {
      Measured measured = source.measure(probes, sink);
      Subject.Common common =
          measured
              .subject()
              .common()
              .ofBase(baseline.toString(), base.name(), base.warning().stream().toList());
      return measured.withSubject(
          switch (measured.subject()) {
            case GraphSubject graph ->
                new GraphSubject(
                    common, graph.bounded(), graph.firstStep(), graph.ros2EntriesSkipped());
            case ProcessSubject log ->
                new ProcessSubject(
                    common,
                    log.process(),
                    log.deliveries(),
                    log.incomplete(),
                    log.stuck(),
                    log.stampedFrames(),
                    log.firstOverlap());
            case DiffSubject _, RecordingSubject _ ->
                throw new IllegalStateException("a base runs code");
          });
    }

    @Override
    public void close() {
      source.close();
    }
  }
}
