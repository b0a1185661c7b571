package dev.reprise.engine.candidate.cerulion;

import static dev.reprise.engine.candidate.cerulion.CerulionBag.CLEAN;
import static dev.reprise.engine.candidate.cerulion.CerulionBag.PLAN;
import static dev.reprise.engine.candidate.cerulion.CerulionBag.RAW;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.inspect.FramePrinter;
import dev.reprise.engine.inspect.RecordingSummary;
import dev.reprise.engine.inspect.SummaryReport;
import dev.reprise.engine.recording.index.FireLinks;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CerulionRecordingTest {
  @TempDir Path folder;
  private final CerulionBag bag = new CerulionBag();

  @Test
  void infoSaysWhatACaptureHolds() {
    bag.capture = true;
    bag.freeRun = true;
    bag.firstStep = 10;
    assertThat(info())
        .contains(
            "log time:     5.110000000 to 5.400000000 (0.290000000 s)",
            "replay-grade: yes",
            "capture:      Flashback, 0.3 s of the 45 s asked for, set off by: planner missed its"
                + " deadline",
            "trace:        format 6, free_run, 70 fire(s)",
            "rank 0:       sensor, filter (steps 10 to 39)",
            "rank 1:       planner (steps 4 to 14)",
            "read log:     40 read(s)",
            "health:       no loss reported",
            "checkpoints:  1, the first after step 9")
        .anyMatch(line -> line.startsWith(PLAN) && line.endsWith("geometry_msgs/Vector3"));
  }

  @Test
  void infoSaysWhatIsWrong() {
    bag.capture = true;
    bag.losesWorker = true;
    bag.holeStep = 3;
    bag.attachments.put(
        Reserved.CAPTURE,
        "{\"anchor\": {\"resimmable\": false, \"resimmable_reason\": \"no anchor\"}}");
    bag.attachments.put(
        Reserved.CAPTURE_HEALTH, bag.health("\"frames_lost\": 2, \"gap_events\": 1"));
    bag.attachments.put(
        Reserved.COVERAGE,
        "{\"untapped\": {\"/a\": {\"reason\": \"attach_failed\"}, \"/b\": {\"reason\":"
            + " \"remote_mirror\"}}}");
    assertThat(String.join("\n", info()))
        .contains(
            "cannot be re-executed: no anchor",
            "its worker was lost at step 39",
            "with holes at planner/latest",
            RAW + " lost 2 frame(s) in 1 gap(s)",
            "may lie outside this capture",
            "/a was not recorded (attach_failed)")
        .doesNotContain("remote_mirror");
  }

  @Test
  void aRecordingThatStartsLateNeedsACheckpoint() {
    bag.firstStep = 10;
    assertThat(info())
        .contains("replay-grade: no: it starts at step 10 and has no state checkpoint");
  }

  @ParameterizedTest
  @CsvSource({"6, false, 8", "6, true, 24", "10, true, 24"})
  void placesEachRanksFiresOnItsOwnClockAndLinksThem(int format, boolean freeRun, int readFrame) {
    bag.format = format;
    bag.freeRun = freeRun;
    try (IndexedRecording run = open()) {
      FrameIndex index = run.index();
      assertThat(index.nodes().get("planner").timeNs(8)).isEqualTo(bag.backClockNs(9));
      assertThat(index.nodes().get("sensor").timeNs(9)).isEqualTo(bag.frontClockNs(9));
      assertThat(index.links().reads("planner", 8))
          .containsExactly(
              new FireLinks.Link("/goal", 0, "goal", true),
              new FireLinks.Link(CLEAN, readFrame, "latest", false));
      assertThat(index.links().reads("planner", 9))
          .contains(new FireLinks.Link(CLEAN, readFrame, "latest", true));
      assertThat(index.links().writes("planner", 9))
          .containsExactly(new FireLinks.Link(PLAN, 9, "plan", false));
      assertThat(index.links().reads("filter", 9))
          .containsExactly(new FireLinks.Link(RAW, 9, "in", false));
    }
  }

  @Test
  void aCapturesReadsFindTheirFramesBySequence() {
    bag.capture = true;
    bag.firstStep = 11;
    try (IndexedRecording run = open()) {
      assertThat(run.index().links().reads("planner", 0)).as("read before the window").isEmpty();
      assertThat(run.index().links().reads("planner", 2))
          .containsExactly(new FireLinks.Link(CLEAN, 1, "latest", false));
    }
  }

  @Test
  void catSpellsOutReservedRecords() throws IOException {
    bag.format = 8;
    bag.capture = true;
    bag.firstStep = 10;
    bag.losesWorker = true;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    List<String> warnings = new ArrayList<>();
    try (IndexedRecording run = open();
        FrameCursor frames = run.recording().readAll(FrameOrder.FILE);
        FramePrinter printer =
            new FramePrinter(out, run.decoders(), FramePrinter.Style.JSON, warnings::add)) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        printer.print(frame);
      }
    }
    assertThat(warnings).isEmpty();
    assertThat(out.toString(UTF_8).replace('"', '\''))
        .contains(
            "{'kind':'final_chunk','step':9,'rank':0,'node':1,'part':0,'length_bytes':8}",
            "{'kind':'boundary','step':10,'rank':1,'clock_ns':5110000000}",
            "'role':'drain','outcome':'drained_batch','sequence':10,'popped':1,'repeats':1}",
            "'outcome':'none','sequence':null",
            "'outcome':'producer','token':'1234567800000001'",
            "{'kind':'departure','step':39,'rank':1}",
            "'sequence':10,'data':{'x':10.0");
  }

  private List<String> info() {
    try (Recording recording = Recordings.open(bag.write(folder.resolve("run.mcap")))) {
      return SummaryReport.lines(RecordingSummary.of(recording, TypeCatalog.builtIn()));
    }
  }

  private IndexedRecording open() {
    return IndexedRecording.of(
        Recordings.open(bag.write(folder.resolve("run.mcap"))),
        TypeCatalog.builtIn(),
        new RunControl(_ -> {}, _ -> {}));
  }
}
