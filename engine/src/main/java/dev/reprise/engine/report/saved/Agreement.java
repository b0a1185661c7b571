package dev.reprise.engine.report.saved;

import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.recording.index.TopicFrames;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.report.StoredFrame;
import dev.reprise.mcap.container.Frame;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Holds what is at hand against what a report says, so that nothing shown contradicts it. */
public final class Agreement {
  private Agreement() {}

  /** How the runs of a diff were lined up. */
  public static DiffRequest diffRequest(SavedReport report, Path baseline, Path candidate) {
    return DiffFlags.request(report.check().inputs().diffFlags(), baseline, candidate);
  }

  /**
   * For a report that has no hash: the first thing that it says of its recording which is not true
   * of this one.
   */
  public static Optional<String> objectionTo(IndexedRecording recording, SavedReport report) {
    return report.check().topics().stream()
        .filter(topic -> !topic.name().equals(Violation.WHOLE_RECORDING))
        .flatMap(topic -> objectionTo(recording, topic).stream())
        .findFirst();
  }

  private static Optional<String> objectionTo(IndexedRecording recording, ReportedTopic topic) {
    TopicFrames frames = recording.index().topics().get(topic.name());
    long present = frames == null ? 0 : frames.size();
    long index = topic.index(Side.BASELINE).orElse(-1);
    long needed = Math.max(index + 1, topic.stored().frames().baselineFrames());
    if (present < needed) {
      return Optional.of(
          "it has %d frame(s) on %s, and the report needs %d"
              .formatted(present, topic.name(), needed));
    }
    if (frames == null || index < 0) {
      return Optional.empty();
    }
    Frame frame = recording.recording().frameAt(frames.locator((int) index));
    Optional<StoredFrame> said = topic.frame(Side.BASELINE);
    boolean sameLength =
        said.map(StoredFrame::length)
            .or(
                () ->
                    topic
                        .violations(Violation.ByteMismatch.class)
                        .filter(found -> found.index() == index)
                        .map(Violation.ByteMismatch::baselineBytes)
                        .findFirst())
            .filter(length -> length != frame.data().byteSize())
            .isEmpty();
    boolean sameTime =
        said.map(StoredFrame::logTime).filter(timeNs -> timeNs != frame.logTimeNs()).isEmpty();
    return sameLength && sameTime
        ? Optional.empty()
        : Optional.of(
            "its frame %d on %s has another %s than the report says"
                .formatted(index, topic.name(), sameLength ? "time" : "length"));
  }

  /** Where judging both runs again does not come to the report's result. */
  public static Optional<String> objectionTo(Verdict verdict, SavedReport report) {
    // Replayed frames without a trace cannot show a node's failure or a changed schedule.

    boolean onlyFrames = verdict.stepsReplayed() == 0 && report.check().findings().blamesANode();
    if (verdict.exitCode() != report.exitCode() && !onlyFrames) {
      return Optional.of("they give exit " + verdict.exitCode().code());
    }
    Set<String> failing = new TreeSet<>();
    CheckReport.of(verdict).failedTopics().forEach(topic -> failing.add(topic.name()));
    for (ReportedTopic topic : report.failedTopics()) {
      if (!failing.remove(topic.name())) {
        return Optional.of(topic.name() + " passes");
      }
    }
    return failing.stream().findFirst().map(topic -> topic + " fails");
  }
}
