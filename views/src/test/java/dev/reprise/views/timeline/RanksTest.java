package dev.reprise.views.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Runs;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RanksTest {
  private static final long MS = 1_000_000;

  @RegisterExtension final Runs runs = new Runs();
  private final Inspection inspection = new Inspection();
  private final TimelineViewModel model = new TimelineViewModel(inspection);
  private final Captions captions = new Captions(inspection, model);

  @BeforeEach
  void open() throws IOException {
    inspection.showBaseline(runs.of(RanksTest::freeRun));
  }

  @Test
  void groupsNodesByRankBeforeLevel() {
    assertThat(model.rows().between(0, 1000))
        .extracting(Rows.Row::title)
        .containsExactly("Rank 0 · level 1", "fast", "Rank 1 · level 0", "slow");
  }

  @Test
  void stepsCountInTheRankOfTheSelectedLane() {
    Lane slow = inspection.lanes().getLast();
    inspection.selection().select(new EventRef(slow, Side.BASELINE, 1));
    assertThat(captions.playhead()).endsWith("step 1 of rank 1");
    model.playhead().step(1);
    assertThat(model.playhead().timeNs()).isEqualTo(75 * MS);
    assertThat(new GoTo(inspection, model).go("step 9")).contains("The steps run from 0 to 3");
  }

  @Test
  void saysWhatWasLostOrDiscarded() {
    Lane slow = inspection.lanes().getLast();
    assertThat(inspection.lanes())
        .extracting(captions::loss)
        .containsExactly("reads lost", "worker lost");
    assertThat(captions.describe(new EventRef(slow, Side.BASELINE, 3)))
        .contains("outputs discarded");
    assertThat(captions.describe(new EventRef(slow, Side.BASELINE, 2))).doesNotContain("discarded");
  }

  /** For 100 ms, rank 0 steps every 10 ms and rank 1 every 25. */
  private static void freeRun(McapWriter writer) {
    Map.of(
            Reserved.RECORDER,
            "{\"coordination\": \"free_run\"}",
            Reserved.traceManifest(0),
            "{\"node_ids\": [\"fast\"]}",
            Reserved.traceManifest(1),
            "{\"node_ids\": [\"slow\"]}")
        .forEach((name, json) -> writer.attach(name, "application/json", 0, json.getBytes(UTF_8)));
    int trace = writer.addChannel(Reserved.TRACE, "raw", null, Map.of());
    Consumer<TraceRecord> log =
        record -> writer.write(trace, 0, 0, 0, MemorySegment.ofArray(record.encode()));
    for (int rank = 0; rank < 2; rank++) {
      long periodNs = (rank == 0 ? 10 : 25) * MS;
      for (int step = 0; step < 100 * MS / periodNs; step++) {
        log.accept(new TraceRecord.Boundary(step, (step + 1) * periodNs, rank));
        log.accept(new TraceRecord.Fire(step, 0, MS, 0, 1 - rank, rank, step == 3));
      }
    }
    log.accept(new TraceRecord.Read(9, -1, 4, 0, 0, 0, 0, TraceRecord.Read.TRUNCATED, 0));
    log.accept(new TraceRecord.Other(3, TraceRecord.Other.DEPARTURE, 1));
  }
}
