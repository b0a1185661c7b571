package dev.reprise.engine.compare.tolerance;

import static dev.reprise.engine.testing.RobotData.CLOUD;
import static dev.reprise.engine.testing.RobotData.COMPRESSED_IMAGE;
import static dev.reprise.engine.testing.RobotData.GRID;
import static dev.reprise.engine.testing.RobotData.cloud;
import static dev.reprise.engine.testing.RobotData.frame;
import static dev.reprise.engine.testing.RobotData.grid;
import static dev.reprise.engine.testing.RobotData.points;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.testing.TwoRuns;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Our figures equal those of SciPy, scikit-image and evo. */
class ReferenceValuesTest {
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

  private static Path data(String name) {
    Path file = Path.of(System.getProperty("reprise.data"), name);
    assumeTrue(Files.exists(file), "the reference data is not at " + file);
    return file;
  }

  private static JsonNode expected(String folder) throws IOException {
    return new ObjectMapper().readTree(data("meaning/" + folder + "/expected.json").toFile());
  }

  private static byte[] bytes(String name) throws IOException {
    return Files.readAllBytes(data("meaning/" + name));
  }

  private static float[] xyz(String name) throws IOException {
    byte[] stored = bytes("cloud/" + name + ".f32");
    float[] xyz = new float[stored.length / Float.BYTES];
    ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(xyz);
    return xyz;
  }

  private static Quaternion quaternion(JsonNode xyzw) {
    return new Quaternion(
        xyzw.get(0).asDouble(),
        xyzw.get(1).asDouble(),
        xyzw.get(2).asDouble(),
        xyzw.get(3).asDouble());
  }

  @ParameterizedTest
  @ValueSource(strings = {"negated", "yaw_179_vs_-179", "tiny_1e-9", "half_turn", "not_unit"})
  void rotations(String name) throws IOException {
    JsonNode want = expected("rotation").get(name);
    double radians = want.get("radians").asDouble();
    assertThat(quaternion(want.get("a")).radiansTo(quaternion(want.get("b"))))
        .isCloseTo(radians, within(1e-12 * radians));
  }

  @ParameterizedTest
  @ValueSource(strings = {"shuffled", "noisy", "outlier"})
  void clouds(String name) throws IOException {
    JsonNode want = expected("cloud").get(name);
    List<Object[]> baseline = cloud(points(xyz("a")));
    List<Object[]> candidate = cloud(points(xyz(name)));
    assertThat(value(judge(CLOUD, "data: {kind: cloud, radius: 0.02}", baseline, candidate)))
        .isEqualTo(
            Math.min(want.get("recall_0.02").asDouble(), want.get("precision_0.02").asDouble()));
    double hausdorff = want.get("hausdorff").asDouble();
    assertThat(
            judge(
                    CLOUD,
                    "data: {kind: cloud, radius: " + hausdorff * (1 + 1e-9) + "}",
                    baseline,
                    candidate)
                .passed())
        .isTrue();
    assertThat(
            judge(
                    CLOUD,
                    "data: {kind: cloud, radius: " + hausdorff * (1 - 1e-9) + "}",
                    baseline,
                    candidate)
                .passed())
        .isEqualTo(hausdorff == 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"plus1", "noise", "shift1", "patch"})
  void images(String name) throws IOException {
    JsonNode want = expected("image").get(name);
    List<Object[]> baseline = frame("png", bytes("image/base.png"));
    List<Object[]> candidate = frame("png", bytes("image/" + name + ".png"));
    assertThat(value(judge(COMPRESSED_IMAGE, "data: {kind: psnr, min_db: 0}", baseline, candidate)))
        .isCloseTo(want.get("psnr_db").asDouble(), within(1e-9));
    assertThat(
            value(
                judge(
                    COMPRESSED_IMAGE,
                    "data: {kind: ssim, min_ssim: 0, over: image}",
                    baseline,
                    candidate)))
        .isCloseTo(want.get("ssim_wang").asDouble(), within(1e-6));
  }

  @Test
  void grids() throws IOException {
    byte[] one = bytes("grid/a.i8");
    byte[] other = bytes("grid/b.i8");
    assertThat(
            value(
                judge(
                    GRID,
                    "data: {kind: grid, threshold: 0}",
                    grid(100, (x, y) -> one[100 * y + x]),
                    grid(100, (x, y) -> other[100 * y + x]))))
        .isEqualTo(expected("grid").get("occupied_hausdorff_m").asDouble());
  }

  @ParameterizedTest
  @CsvSource({
    "ape, none, rmse, fr1_ape_raw, fr1_ape_angle_raw",
        "ape, none, median, fr1_ape_raw, fr1_ape_angle_raw",
        "ape, se3, rmse, fr1_ape_se3, fr1_ape_angle_se3",
    "ape, origin, mean, fr1_ape_origin,", "rpe, none, rmse, fr1_rpe_1f, fr1_rpe_1f_angle",
        "rpe, se3, max, fr1_rpe_1f, fr1_rpe_1f_angle"
  })
  void trajectories(
      String kind, String align, String statistic, String ofPositions, String ofAngles)
      throws IOException {
    JsonNode want = expected("trajectory");
    DiffRequest plain = DiffRequest.plain(data("robots/fr1_truth"), data("robots/fr1_estimate"));
    DiffRequest byStamp =
        new DiffRequest(
            plain.baseline(),
            plain.candidate(),
            List.of(),
            List.of(),
            Map.of(),
            DiffRequest.PairBy.STAMP,
            10_000_000,
            0,
            null,
            false,
            Map.of(),
            plain.strictness());
    Path file =
        Files.writeString(
            root.resolve("t.yaml"),
            "topics: {/pose: {fields: {pose: {kind: %s, align: %s, statistic: %s, threshold: 1, rotation_threshold: 1}}}}"
                .formatted(kind, align, statistic));
    TopicResult topic = TwoRuns.diff(byStamp, file).topics().getFirst();
    assertThat(topic.pairedFrames()).isEqualTo(want.at("/fr1_ape_raw/n").asLong());
    assertThat(topic.rules().getFirst().worstValue())
        .isCloseTo(want.get(ofPositions).get(statistic).asDouble(), within(1e-12));
    if (ofAngles != null) {
      assertThat(Math.toDegrees(topic.rules().getLast().worstValue()))
          .isCloseTo(want.get(ofAngles).get(statistic).asDouble(), within(1e-9));
    }
  }
}
