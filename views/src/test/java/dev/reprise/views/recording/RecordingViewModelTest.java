package dev.reprise.views.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Runs;
import dev.reprise.views.tree.Poses;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RecordingViewModelTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Inspection inspection = new Inspection();
  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private final RecordingViewModel model =
      new RecordingViewModel(inspection, tasks::add, Runnable::run);

  @Test
  void saysWhyAForeignRecordingIsNotReplayGrade() throws IOException {
    inspection.showBaseline(runs.of(writer -> Runs.topic(writer, "/a", 1, 2)));
    assertThat(content().text())
        .contains("Replay-grade: no: ", "Frames: 2 on 1 topic(s)", "Recorder health: not recorded");
  }

  @Test
  void warnsOfLostFrames() throws IOException {
    inspection.showBaseline(
        runs.of(
            writer ->
                attach(
                    writer,
                    Reserved.HEALTH,
                    "{\"topics\":{\"/a\":{\"frames_lost\":3,\"gap_events\":1}}}")));
    assertThat(content().facts())
        .contains(new Fact("Recorder health", "/a lost 3 frame(s) in 1 gap(s)", true));
  }

  @Test
  void putsTheGraphFirstAndCutsOrSpellsOutTheRest() throws IOException {
    inspection.showBaseline(
        runs.of(
            writer -> {
              attach(writer, "blob", "\0A");
              attach(writer, "long", "€".repeat(Preview.MAX_TEXT_BYTES));
              attach(writer, Reserved.GRAPH, "prefix: p\r\nnodes: []\r\n");
            }));
    assertThat(open(1).preview()).isEqualTo("prefix: p\nnodes: []");
    assertThat(open(2).preview()).isEqualTo("00000000  00 41");
    assertThat(open(3).remark()).contains("196,608 bytes", "showing the first 65,536");
    assertThat(content().preview()).startsWith("€€");
  }

  @Test
  void dropsAReadOfARecordingThatWasReplaced() throws IOException {
    inspection.showBaseline(runs.of(writer -> Runs.topic(writer, "/a", 1)));
    inspection.showBaseline(null);
    assertThat(content()).isEqualTo(Content.remark("No recording is open."));
  }

  private static void attach(McapWriter writer, String name, String text) {
    writer.attach(name, "text/plain", 0, text.getBytes(UTF_8));
  }

  private Content open(int page) {
    model.open(model.pagesProperty().get().get(page));
    return content();
  }

  private Content content() {
    Poses.drain(tasks);
    return model.contentProperty().get();
  }
}
