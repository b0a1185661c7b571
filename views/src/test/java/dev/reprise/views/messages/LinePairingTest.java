package dev.reprise.views.messages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.meaning.LogEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LinePairingTest {
  @Property(seed = "7", tries = 200)
  void listsEveryLineOnceAndMarksOnlyTheSurplus(@ForAll long seed) {
    Random random = new Random(seed);
    List<LogLine> lines = new ArrayList<>();
    int[] surplus = new int[3];
    for (int frame = random.nextInt(30); frame > 0; frame--) {
      Side side = random.nextBoolean() ? Side.BASELINE : Side.CANDIDATE;
      int wording = random.nextInt(3);
      surplus[wording] += side == Side.BASELINE ? 1 : -1;
      String text = "abc".charAt(wording) + " " + random.nextInt(2);
      lines.addFirst(
          new LogLine(
              side, "/log", frame, frame, new LogEntry(LogEntry.Level.INFO, "", text, "", false)));
    }
    List<Row> rows = LinePairing.rows(lines, Set.of("/log"));
    assertThat(
            rows.stream()
                .flatMap(
                    row ->
                        row.presence() == Row.Presence.BOTH
                            ? Stream.of(row.line(), row.partner())
                            : Stream.of(row.line())))
        .containsExactlyInAnyOrderElementsOf(lines);
    assertThat(rows)
        .filteredOn(row -> row.presence() == Row.Presence.ONE_RUN)
        .hasSize(Arrays.stream(surplus).map(Math::abs).sum());
  }
}
