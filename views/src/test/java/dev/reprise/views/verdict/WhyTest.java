package dev.reprise.views.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.views.frame.Compared;
import dev.reprise.views.frame.FireTable;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.DivergenceWalk;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.NodeChanges;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.Runs;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class WhyTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Compared compared = new Compared(runs);
  private final Inspection inspection = compared.inspection;

  private String banner() {
    return Status.of(inspection.verdict(), inspection).sentence();
  }

  private void compare(
      IndexedRecording baseline, IndexedRecording candidate, Map<String, String> keys) {
    Compared.show(inspection, baseline, candidate, "", keys);
    inspection.selectFirstDivergence();
  }

  @Test
  void theBannerAndFieldsNameAnElementAlike() throws IOException {
    for (String order :
        List.of("{'id':7,'x':1.5},{'id':8,'x':2}", "{'id':8,'x':2},{'id':7,'x':1.5}")) {
      compare(
          json("{'objects':[{'id':7,'x':1},{'id':8,'x':2}]}"),
          json("{'objects':[" + order + "]}"),
          Map.of("objects", "id"));
      assertThat(banner()).contains("objects[id=7].x is 1.5 instead of 1");
      assertThat(compared.frames.location().path()).isEqualTo("objects[id=7].x");
    }
  }

  @Test
  void reorderedElementsAreNotCalledWithinTolerance() throws IOException {
    compare(
        json("{'o':[{'id':7},{'id':8}]}"), json("{'o':[{'id':8},{'id':7}]}"), Map.of("o", "id"));
    assertThat(inspection.lanes().getFirst().mark()).isEqualTo(Mark.TOLERATED);
    assertThat(inspection.nameOf(Mark.TOLERATED)).isEqualTo("same values");
  }

  @Test
  void landsOnTheValueBehindAStampAndGoesToItsWorstElement() throws IOException {
    String frame = "{'header':{'stamp':{'sec':%d,'nanosec':0}},'r':[%s]}";
    compare(
        json(frame.formatted(1, "1,1"), frame.formatted(2, "1,1"), frame.formatted(3, "1,1")),
        json(frame.formatted(91, "2,1"), frame.formatted(92, "3,9"), frame.formatted(93, "4,1")),
        Map.of());
    assertThat(inspection.findings().getFirst().what()).isEqualTo("r[0] is 2 instead of 1");
    assertThat(compared.frames.location().path()).isEqualTo("r[0]");
    assertThat(banner()).contains("Worst: r 8 off");

    new DivergenceWalk(inspection).selectWorst();
    assertThat(inspection.selection().event().index()).isEqualTo(1);
    assertThat(compared.frames.location().path()).isEqualTo("r[1]");
  }

  @Test
  void aDiffLandsOnTheEarliestDifferenceWhateverItsName() throws IOException {
    compare(twoTopics(0), twoTopics(1), Map.of());
    assertThat(inspection.selection().event().lane().name()).isEqualTo("/z");
    assertThat(banner()).startsWith("/z first differs at 1 s, frame 0");
  }

  @Test
  void aChangedPeriodIsAChangedRateAndAnEarlyEndIsMissingFrames() throws IOException {
    compare(periodic(10, 20), periodic(20, 10), Map.of());
    Lane lane = inspection.lanes().getFirst();
    assertThat(inspection.findings().getFirst().what())
        .isEqualTo("Frames come every 20 ms instead of 10 ms");
    assertThat(lane.has(Mark.MISSING)).isFalse();
    assertThat(lane.markIn(Side.BASELINE, 19, 20)).isEqualTo(Mark.RETIMED);

    compare(periodic(20, 10), periodic(10, 20), Map.of());
    assertThat(inspection.lanes().getFirst().has(Mark.EXTRA)).isFalse();
    assertThat(inspection.lanes().getFirst().has(Mark.RETIMED)).isTrue();

    compare(periodic(10, 20), periodic(10, 10), Map.of());
    assertThat(inspection.lanes().getFirst().markIn(Side.BASELINE, 19, 20)).isEqualTo(Mark.MISSING);
  }

  @Test
  void changesAreNamedByNode() {
    Change width =
        new Change(
            "finder",
            Change.Kind.PARAMETER,
            List.of(),
            "",
            new Change.Values("half_width_m", "0.2", "0.3"));
    Change code = Change.of("guard", Change.Kind.CODE, "");
    assertThat(new NodeChanges(List.of(width, code), List.of()).describe())
        .isEqualTo("finder changed: half_width_m 0.2 to 0.3. guard: its code changed");
  }

  @Test
  void aFireShowsItsFramesAndBothRunsTiming() throws IOException {
    inspection.showBaseline(runs.of(writer -> Runs.pipeline(writer, -2)));
    inspection.showCandidate(Candidate.of(runs.of(writer -> Runs.pipeline(writer, 5))));
    NodeLane brake = (NodeLane) inspection.lanes().getLast();
    assertThat(FireTable.of(inspection, brake, new EventRef(brake, Side.BASELINE, 6)).text())
        .contains(
            "Took\t3 ms\t3 ms",
            "Read /lidar/out\tframe 6\tframe 6",
            "Wrote /brake/out\tframe 6\tframe 5",
            "Count\t20 fires\t19 fires");
    assertThat(FireTable.of(inspection, brake, new EventRef(brake, Side.BASELINE, 5)).text())
        .contains("Time\t0.06 s\tnone in this step");
  }

  @Test
  void opensOnlyFilesInsideTheWorkspace(@TempDir Path folder) throws IOException {
    Path root = Files.createDirectories(folder.resolve("workspace"));
    Path inside = Files.writeString(root.resolve("Node.java"), "");
    Path outside = Files.writeString(folder.resolve("Other.java"), "");
    Files.createSymbolicLink(root.resolve("Link.java"), outside);
    List<Path> opened = new ArrayList<>();
    List<String> hints = new ArrayList<>();
    CodeViewModel code =
        new CodeViewModel(
            compared.frames,
            new SimpleObjectProperty<>(new Workspace(root)),
            hints::add,
            opened::add);
    List.of("Node.java", "../Other.java", outside.toString(), "Link.java", ".", "a\0b")
        .forEach(code::open);
    assertThat(opened).containsExactly(inside);
    assertThat(hints).hasSize(5).allMatch(hint -> hint.contains("no file inside the workspace"));
  }

  private IndexedRecording json(String... frames) throws IOException {
    return compared.json(
        Stream.of(frames).map(frame -> frame.replace('\'', '"')).toArray(String[]::new));
  }

  private IndexedRecording periodic(long periodMs, int frames) throws IOException {
    return runs.of(
        writer ->
            Runs.topic(
                writer,
                "/a",
                LongStream.range(0, frames).map(i -> i * periodMs * 1_000_000).toArray()));
  }

  private IndexedRecording twoTopics(int value) throws IOException {
    return runs.of(
        writer -> {
          Runs.topic(writer, "/same", 0);
          long timeNs = 0;
          for (String topic : List.of("/z", "/a")) {
            timeNs += 1_000_000_000;
            writer.write(
                writer.addChannel(topic, "raw", null, Map.of()),
                0,
                timeNs,
                timeNs,
                MemorySegment.ofArray(new int[] {value}));
          }
        });
  }
}
