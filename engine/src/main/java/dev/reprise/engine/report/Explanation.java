package dev.reprise.engine.report;

import dev.reprise.engine.outcome.NodeFailure;
import dev.reprise.engine.verdict.Divergence;
import dev.reprise.engine.verdict.FieldDifference;
import dev.reprise.engine.verdict.FrameRef;
import dev.reprise.engine.verdict.ScheduleDivergence;
import dev.reprise.engine.verdict.TopicResult;
import dev.reprise.engine.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;

/** A verdict and its divergences in plain words, the same in the terminal and in the window. */
public final class Explanation {
  public static final String NOTHING_COMPARED = "no frame was compared, so nothing is proven";

  private Explanation() {}

  /** One sentence. */
  public static String of(Verdict verdict) {
    ScheduleDivergence schedule = verdict.schedule();
    if (!verdict.subject().nodeFailures().isEmpty()) {
      NodeFailure failure = verdict.subject().nodeFailures().getFirst();
      return "Node '" + failure.nodeId() + "' failed " + failure.when() + ": " + failure.reason();
    }
    if (schedule != null) {
      return "The schedule diverged at fire "
          + schedule.at().position()
          + ": recorded "
          + ScheduleDivergence.Fire.describe(schedule.at().recorded())
          + ", replayed "
          + ScheduleDivergence.Fire.describe(schedule.at().replayed());
    }
    if (!verdict.violations().isEmpty()) {
      return verdict.divergences().stream()
          .findFirst()
          .map(
              first ->
                  first.topic()
                      + " first diverges at frame "
                      + first.frame().index()
                      + ": "
                      + what(first))
          .orElse(verdict.violations().getFirst().detail());
    }
    return verdict.passed()
        ? "All " + verdict.topics().size() + " topic(s) matched byte-for-byte"
        : "Not judged: " + NOTHING_COMPARED;
  }

  /** "cause", or what it follows from. */
  public static String role(Divergence divergence) {
    return divergence.isCause()
        ? "cause"
        : "downstream of " + String.join(", ", divergence.downstreamOf());
  }

  /** What differs in the frame. */
  public static String what(Divergence divergence) {
    FrameRef recorded = divergence.recorded();
    FrameRef replayed = divergence.replayed();
    if (recorded == null || replayed == null) {
      return recorded == null ? "the recording has no such frame" : "the replay has no such frame";
    }
    if (!divergence.fields().isEmpty()) {
      return field(divergence.fields().getFirst());
    }
    return divergence.remark().isEmpty()
        ? "recorded at step " + recorded.step() + ", replayed at step " + replayed.step()
        : divergence.remark();
  }

  public static String field(FieldDifference field) {
    return "field '"
        + field.path()
        + "': recorded "
        + field.recordedText()
        + ", replayed "
        + field.replayedText();
  }

  /** The frame, step and node. */
  public static String where(Divergence divergence) {
    FrameRef frame = divergence.frame();
    return "frame "
        + frame.index()
        + (frame.step() == FrameRef.NO_STEP ? "" : ", step " + frame.step())
        + (frame.node() == null ? "" : ", node '" + frame.node() + "'");
  }

  /** How many frames fail. */
  public static String extent(TopicResult topic) {
    List<String> parts = new ArrayList<>();
    if (topic.pairedFrames() > 0) {
      parts.add(topic.divergedFrames() + " of " + topic.pairedFrames() + " frame(s) differ");
    }
    if (!topic.marks().missing().isEmpty()) {
      parts.add(topic.marks().missing().cardinality() + " missing");
    }
    if (!topic.marks().extra().isEmpty()) {
      parts.add(topic.marks().extra().cardinality() + " extra");
    }
    return String.join(", ", parts);
  }
}
