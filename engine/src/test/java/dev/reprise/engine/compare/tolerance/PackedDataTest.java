package dev.reprise.engine.compare.tolerance;

import static dev.reprise.engine.testing.RobotData.CLOUD;
import static dev.reprise.engine.testing.RobotData.COMPRESSED_IMAGE;
import static dev.reprise.engine.testing.RobotData.GRID;
import static dev.reprise.engine.testing.RobotData.IMAGE;
import static dev.reprise.engine.testing.RobotData.POINT_BYTES;
import static dev.reprise.engine.testing.RobotData.cloud;
import static dev.reprise.engine.testing.RobotData.floats;
import static dev.reprise.engine.testing.RobotData.frame;
import static dev.reprise.engine.testing.RobotData.grey;
import static dev.reprise.engine.testing.RobotData.grid;
import static dev.reprise.engine.testing.RobotData.image;
import static dev.reprise.engine.testing.RobotData.png;
import static dev.reprise.engine.testing.RobotData.points;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.candidate.recording.Diff;
import dev.reprise.engine.compare.judge.Judge;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.testing.RawRuns;
import dev.reprise.engine.testing.Reports;
import dev.reprise.engine.testing.TwoRuns;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Clouds, images and grids, from the tolerance file to the verdict. */
class PackedDataTest {
  @TempDir Path root;

  private Verdict judge(
      String type, String fields, List<Object[]> baseline, List<Object[]> candidate)
      throws IOException {
    return new TwoRuns(root, type, baseline, candidate)
        .judge("topics: {/t: {fields: {" + fields + "}}}");
  }

  private static double value(Verdict verdict) {
    return verdict.topics().getFirst().rules().getFirst().worstValue();
  }

  private static byte[] changed(byte[] data, int index) {
    byte[] copy = data.clone();
    copy[index]++;
    return copy;
  }

  private Verdict strictly(
      String type, String fields, List<Object[]> baseline, List<Object[]> candidate)
      throws IOException {
    try (Diff diff =
        Diff.open(
            new TwoRuns(root, type, baseline, candidate).request,
            TypeCatalog.builtIn(),
            TwoRuns.QUIET)) {
      Tolerances tolerances =
          ToleranceFile.parse(
                  "topics: {/t: {fields: {" + fields + "}}}", "t.yaml", diff.topicTypes())
              .requireValid();
      Judge judge = new Judge(Strictness.EXACT, tolerances);
      return judge.verdict(diff.measure(tolerances, judge));
    }
  }

  @Test
  void aPointsFieldHasAPathAValueAndItsBytes() throws IOException {
    Verdict verdict =
        judge(CLOUD, "", cloud(points(1, 2, 3, 4, 5, 6)), cloud(points(1, 2, 3, 4, 5.5f, 6)));
    FieldDifference found = verdict.topics().getFirst().first().fields().getFirst();
    assertThat(List.of(found.field(), found.path(), found.baselineText(), found.candidateText()))
        .containsExactly("data.y", "data[1].y", "5", "5.5");
    int frameBytes = verdict.topics().getFirst().first().frame().lengthBytes();
    assertThat(found.baseline().range()).isEqualTo(new ByteRange(frameBytes - POINT_BYTES + 4, 4));
  }

  @Test
  void paddingPassesUnlessBytesAreStrictAndNoRuleIsOnTheData() throws IOException {
    List<Object[]> baseline = cloud(points(1, 2, 3));
    List<Object[]> padded = cloud(changed(points(1, 2, 3), 14));
    List<Object[]> alsoMoved = cloud(changed(points(1.1f, 2, 3), 14));
    assertThat(judge(CLOUD, "", baseline, padded).passed()).isTrue();
    assertThat(strictly(CLOUD, "", baseline, padded).passed()).isFalse();
    assertThat(
            strictly(CLOUD, "data.x: {kind: max_abs, threshold: 1}", baseline, alsoMoved).passed())
        .isFalse();
    assertThat(strictly(CLOUD, "data: {kind: cloud, radius: 1}", baseline, alsoMoved).passed())
        .isTrue();
    assertThat(strictly(CLOUD, "data: {kind: ignore}", baseline, padded).passed()).isTrue();
    assertThat(
            judge(
                    IMAGE,
                    "",
                    image(2, 2, "mono8", new byte[6]),
                    image(2, 2, "mono8", changed(new byte[6], 2)))
                .passed())
        .isTrue();
    assertThat(
            judge(
                    IMAGE,
                    "",
                    image(2, 2, "mono8", new byte[6]),
                    image(2, 2, "mono8", changed(new byte[6], 3)))
                .passed())
        .isFalse();
  }

