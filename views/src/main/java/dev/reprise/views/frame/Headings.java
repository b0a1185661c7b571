package dev.reprise.views.frame;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.NodeFires;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.Schema;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.TopicLane;

/** The selection in one line. */
final class Headings {
  private Headings() {}

  static String place(EventRef event) {
    return event.lane().name() + " · " + event.lane().eventName() + " " + event.index();
  }

  static String fire(NodeLane node, EventRef event, String runName) {
    NodeFires fires = requireNonNull(node.fires(event.side()));
    long durationNs = fires.durationNs(event.index());
    return place(event)
        + " ("
        + runName
        + ")"
        + " · step "
        + fires.step(event.index())
        + " · "
        + seconds(fires.timeNs(event.index()))
        + (durationNs == 0 ? "" : " · took " + Decimals.rounded(durationNs / 1e6) + " ms");
  }

  static String frame(TopicLane topic, EventRef event, FramePair pair, boolean hasCandidate) {
    Frame frame = requireNonNull(pair.frame(event.side())).frame();
    Schema schema = frame.channel().schema();
    return place(event)
        + " · log time "
        + seconds(frame.logTimeNs())
        + (schema == null || schema.name().isEmpty() ? "" : " · " + schema.name())
        + (hasCandidate ? " · " + mark(topic, event, pair) : "");
  }

  private static String mark(TopicLane topic, EventRef event, FramePair pair) {
    Mark mark = event.mark();
    int firstByte = pair.firstDifference().frameOffset();
    if (!pair.isPaired()) {
      return switch (mark) {
        case MISSING -> "missing from the other run";
        case EXTRA -> "extra: only this run has it";
        case CAUSE, DOWNSTREAM -> "not judged yet";
        case null, default -> "not compared";
      };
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

  private static String seconds(long unsignedNs) {
    return Seconds.ofUnsigned(unsignedNs) + " s";
  }
}
