package dev.reprise.views.frame;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.NodeFires;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.Schema;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.Pick;
import dev.reprise.views.model.TopicLane;
import java.math.BigDecimal;

/** The selection in one line. */
final class Headings {
  private Headings() {}

  static String place(Pick pick) {
    return pick.lane().name() + " · " + pick.lane().eventName() + " " + pick.index();
  }

  static String fire(NodeLane node, Pick pick, String runName) {
    NodeFires fires = requireNonNull(node.fires(pick.side()));
    long durationNs = fires.durationNs(pick.index());
    return place(pick)
        + " ("
        + runName
        + ")"
        + " · "
        + node.words().step
        + " "
        + fires.step(pick.index())
        + " · "
        + seconds(fires.timeNs(pick.index()))
        + (durationNs == 0 ? "" : " · took " + Decimals.rounded(durationNs / 1e6) + " ms");
  }

  static String frame(TopicLane topic, Pick pick, FramePair pair, boolean hasCandidate) {
    Frame frame = requireNonNull(pair.frame(pick.side())).frame();
    Schema schema = frame.channel().schema();
    return place(pick)
        + " · log time "
        + seconds(frame.logTimeNs())
        + (schema == null || schema.name().isEmpty() ? "" : " · " + schema.name())
        + (hasCandidate ? " · " + outcome(topic, pick, pair) : "");
  }

  private static String outcome(TopicLane topic, Pick pick, FramePair pair) {
    Mark mark = topic.markIn(pick.side(), pick.index(), pick.index() + 1);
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
                  pick.side() == Side.BASELINE
                      ? pick.index()
                      : topic.partner(pick.side(), pick.index()));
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
    return new BigDecimal(Long.toUnsignedString(unsignedNs))
            .movePointLeft(9)
            .stripTrailingZeros()
            .toPlainString()
        + " s";
  }
}