  @Test
  void dataThatItsMessageDoesNotAccountForIsComparedAsBytes() throws IOException {
    Function<byte[], List<Object[]>> noFields = data -> frame(1L, 1L, List.of(), 16L, 16L, data);
    assertThat(
            judge(CLOUD, "", noFields.apply(points(1, 2, 3)), noFields.apply(points(9, 2, 3)))
                .passed())
        .isFalse();
    Function<byte[], List<Object[]>> surplus = data -> frame(1L, 2L, "mono8", 2L, data);
    assertThat(
            judge(IMAGE, "", surplus.apply(new byte[4]), surplus.apply(changed(new byte[4], 3)))
                .passed())
        .isFalse();
  }

  @Test
  void aBoundOnACloudsDataLeavesItsIntegersExact() throws IOException {
    List<Object[]> baseline = cloud(points(1, 2, 3));
    List<Object[]> otherRing = cloud(changed(points(1, 2, 3), 12));
    assertThat(
            judge(CLOUD, "data: {kind: max_abs, threshold: 2}", baseline, cloud(points(2, 2, 3)))
                .passed())
        .isTrue();
    assertThat(judge(CLOUD, "data: {kind: max_abs, threshold: 2}", baseline, otherRing).passed())
        .isFalse();
    assertThat(
            judge(CLOUD, "data.ring: {kind: max_abs, threshold: 2}", baseline, otherRing).passed())
        .isTrue();
    assertThat(
            judge(CLOUD, "data.rign: {kind: max_abs, threshold: 2}", baseline, otherRing)
                .warnings())
        .anyMatch(warning -> warning.contains("data.ring"));
  }

  @Test
  void aCloudsOrderAndCountAreFreeAndItsOtherFieldsAreListed() throws IOException {
    String rule = "data: {kind: cloud, radius: 0.1}";
    List<Object[]> baseline = cloud(points(1, 2, 3, 4, 5, 6, Float.NaN, 0, 0));
    Verdict verdict =
        judge(CLOUD, rule, baseline, cloud(points(4, 5, 6, 1, 2, 3.05f, 1, 2, 3, 1, 2, 3)));
    assertThat(verdict.passed()).isTrue();
    assertThat(verdict.notes())
        .anyMatch(note -> note.contains("not compared") && note.endsWith("data.ring"));
    assertThat(value(judge(CLOUD, rule, baseline, cloud(points())))).isZero();
    assertThat(
            judge(
                    CLOUD,
                    "data: {kind: max_abs, threshold: 9}",
                    cloud(points(1, 2, 3)),
                    cloud(points(1, 2, 3, 1, 2, 3)))
                .passed())
        .isFalse();
  }

  @Test
  void equalPixelsInAnotherLosslessFileDifferOnlyInEncoding() throws IOException {
    byte[] file = png(12, 12, (x, y) -> x * y);
    List<Object[]> longer = frame("png", Arrays.copyOf(file, file.length + 4));
    assertThat(judge(COMPRESSED_IMAGE, "", frame("png", file), longer).passed()).isTrue();
    assertThat(strictly(COMPRESSED_IMAGE, "", frame("png", file), longer).passed()).isFalse();
    assertThat(
            value(
                judge(
                    COMPRESSED_IMAGE,
                    "data: {kind: max_abs, threshold: 3}",
                    frame("png", file),
                    frame("png", png(12, 12, (x, y) -> x * y + 3)))))
        .isEqualTo(3);
  }

  @Test
  void equalBytesAreNotDecodedAndOthersSayWhyTheyCannotBe() throws IOException {
    String rule = "data: {kind: psnr, min_db: 30}";
    assertThat(
            judge(
                    COMPRESSED_IMAGE,
                    rule,
                    frame("h264", new byte[] {9, 9}),
                    frame("h264", new byte[] {9, 9}))
                .passed())
        .isTrue();
    assertThat(
            Reports.violations(
                judge(
                    COMPRESSED_IMAGE,
                    rule,
                    frame("h264", new byte[] {9, 9}),
                    frame("h264", new byte[] {9, 8}))))
        .singleElement()
        .asString()
        .contains("H.264 video, which has no pixels");
  }

