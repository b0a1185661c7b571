package dev.reprise.engine.candidate.recording;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.compare.RequirementWatch;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.measure.MeasureOptions;
import dev.reprise.engine.compare.measure.Measured;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.Probes;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.measure.Totals;
import dev.reprise.engine.compare.verdict.RecordingSubject;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.recording.WatchedFrames;
import dev.reprise.engine.recording.trace.RecordedFailure;
import dev.reprise.engine.recording.trace.RecorderStamp;
import dev.reprise.engine.workspace.build.RanCode;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.schema.TypeCatalog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One recording as the candidate, with no baseline: only requirements can judge it. */
public final class SingleRecording implements ComparisonSource {
  private final Source source;
  private final RunControl control;

  private SingleRecording(Source source, RunControl control) {
    this.source = source;
    this.control = control;
  }

  /**
   * @param types for a recording that does not hold its own definitions
   */
  public static SingleRecording open(Path path, TypeCatalog types, RunControl control) {
    Recording recording = Recordings.open(path);
    Runnable close = recording::close;
    try {
      Source source = new Source(recording, types, control);
      close = source::close;
      source.requireWhole();
      return new SingleRecording(source, control);
    } catch (RuntimeException failure) {
      close.run();
      throw failure;
    }
  }

  @Override
  public Strictness strictness() {
    return new Strictness(false, 0);
  }

  @Override
  public Map<String, TopicType> topicTypes() {
    return TopicType.ofRecording(source.recording, source.decoders);
  }

  @Override
  public Measured measure(Probes probes, Consumer<Observation> sink) {
    try (FrameCursor frames = new WatchedFrames(source.recording, control, true)) {
      RequirementWatch watch =
          new RequirementWatch(probes.requirements(), source.run(frames), topic -> topic);
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        watch.accept(frame);
      }
      watch.finish(sink);
    }
    List<String> warnings = new ArrayList<>(source.recording.info().warnings());
    warnings.addAll(source.recorderWarnings());
    Subject subject =
        new RecordingSubject(
            new Subject.Common(
                source.name(),
                RecorderStamp.read(source.recording),
                source.health(),
                RecordedFailure.read(source.recording).stream().toList(),
                List.of(),
                warnings,
                List.of(),
                RanCode.NONE));
    return new Measured(subject, Totals.NOTHING, null, MeasureOptions.EVERY_BYTE);
  }

  @Override
  public void close() {
    source.close();
  }
}
