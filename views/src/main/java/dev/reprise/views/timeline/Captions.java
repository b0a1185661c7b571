package dev.reprise.views.timeline;

import static dev.reprise.views.model.Wording.duration;
import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.index.Events;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.engine.recording.index.Gaps;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.recording.index.NodeFires;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.FrameLink;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.RateChange;
import dev.reprise.views.model.TopicLane;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/** What the timeline says in words: its clock, and what lies under the pointer or is selected. */
record Captions(Inspection inspection, TimelineViewModel model) {
  private static final int NEAR_PIXELS = 8;

  String clock() {
    IndexedRecording baseline = inspection.baseline();
    return (baseline != null && baseline.index().steps().size() > 0
            ? inspection.words().clock
            : "Log time")
        + (model.originNs() == 0 ? "" : ", from the start");
  }

  /** Empty where both runs share a clock. */
  String offset() {
    Candidate candidate = inspection.candidate();
    long offsetNs = candidate == null ? 0 : candidate.toBaselineClockNs();
    return offsetNs == 0
        ? ""
        : Math.abs(offsetNs) > TimeUnit.HOURS.toNanos(1)
            ? "Candidate shifted to line up"
            : "Candidate shifted " + (offsetNs > 0 ? "+" : "-") + duration(Math.abs(offsetNs));
  }

  String playhead() {
    long timeNs = model.playhead().timeNs();
    IndexedRecording baseline = inspection.baseline();
    if (baseline == null) {
      return "";
    }
    int rank = inspection.rankInView();
    OptionalLong step = baseline.index().steps(rank).stepAt(timeNs);
    String time =
        timeNs == 0 && model.originNs() > 0
            ? "stamped 0"
            : BigDecimal.valueOf(timeNs - model.originNs(), 9).setScale(3, RoundingMode.DOWN)
                + " s";
    return time
        + (step.isEmpty()
            ? ""
            : " · step "
                + step.getAsLong()
                + (baseline.index().isFreeRun() ? " of rank " + rank : ""));
  }

  String describe(EventRef event) {
    List<String> parts = new ArrayList<>();
    parts.add(
        (inspection.candidate() == null ? "" : Inspection.nameOf(event.side()) + " ")
            + event.lane().eventName()
            + " "
            + event.index());
    parts.add(inspection.time(event.timeNs()));
    if (event.lane() instanceof NodeLane node) {
      NodeFires fires = requireNonNull(node.fires(event.side()));
      parts.add("step " + fires.step(event.index()));
      if (fires.durationNs(event.index()) > 0) {
        parts.add("took " + duration(fires.durationNs(event.index())));
      }
      if (fires.discarded(event.index())) {
        parts.add("outputs discarded");
      }
    }
    Mark mark = event.mark();
    if (mark != null) {
      parts.add(inspection.nameOf(mark));
    }
    StringBuilder text =
        new StringBuilder(Printable.line(event.lane().name()) + "\n" + String.join(" · ", parts));
    for (FrameLink arrow : FrameLink.of(inspection, event)) {
      text.append(arrow.written() ? "\nwrote " : "\nread ")
          .append(Printable.line(arrow.frame().lane().name()))
          .append(" #")
          .append(arrow.frame().index())
          .append(arrow.held() ? " (held)" : "");
    }
    return text.toString();
  }

  /** Empty where there is nothing; left of the lanes, the lane as a whole. */
  String at(double x, double y) {
    Lane lane = model.laneAt(y);
    if (lane == null) {
      return "";
    }
    if (x < 0) {
      return summary(lane);
    }
    EventRef event = model.eventAt(x, y);
    if (event != null && Math.abs(model.axis().xOf(event.timeNs()) - x) <= NEAR_PIXELS) {
      return describe(event);
    }
    Side side = model.sideAt(lane, y);
    Events events = lane.events(side);
    int before = events.firstAtOrAfter(model.axis().timeAt(x)) - 1;
    if (before >= 0 && lane instanceof TopicLane topic && topic.gapIn(side, before, before + 1)) {
      return "Gap of "
          + duration(events.timeNs(before + 1) - events.timeNs(before))
          + " after frame "
          + before
          + usualPeriod(topic.gaps(side));
    }
    return "";
  }

  /** What the recorders say they lost of the lane, or empty. */
  String loss(Lane lane) {
    IndexedRecording baseline = inspection.baseline();
    Verdict verdict = inspection.verdict();
    if (baseline == null) {
      return "";
    }
    if (lane instanceof NodeLane node) {
      return node.baseline() == null ? "" : loss(baseline.index(), node);
    }
    RecorderHealth.Loss loss = baseline.index().losses().get(lane.name());
    if (loss == null && verdict != null && verdict.subject() instanceof DiffSubject diff) {
      IndexedRecording candidate = inspection.run(Side.CANDIDATE);
      loss =
          candidate == null
              ? null
              : candidate
                  .index()
                  .losses()
                  .get(diff.topicNames().getOrDefault(lane.name(), lane.name()));
    }
    if (loss == null) {
      return "";
    }
    return (loss.sequenceAnomaly() || loss.framesLost() == 0
            ? "some"
            : String.valueOf(loss.framesLost()))
        + " lost";
  }

  private static String loss(FrameIndex index, NodeLane node) {
    if (index.outline().lostAt(node.rank()).isPresent()) {
      return "worker lost";
    }
    return index.outline().edgesWithHoles().stream()
            .anyMatch(edge -> index.names().node(edge.rank(), edge.node()).equals(node.name()))
        ? "reads lost"
        : "";
  }

  private String summary(Lane lane) {
    StringBuilder text = new StringBuilder(Printable.line(lane.name()));
    for (Side side : Side.values()) {
      if (inspection.run(side) != null) {
        text.append('\n')
            .append(Inspection.nameOf(side))
            .append(": ")
            .append(Units.count(lane.events(side).size(), lane.eventName()));
        if (lane instanceof TopicLane topic && !topic.gaps(side).after().isEmpty()) {
          text.append(", ").append(Units.count(topic.gaps(side).after().cardinality(), "gap"));
        } else if (lane.events(side).size() > 1) {
          text.append(", every ").append(duration(RateChange.meanPeriodNs(lane.events(side))));
        }
      }
    }
    return text
        + (loss(lane).isEmpty()
            ? ""
            : "\n" + loss(lane) + (lane instanceof TopicLane ? " by the recorder" : ""));
  }

  private static String usualPeriod(Gaps gaps) {
    return gaps.usualPeriodNs() == 0
        ? ""
        : "\nFrames usually come within " + duration(gaps.usualPeriodNs());
  }
}
