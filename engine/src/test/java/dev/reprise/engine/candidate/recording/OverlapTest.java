package dev.reprise.engine.candidate.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.testing.Bag;
import dev.reprise.engine.testing.TwoRuns;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverlapTest {
  private static final String TYPE =
      "Time stamp\n" + "=".repeat(80) + "\nMSG: test_msgs/Time\nint32 sec\nuint32 nanosec";

  @TempDir Path root;

  /** The baseline runs from second 100 to 130, and the candidate from 105 to 140. */
  @ParameterizedTest
  @CsvSource({
    "/p, 138, 0, true",
    "/p, 115, 0, false",
    "/p, 115, 50, false",
    "/event, 115, 0, false",
    "/event, 115, 50, false",
    "/event, 125, 2000000000, false",
    "/event, 135, 135, true"
  })
  void onlyTheEndsOfARunAreLeftOut(String topic, int loggedAt, int stamp, boolean passes) {
    for (int run = 0; run < 2; run++) {
      try (Bag bag = new Bag(root.resolve("run" + run))) {
        bag.topic("/p", TYPE).topic("/event", TYPE);
        for (int second = 100 + 5 * run; second <= 130 + 10 * run; second++) {
          add(bag, "/p", second * 1000L, second);
          if (second == 110 || second == 120) {
            add(bag, "/event", second * 1000L, second);
          }
          if (run == 1 && second == loggedAt) {
            add(bag, topic, second * 1000L + 500, stamp);
          }
        }
      }
    }
    DiffRequest request =
        new DiffRequest(
            root.resolve("run0"),
            root.resolve("run1"),
            List.of(),
            List.of(),
            Map.of(),
            DiffRequest.PairBy.STAMP,
            DiffRequest.DEFAULT_WINDOW_NS,
            0,
            null,
            true,
            Map.of(),
            new Strictness(false, 0));
    assertThat(TwoRuns.diff(request, null).passed()).isEqualTo(passes);
  }

  private static void add(Bag bag, String topic, long timeMs, int stampSeconds) {
    bag.add(topic, timeMs, (Object) new Object[] {stampSeconds, 0L});
  }
}