  @Test
  void aDepthThatIsLostIsIncomparable() throws IOException {
    String rule = "data: {kind: psnr, min_db: 0}";
    List<Object[]> baseline = image(3, 1, "32FC1", floats(10, 1, Float.NaN));
    assertThat(value(judge(IMAGE, rule, baseline, image(3, 1, "32FC1", floats(9, 2, Float.NaN)))))
        .isEqualTo(20);
    assertThat(
            value(
                judge(
                    IMAGE, rule, baseline, image(3, 1, "32FC1", floats(10, Float.NaN, Float.NaN)))))
        .isNaN();
  }

  @ParameterizedTest
  @CsvSource({"40, 40", "88, 88", "5, 90"})
  void theWorstTileFindsASmallObjectAnywhere(int left, int top) throws IOException {
    IntBinaryOperator scene = (x, y) -> x + y;
    List<Object[]> baseline = image(107, 107, "mono8", grey(107, 107, scene));
    List<Object[]> candidate =
        image(
            107,
            107,
            "mono8",
            grey(
                107,
                107,
                (x, y) ->
                    x >= left && x < left + 6 && y >= top && y < top + 6
                        ? 255
                        : scene.applyAsInt(x, y)));
    assertThat(
            judge(IMAGE, "data: {kind: ssim, min_ssim: 0.97, over: image}", baseline, candidate)
                .passed())
        .isTrue();
    assertThat(judge(IMAGE, "data: {kind: ssim, min_ssim: 0.97}", baseline, candidate).passed())
        .isFalse();
  }

  @Test
  void foxglovesCloudAndGridAreReadFromJsonWithNoSchema() throws IOException {
    Function<byte[], RawRuns.Run> cloud =
        data ->
            RawRuns.json(
                """
                {"point_stride": 8, "data": "%s",
                 "fields": [{"name": "x", "offset": 0, "type": 7}, {"name": "y", "offset": 4, "type": 7}]}
                """
                    .formatted(Base64.getEncoder().encodeToString(data)));
    RawRuns clouds =
        new RawRuns(root, cloud.apply(floats(1, 2, 3, 4)), cloud.apply(floats(1, 2, 3.25f, 4)));
    for (String rule :
        List.of(
            "data: {kind: cloud, radius: %s}",
            "data.x: {kind: max_abs, threshold: %s}", "data: {kind: max_abs, threshold: %s}")) {
      String file = "topics: {/t: {fields: {" + rule + "}}}";
      assertThat(List.of(clouds.exit(file.formatted(0.25)), clouds.exit(file.formatted(0.24))))
          .as(rule)
          .containsExactly(0, 1);
    }
    Function<byte[], RawRuns.Run> grid =
        data ->
            RawRuns.json(
                """
                {"column_count": 3, "cell_size": {"x": 0.5, "y": 0.5}, "row_stride": 3, "cell_stride": 1,
                 "fields": [{"name": "cost", "offset": 0, "type": 1}], "data": "%s"}
                """
                    .formatted(Base64.getEncoder().encodeToString(data)));
    RawRuns grids =
        new RawRuns(root, grid.apply(new byte[] {100, 0, 0}), grid.apply(new byte[] {0, 0, 100}));
    assertThat(value(grids.judge("topics: {/t: {fields: {data: {kind: grid, threshold: 1}}}}")))
        .isEqualTo(1);
  }

  @Test
  void aWallThatMovedThreeCellsIsExactlyThatFar() throws IOException {
    String rule = "data: {kind: grid, threshold: 0.15}";
    List<Object[]> baseline = grid(9, (x, _) -> x == 2 ? 100 : 0);
    assertThat(value(judge(GRID, rule, baseline, grid(9, (x, _) -> x == 5 ? 65 : -1))))
        .isEqualTo(0.15);
    assertThat(judge(GRID, rule, baseline, grid(9, (_, _) -> 64)).passed()).isFalse();
  }
}
