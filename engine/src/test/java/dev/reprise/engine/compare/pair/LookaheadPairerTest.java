package dev.reprise.engine.compare.pair;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class LookaheadPairerTest {
  private static final class Seen implements Pairer.Sink {
    final List<Long> baseline = new ArrayList<>();
    final List<Long> candidate = new ArrayList<>();
    final List<Long> pairedBaseline = new ArrayList<>();
    final List<String> events = new ArrayList<>();
    long widestGapNs;

    @Override
    public void paired(NumberedFrame one, NumberedFrame other) {
      baseline.add(one.ref().index());
      candidate.add(other.ref().index());
      pairedBaseline.add(one.keyNs());
      widestGapNs = Math.max(widestGapNs, Math.abs(one.keyNs() - other.keyNs()));
      if (one.frame().data().mismatch(other.frame().data()) >= 0) {
        events.add("changed " + one.ref().index());
      }
    }

    @Override
    public void unpaired(Side side, NumberedFrame frame) {
      (side == Side.BASELINE ? baseline : candidate).add(frame.ref().index());
      events.add(side + " " + frame.ref().index());
    }

    @Override
    public void leftOut(Side side, NumberedFrame frame) {
      throw new AssertionError();
    }
  }

  @Property(seed = "18", tries = 100)
  void eachFrameOfTheSlowerRunGetsTheNearestOfTheFasterOrOfTwoTheEarlier(@ForAll long seed) {
    Random random = new Random(seed);
    List<Integer> faster =
        IntStream.range(0, 300).filter(_ -> random.nextInt(3) == 0).boxed().toList();
    List<Integer> slower =
        IntStream.range(0, 25).map(i -> 12 * i + random.nextInt(4)).boxed().toList();
    List<Long> nearest =
        slower.stream()
            .flatMap(
                time ->
                    faster.stream()
                        .filter(other -> Math.abs(other - time) <= 3)
                        .min(Comparator.comparingInt(other -> Math.abs(other - time)))
                        .stream())
            .map(Integer::longValue)
            .toList();
    assertThat(pair(true, faster, slower, 0, seed, 1 << 20).pairedBaseline).isEqualTo(nearest);
  }

  /** Each number is a frame's content and, with the offset for the candidate, its time. */
  private static Seen pair(
      boolean nearest,
      List<Integer> one,
      List<Integer> other,
      long offsetNs,
      long orderSeed,
      long memoryBytes) {
    Seen seen = new Seen();
    QueueBudget budget = new QueueBudget(memoryBytes);
    Random order = new Random(orderSeed);
    try (Pairer pairer =
        nearest
            ? new NearestPairer(seen, budget, one.size(), other.size(), 3)
            : new RealigningPairer(seen, budget, one.size(), other.size(), Frame::data)) {
      for (int i = 0, j = 0; i < one.size() || j < other.size(); ) {
        int choice = order.nextInt(3);
        if (choice == 0 && i < one.size() && j < other.size()) {
          pairer.offerBoth(frame(one, i++, 0), frame(other, j++, offsetNs));
        } else if (j == other.size() || (choice == 1 && i < one.size())) {
          pairer.offer(Side.BASELINE, frame(one, i++, 0));
        } else {
          pairer.offer(Side.CANDIDATE, frame(other, j++, offsetNs));
        }
      }
      pairer.finish();
    }
    return seen;
  }

  private static NumberedFrame frame(List<Integer> values, int index, long offsetNs) {
    byte[] data = values.get(index).toString().getBytes(UTF_8);
    return new NumberedFrame(
        new Frame(
            new Channel(0, "/t", "", null, Map.of()), 0, 0, 0, MemorySegment.ofArray(data), 0),
        new FrameRef(index, 0, 0, data.length, null),
        values.get(index) + offsetNs);
  }

  @Provide
  Arbitrary<List<Integer>> runs() {
    return Arbitraries.integers()
        .between(0, 60)
        .list()
        .ofMaxSize(40)
        .map(values -> values.stream().sorted().toList());
  }

  @Property(seed = "51", tries = 300)
  void everyFrameIsReportedOnceInOrderWhateverTheArrivalAndMemory(
      @ForAll boolean nearest,
      @ForAll("runs") List<Integer> one,
      @ForAll("runs") List<Integer> other,
      @ForAll long order) {
    Seen seen = pair(nearest, one, other, 0, order, 900);
    assertThat(seen.baseline).isEqualTo(LongStream.range(0, one.size()).boxed().toList());
    assertThat(seen.candidate).isEqualTo(LongStream.range(0, other.size()).boxed().toList());
    assertThat(seen.events)
        .containsExactlyInAnyOrderElementsOf(
            pair(nearest, one, other, 0, 1, QueueBudget.DEFAULT_BYTES).events);
    assertThat(seen.events.isEmpty()).isEqualTo(one.equals(other));
    assertThat(nearest ? seen.widestGapNs : 0).isLessThanOrEqualTo(3);
  }

  @Property(seed = "52", tries = 200)
  void anyOneGapInDistinctFramesIsFoundExactly(@ForAll long seed) {
    Random random = new Random(seed);
    int start = random.nextInt(50);
    int end = start + 1 + random.nextInt(50 - start);
    List<Integer> whole = IntStream.range(0, 50).boxed().toList();
    assertThat(
            pair(
                    false,
                    whole,
                    whole.stream().filter(i -> i < start || i >= end).toList(),
                    1000,
                    seed,
                    5000)
                .events)
        .isEqualTo(IntStream.range(start, end).mapToObj(i -> "BASELINE " + i).toList());
  }
}
