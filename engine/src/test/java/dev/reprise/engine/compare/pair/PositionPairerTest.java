package dev.reprise.engine.compare.pair;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PositionPairerTest {
  @Property(seed = "31", tries = 100)
  void pairsTheNthWithTheNthWhateverTheArrivalOrderAndMemory(
      @ForAll List<Side> arrivals, @ForAll boolean spill) {
    List<String> seen = new ArrayList<>();
    Pairer.Sink sink =
        new Pairer.Sink() {
          @Override
          public void paired(NumberedFrame baseline, NumberedFrame candidate) {
            seen.add(
                new String(baseline.frame().bytes(), UTF_8)
                    + new String(candidate.frame().bytes(), UTF_8));
          }

          @Override
          public void unpaired(Side side, NumberedFrame frame) {
            seen.add(side + "" + frame.ref().index());
          }

          @Override
          public void leftOut(Side side, NumberedFrame frame) {
            throw new AssertionError();
          }
        };
    int[] counts = new int[2];
    try (Pairer pairer =
        new PositionPairer(sink, new QueueBudget(spill ? 450 : QueueBudget.DEFAULT_BYTES))) {
      for (Side side : arrivals) {
        int index = counts[side.index()]++;
        byte[] data = (side + "" + index).getBytes(UTF_8);
        Frame frame =
            new Frame(
                new Channel(0, "/t", "", null, Map.of()), 0, 0, 0, MemorySegment.ofArray(data), 0);
        pairer.offer(
            side, new NumberedFrame(frame, new FrameRef(index, 0, 0, data.length, null), 0));
        Arrays.fill(data, (byte) 0);
      }
      pairer.finish();
    }
    assertThat(seen)
        .isEqualTo(
            IntStream.range(0, Math.max(counts[0], counts[1]))
                .mapToObj(
                    i ->
                        (i < counts[0] ? "BASELINE" + i : "")
                            + (i < counts[1] ? "CANDIDATE" + i : ""))
                .toList());
  }
}
