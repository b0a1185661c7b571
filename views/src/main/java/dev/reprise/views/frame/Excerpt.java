package dev.reprise.views.frame;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.report.saved.CarriedFrame;
import dev.reprise.engine.report.saved.ReportedPair;
import dev.reprise.engine.report.saved.SavedReport;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.views.model.FrameLocation;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A topic's first divergence as a report has it, for where the runs are not both available. */
record Excerpt(SavedReport report, ReportedTopic topic) {
  private static final int LINES_SHOWN = 8;

  String place() {
    return topic.name() + (topic.where().isEmpty() ? "" : " · " + topic.where());
  }

  /**
   * Decodes both frames, so not for the UI thread.
   *
   * @param opened the baseline frame, where the recording is open
   */
  FrameContent load(@Nullable LoadedFrame opened) {
    ReportedPair judge = new ReportedPair(report, topic);
    ArrayKeys keys = new ArrayKeys(judge.matching(judge.reported().name()));
    LoadedFrame baseline = opened == null ? embedded(Side.BASELINE, keys) : opened.withKeys(keys);
    LoadedFrame candidate = embedded(Side.CANDIDATE, keys);
    FramePair pair =
        FramePair.of(
            baseline,
            candidate,
            new FrameContext(
                judge,
                topic.name(),
                topic.index(Side.BASELINE).equals(topic.index(Side.CANDIDATE)),
                true));
    long firstByte = topic.firstDifferingByte().orElse(-1);
    String heading =
        place()
            + (firstByte < 0 ? "" : " · first differs at byte " + firstByte)
            + (opened == null
                ? " · from the report"
                : candidate == null
                    ? " · according to the report"
                    : " · its partner is from the report");
    if (pair.isPaired()) {
      return FrameContent.of(pair, heading);
    }
    FramePair alone =
        new FramePair(
            baseline,
            candidate,
            pair.fields(),
            null,
            baseline == null ? FrameLocation.NONE : reportedLocation(baseline));
    return new FrameContent(
        alone,
        heading,
        Stream.of(
                List.of(whatIsMissing(pair), FrameContent.of(pair, heading).remark()),
                topic.valuesInWords())
            .flatMap(List::stream)
            .filter(line -> !line.isEmpty())
            .limit(LINES_SHOWN)
            .collect(joining("\n")));
  }

  private String whatIsMissing(FramePair pair) {
    if (pair.baseline() == null && pair.candidate() == null) {
      return topic.where().isEmpty()
          ? "The report names no frame of this topic."
          : "The report does not hold these frames.";
    }
    Side absent = pair.baseline() == null ? Side.BASELINE : Side.CANDIDATE;
    return topic.isUnpaired()
        ? "Only this run has the frame."
        : "The report does not hold the "
            + (absent == Side.BASELINE ? "baseline's" : "candidate's")
            + " frame.";
  }

  private FrameLocation reportedLocation(LoadedFrame baseline) {
    long firstByte = topic.firstDifferingByte().orElse(-1);
    if (firstByte >= 0 && firstByte < baseline.sizeBytes()) {
      return new FrameLocation(baseline.pathAt((int) firstByte), Side.BASELINE, (int) firstByte);
    }
    ByteRange field = baseline.rangeOf(topic.firstField());
    return field == null
        ? FrameLocation.NONE
        : new FrameLocation(
            topic.firstField(), Side.BASELINE, field.length() == 0 ? -1 : field.offset());
  }

  private @Nullable LoadedFrame embedded(Side side, ArrayKeys keys) {
    return CarriedFrame.of(report, topic, side)
        .map(held -> LoadedFrame.of(held.frame(), Decoders.of(held, Workspace.types(null)), keys))
        .orElse(null);
  }
}
