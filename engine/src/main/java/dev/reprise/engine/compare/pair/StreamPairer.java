package dev.reprise.engine.compare.pair;

import dev.reprise.engine.compare.verdict.FramePartners;
import java.util.BitSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Pairs each stream of a topic on its own, so pairs of different streams may cross. While both runs
 * are equal frame for frame, nothing is decoded.
 */
public final class StreamPairer implements Pairer {
  private final Pairing pairing;
  private final Streams streams;
  private final QueueBudget budget;
  private final Sink sink;

  /** Takes no frames. It knows whether equal frames at the same place pair. */
  private final Pairer whole;

  private final SortedMap<Integer, Pairer> byStream = new TreeMap<>();
  private final FramePartners.Builder partners = new FramePartners.Builder();
  private final BitSet reportedCandidates = new BitSet();
  private @Nullable IntFunction<Pairer> newPairer;
  private int firstUnreported;

  public StreamPairer(Pairing pairing, Streams streams, Sink sink, QueueBudget budget) {
    this.pairing = pairing;
    this.streams = streams;
    this.budget = budget;
    this.sink = sink;
    whole = pairing.ofTopic(sink, budget);
  }

  @Override
  public void offer(Side side, NumberedFrame frame) {
    if (newPairer == null) {
      newPairer = pairing.ofStreams(streams, firstUnreported, new Tracking(), budget);
    }
    byStream
        .computeIfAbsent(streams.numberOf(side, frame.frame()), newPairer::apply)
        .offer(side, frame);
  }

  @Override
  public void offerBoth(NumberedFrame baseline, NumberedFrame candidate) {
    if (newPairer == null
        && baseline.frame().data().mismatch(candidate.frame().data()) < 0
        && (baseline.keyNs() == candidate.keyNs() || whole.pairEqual())) {
      firstUnreported++;
      sink.paired(baseline, candidate);
    } else {
      Pairer.super.offerBoth(baseline, candidate);
    }
  }

  @Override
  public boolean pairEqual() {
    boolean paired = newPairer == null && whole.pairEqual();
    firstUnreported += paired ? 1 : 0;
    return paired;
  }

  @Override
  public void finish() {
    byStream.values().forEach(Pairer::finish);
  }

  @Override
  public void close() {
    whole.close();
    byStream.values().forEach(Pairer::close);
  }

  /** Whether frames have gone to more than one stream. */
  public boolean isSplit() {
    return byStream.size() > 1;
  }

  /** Every frame of the candidate before this index has been reported. */
  public long firstUnreportedCandidate() {
    return firstUnreported;
  }

  /** Null unless some pairs cross. */
  public @Nullable FramePartners crossingPartners() {
    return partners.build();
  }

  private final class Tracking implements Sink {
    @Override
    public void paired(NumberedFrame baseline, NumberedFrame candidate) {
      partners.add(baseline.ref().index(), candidate.ref().index());
      reported(candidate);
      sink.paired(baseline, candidate);
    }

    @Override
    public void unpaired(Side side, NumberedFrame frame) {
      alone(side, frame);
      sink.unpaired(side, frame);
    }

    @Override
    public void leftOut(Side side, NumberedFrame frame) {
      alone(side, frame);
      sink.leftOut(side, frame);
    }

    private void alone(Side side, NumberedFrame frame) {
      if (side == Side.BASELINE) {
        partners.add(frame.ref().index(), -1);
      } else {
        reported(frame);
      }
    }

    private void reported(NumberedFrame candidate) {
      reportedCandidates.set(Math.toIntExact(candidate.ref().index()));
      firstUnreported = reportedCandidates.nextClearBit(firstUnreported);
    }
  }
}
