package dev.reprise.views.frame;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.NodeFires;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.Schema;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.TopicLane;
import dev.reprise.views.model.Wording;

/** The selection in one line. */
final class Headings {
  private Headings() {}

  static String place(EventRef event) {
    return event.lane().name() + " · " + event.lane().eventName() + " " + event.index();
  }

  static String fire(NodeLane node, EventRef event, String time) {
    NodeFires fires = requireNonNull(node.fires(event.side()));
    long durationNs = fires.durationNs(event.index());
    return place(event)
        + " ("
        + Inspection.nameOf(event.side())
        + ")"
        + " · step "
        + fires.step(event.index())
        + " · "
        + time
        + (durationNs == 0 ? "" : " · took " + Wording.duration(durationNs));
  }

  static String frame(
      TopicLane topic, EventRef event, String time, FramePair pair, boolean hasCandidate) {
    Frame frame = requireNonNull(pair.frame(event.side())).frame();
    Schema schema = frame.channel().schema();
    return place(event)
        + " · "
        + time
        + (schema == null || schema.name().isEmpty() ? "" : " · " + schema.name())
        + (hasCandidate ? " · " + mark(topic, event, pair) : "");
  }

  private static String mark(TopicLane topic, EventRef event, FramePair pair) {
    Mark mark = event.mark();
    int firstByte = pair.firstDifference().frameOffset();
    if (!pair.isPaired()) {
      return switch (mark) {
        case MISSING -> "missing from the other run";
        case RETIMED -> "no partner: the other run is slower, and has fewer frames";
        case EXTRA -> "extra: only this run has it";
        case CAUSE, DOWNSTREAM -> "not judged yet";
        case null, default -> "not compared";
      };
    }
    if (mark == Mark.RETIMED) {
      return "at another rate, so compared with a frame of another time";
    }
    if (firstByte >= 0) {
      boolean passes =
          !requireNonNull(topic.result())
              .marks()
              .diverged()
              .get(
                  event.side() == Side.BASELINE
                      ? event.index()
                      : topic.partner(event.side(), event.index()));
      if (passes && pair.fields() != null && !pair.fields().differs()) {
        return "passes: the same values in other bytes";
      }
      return (passes ? "passes, and differs from byte " : "first differs at byte ") + firstByte;
    }
    if (mark == Mark.CAUSE || mark == Mark.DOWNSTREAM) {
      return "the same bytes at another step";
    }
    return pair.hasSameBytes()
        ? "identical"
        : "identical but for parts of the frame header that are not compared";
  }
}
