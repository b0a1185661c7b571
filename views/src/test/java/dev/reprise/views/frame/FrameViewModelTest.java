package dev.reprise.views.frame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.FieldMark;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.cerulion.CerulionEncoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.views.model.FrameLocation;
import dev.reprise.views.model.Runs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FrameViewModelTest {

  @RegisterExtension final Runs runs = new Runs();
  private final Compared compared = new Compared(runs);
  private final FrameViewModel frames = compared.frames;

  @Test
  void landsOnTheFailingFieldAndNotOnAToleratedOneBeforeIt() throws IOException {
    showVectors(
        "x: {kind: max_abs, threshold: 0.5}",
        new double[] {0.1, 1, 0},
        new double[] {0.1, 0, 1},
        new double[] {2, 0, 0},
        new double[] {0.1, 0, 0});
    Divergence first = compared.inspection.verdict().divergences().getFirst();
    assertThat(frames.location())
        .isEqualTo(new FrameLocation("y", Side.BASELINE, first.firstDifferingByte()));
    assertThat(marks()).containsExactly(FieldMark.TOLERATED, FieldMark.FAILS, FieldMark.SAME);
    assertThat(compared.row("x").reason()).isEqualTo("max_abs 0.5");
    assertThat(frames.pair().toleratesAt(Side.BASELINE, 4)).isTrue();
    assertThat(frames.pair().toleratesAt(Side.BASELINE, first.firstDifferingByte())).isFalse();
    compared.select(1);
    assertThat(frames.location().path()).isEqualTo("z");
    assertThat(marks()).containsExactly(FieldMark.TOLERATED, FieldMark.SAME, FieldMark.FAILS);
    compared.select(2);
    assertThat(marks()).containsExactly(FieldMark.FAILS, FieldMark.SAME, FieldMark.SAME);
    compared.select(3);
    assertThat(marks()).containsExactly(FieldMark.TOLERATED, FieldMark.SAME, FieldMark.SAME);
    assertThat(frames.headingProperty().get()).contains("passes");
  }

  @Test
  void keepsTheChosenFieldUntilAJumpToTheDivergence() throws IOException {
    showVectors("", new double[] {1, 0, 0}, new double[] {0, 1, 0}, new double[] {0, 1, 0});
    frames.selectField("z");
    for (int index : new int[] {1, 0, 2}) {
      compared.select(index);
      assertThat(frames.location().path()).isEqualTo("z");
    }
    compared.select(0);
    assertThat(frames.location().path()).isEqualTo("x");
  }

  @Test
  void passesOverHeaderTimesThatADiffDoesNotCompare() throws IOException {
    Encoder encoder = new CerulionEncoder(TypeCatalog.builtIn().resolve("geometry_msgs/Vector3"));
    compared.show(
        compared.run(
            encoder.messageEncoding(),
            encoder.schema(),
            encoder.encode(new Object[3], 0, 1),
            encoder.encode(new Object[3], 1, 2)),
        compared.run(
            encoder.messageEncoding(),
            encoder.schema(),
            encoder.encode(new Object[3], 0, 8),
            encoder.encode(new Object[] {0.0, 0.1, 0.0}, 1, 9)));
    assertThat(frames.pair().firstDifference()).isEqualTo(FrameLocation.NONE);
    assertThat(compared.row("(frame header).timestamp_ns").reason()).isEqualTo("not compared");
    compared.select(1);
    assertThat(frames.location().path()).isEqualTo("y");
    assertThat(frames.pair().baseline().pathAt(frames.location().frameOffset())).isEqualTo("y");
  }

  @Test
  void marksOnlyTheMessagesThatDifferInALongArray() throws IOException {
    Encoder encoder = new CdrEncoder(TypeCatalog.builtIn().resolve("geometry_msgs/Polygon"));
    List<Object[]> points = new ArrayList<>(Collections.nCopies(30_000, new Object[3]));
    IndexedRecording baseline =
        compared.run("cdr", encoder.schema(), encoder.encode(new Object[] {points}, 0, 0));
    points.set(5, new Object[] {1f, 0f, 0f});
    points.set(23_456, new Object[] {0f, 1f, 0f});
    compared.show(
        baseline,
        compared.run("cdr", encoder.schema(), encoder.encode(new Object[] {points}, 0, 0)),
        "points.x: {kind: ignore}");
    assertThat(frames.location().path()).isEqualTo("points[23456].y");
    assertThat(compared.row("points").children())
        .extracting(FieldRow::mark)
        .containsExactly(FieldMark.TOLERATED, FieldMark.SAME, FieldMark.FAILS);
    assertThat(compared.row("points[23456].y").field()).isEqualTo("points.y");
  }

  private List<FieldMark> marks() {
    return frames.pair().fields().children().stream().limit(3).map(FieldRow::mark).toList();
  }

  private void showVectors(String rules, double[]... candidate) throws IOException {
    compared.show(
        compared.vectors(new double[candidate.length][3]), compared.vectors(candidate), rules);
  }
}
