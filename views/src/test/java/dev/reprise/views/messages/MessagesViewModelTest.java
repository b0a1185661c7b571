package dev.reprise.views.messages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.meaning.LogEntry;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.JsonTopics;
import dev.reprise.views.model.Runs;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MessagesViewModelTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Inspection inspection = new Inspection();
  private final MessagesViewModel model =
      new MessagesViewModel(inspection, Runnable::run, Runnable::run, Runnable::run, 2000);

  @Test
  void marksWhatOnlyOneRunLoggedWhateverTheOrder() throws IOException {
    inspection.showBaseline(
        log(info("up"), info("took 0.12 s"), null, null, info("retry"), info("done")));
    inspection.showCandidate(
        Candidate.of(
            log(
                info("took 0.5 s"),
                info("retry"),
                info("up"),
                line(4, "nav", "stuck"),
                info("retry"))));
    assertThat(shown())
        .containsExactly(
            "up",
            "took 0.5 s candidate's numbers",
            "took 0.12 s baseline's numbers",
            "retry candidate only",
            "stuck candidate only",
            "retry",
            "done baseline only");
    assertThat(model.remarkProperty().get())
        .isEqualTo("7 lines · 1 baseline only · 2 candidate only · 1 with other numbers");
    model.onlyDifferingProperty().set(true);
    model.textProperty().set("RETRY");
    assertThat(shown()).containsExactly("retry candidate only");
    model.select(model.rowsProperty().get().getFirst());
    assertThat(inspection.selection().event())
        .extracting(EventRef::side, EventRef::index)
        .containsExactly(Side.CANDIDATE, 1);
    assertThat(inspection.selection().location().path()).isEqualTo("message");
    assertThat(model.rowAtSelection()).isZero();
  }

  @Test
  void marksNothingWhereTheOtherRunDidNotRecordTheTopic() throws IOException {
    inspection.showBaseline(log(info("up")));
    inspection.showCandidate(Candidate.of(runs.of(writer -> Runs.topic(writer, "/other", 1))));
    assertThat(shown()).containsExactly("up");
    assertThat(model.remarkProperty().get()).contains("not compared");
    inspection.showCandidate(Candidate.of(log()));
    assertThat(shown()).containsExactly("up baseline only");
  }

  @Test
  void filtersByLevelAndNodeUntilAnotherRecordingOpens() throws IOException {
    inspection.showBaseline(log(info("a"), line(3, "nav", "b"), line(5, "cam", "c")));
    model.leastLevelProperty().set(LogEntry.Level.WARN);
    assertThat(shown()).containsExactly("b", "c");
    model.nodeProperty().set("cam");
    assertThat(shown()).containsExactly("c");
    inspection.showBaseline(log(info("d")));
    assertThat(shown()).containsExactly("d");
  }

  @Test
  void saysWhereALongLogIsCutAndStillFindsItsLastError() throws IOException {
    String[] lines = new String[100];
    Arrays.setAll(lines, index -> line(index == 99 ? 4 : 2, "nav", "line " + index));
    inspection.showBaseline(log(lines));
    assertThat(model.remarkProperty().get()).startsWith("13 lines · listed until 13 s");
    model.leastLevelProperty().set(LogEntry.Level.ERROR);
    assertThat(shown()).containsExactly("line 99");
  }

  @Test
  void marksNoLineWhosePartnerLiesPastTheCut() throws IOException {
    String[] lines = new String[100];
    Arrays.setAll(lines, index -> info("x".repeat(index + 1)));
    inspection.showBaseline(log(lines));
    for (int first = 0; first < 2; first++) {
      String[] swapped = lines.clone();
      for (int i = first; i + 1 < lines.length; i += 2) {
        swapped[i] = lines[i + 1];
        swapped[i + 1] = lines[i];
      }
      inspection.showCandidate(Candidate.of(log(swapped)));
      assertThat(model.remarkProperty().get()).contains("none differs", "listed until");
    }
  }

  @Test
  void listsADiagnosticOnlyWhenItChanges() throws IOException {
    Encoder encoder =
        new CdrEncoder(TypeCatalog.builtIn().resolve("diagnostic_msgs/DiagnosticArray"));
    inspection.showBaseline(
        runs.of(
            writer -> {
              int channel = writer.addChannel("/diagnostics", "cdr", encoder.schema(), Map.of());
              int[] levels = {0, 0, 2, 2, 3, 0};
              for (int i = 0; i < levels.length; i++) {
                Object[] status = {levels[i], "battery", "text", "", null};
                byte[] frame =
                    encoder.encode(new Object[] {null, List.<Object>of((Object) status)}, 0, 0);
                writer.write(channel, i, i, i, MemorySegment.ofArray(frame));
              }
            }));
    assertThat(model.rowsProperty().get())
        .extracting(row -> row.line().frame() + " " + row.line().entry().level())
        .containsExactly("0 OK", "2 ERROR", "4 STALE", "5 OK");
  }

  private List<String> shown() {
    return model.rowsProperty().get().stream()
        .map(row -> (row.line().entry().text() + " " + row.mark()).strip())
        .toList();
  }

  private IndexedRecording log(String... lines) throws IOException {
    return runs.of(writer -> JsonTopics.topic(writer, "/log", "foxglove.Log", lines));
  }

  private static String info(String text) {
    return line(2, "nav", text);
  }

  private static String line(int level, String node, String text) {
    return "{'level':%d,'name':'%s','message':'%s'}".formatted(level, node, text);
  }
}
